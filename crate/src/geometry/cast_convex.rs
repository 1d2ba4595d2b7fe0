//! A moving convex shape against a still one, for shape casts: which test serves the pair, and what its start means.

use glam::DVec3;

use super::cast_box_triangle::cast_box_triangle;
use super::cast_capsule_triangle::cast_capsule_triangle;
use super::gjk_cast::gjk_cast;
use super::{Convex, Difference, Primitive, separation};
use crate::math::tolerance::{ITERATED, PARALLEL};
use crate::trace::{Observer, Value::Direction, note};

/// A straight move.
#[derive(Clone, Copy, Debug)]
pub struct ShapeSweep {
    /// A unit vector.
    pub direction: DVec3,
    /// A touch beyond this may be given up early.
    pub limit: f64,
    /// Lengths that differ by less than this are equal.
    pub tolerance: f64,
    /// A start that is no deeper than this only touches, and a path that cuts no deeper only grazes.
    pub slop: f64,
}

/// Where a moving shape first touches. A distance of 0 or less says only that it is not ahead.
#[derive(Clone, Copy, Debug)]
pub struct FirstTouch {
    pub distance: f64,
    /// From the still shape toward the moving one.
    pub normal: DVec3,
}

/// The result of a cast, once its start has been taken into account.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub distance: f64,
    /// From the still shape toward the moving one.
    pub normal: DVec3,
    /// Above 0 when it starts inside. Then the normal is the shortest way out.
    pub depth: f64,
}

/// Where `moving`, which is bounded, first touches `target`. From inside it has hit already, and from touching it hits
/// only by moving inward.
#[inline]
pub fn cast_convex(
    moving: &Convex,
    target: &Convex,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<Impact> {
    let FirstTouch { distance, normal } = first_touch(moving, target, sweep, observer)?;
    if distance > sweep.tolerance {
        return Some(Impact { distance, normal, depth: 0.0 });
    }

    // The touch is not clearly ahead, so what it means depends on where the shape starts.
    let start = separation(moving, target, sweep.tolerance);
    let tolerance = sweep.slop + ITERATED * iterated_size(moving, target);
    let is_inside = start.gap < -tolerance;
    let moves_in = start.gap <= tolerance && start.normal.dot(sweep.direction) < -PARALLEL;
    note!(observer, "cast.start", is_inside || moves_in, gap = start.gap, normal = Direction(start.normal));
    let depth = if is_inside { -start.gap } else { 0.0 };
    (is_inside || moves_in).then_some(Impact { distance: 0.0, normal: start.normal, depth })
}

/// The size of the smaller shape of a pair whose depth is found by iteration, and 0 for a pair with an exact test.
fn iterated_size(first: &Convex, second: &Convex) -> f64 {
    let size = |shape: &Convex| shape.bounds().map_or(f64::INFINITY, |bounds| bounds.half_extents().max_element());
    if first.primitive.is_support() || second.primitive.is_support() { size(first).min(size(second)) } else { 0.0 }
}

#[inline]
fn first_touch(
    moving: &Convex,
    target: &Convex,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    match (&moving.primitive, &target.primitive) {
        (Primitive::Box { frame, half_extents }, Primitive::Triangle { corners, .. }) => {
            cast_box_triangle(frame, *half_extents, corners, sweep, observer)
        }
        (Primitive::Segment(ends), Primitive::Triangle { corners, .. }) if moving.radius > 0.0 => {
            cast_capsule_triangle(*ends, moving.radius, corners, sweep, observer)
        }
        (_, Primitive::HalfSpace { point, normal }) => cast_on_plane(moving, *point, *normal, sweep, observer),
        // GJK serves every other pair, whatever the shapes.
        (first, second) => gjk_cast(&Difference { first, second }, moving.radius + target.radius, sweep, observer),
    }
}

fn cast_on_plane(
    moving: &Convex,
    point: DVec3,
    normal: DVec3,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    // The shape's lowest point is the first to reach the plane.
    let lowest = moving.primitive.support(-normal) - normal * moving.radius;
    let height = (lowest - point).dot(normal);
    let descent = -normal.dot(sweep.direction);
    let reaches = descent > PARALLEL || height <= 0.0;
    note!(observer, "cast.plane", reaches, height, descent, lowest, normal = Direction(normal));
    reaches.then(|| FirstTouch { distance: if height > sweep.tolerance { height / descent } else { 0.0 }, normal })
}
