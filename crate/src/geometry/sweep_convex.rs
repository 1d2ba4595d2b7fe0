//! The sweep of one convex shape against another. Slides, characters and the marble all move by it.

use glam::DVec3;

use super::segment_triangle::segment_triangle;
use super::{Convex, Primitive, Separation, point_segment, true_separation};
use crate::math::{Span, Triangle, max, min};

/// An approach that has not settled in this many steps is taken as a touch, which is the safe side.
const MAX_STEPS: usize = 64;

/// Each step is this much of the safe one, so that rounding on a long path cannot carry a shape past a thin one.
const SAFE_SHARE: f64 = 1.0 - 1e-12;

/// A straight move, and how near it may come to what is in its way.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// A unit vector.
    pub direction: DVec3,
    /// The gap at which the move stops. Below zero, it may sink in that far.
    pub clearance: f64,
    /// The move may stop at a gap this much wider than `clearance`.
    pub precision: f64,
    /// Lengths that differ by less than this are equal.
    pub tolerance: f64,
}

/// The first distance in `range` at which `moving` is within the clearance of `target`, and their separation there.
///
/// This is conservative advancement (Mirtich 1996): a shape can always go as far as the plane that separates the two.
/// For a straight move that is Newton's method, and it never oversteps.
pub fn sweep_convex(moving: &Convex, target: &Convex, approach: &Approach, range: Span) -> Option<(f64, Separation)> {
    let reach = approach.clearance + approach.precision;
    let mut distance = range.enter;
    for steps_left in (0..MAX_STEPS).rev() {
        let separation = separation_at(moving, approach.direction * distance, target, reach, approach.tolerance);
        if separation.gap <= reach || steps_left == 0 {
            return Some((distance, separation));
        }
        let room = separation.gap - approach.clearance;
        let closing_speed = -separation.normal.dot(approach.direction);
        if room > closing_speed * (range.exit - distance) || closing_speed <= 0.0 {
            break;
        }
        distance += room / closing_speed * SAFE_SHARE;
    }
    None
}

/// [`true_separation`] when `moving` is at an `offset`. A capsule on a mesh asks that most, and goes straight to its test.
#[inline(always)]
fn separation_at(moving: &Convex, offset: DVec3, target: &Convex, reach: f64, tolerance: f64) -> Separation {
    if let (Primitive::Segment([a, b]), Primitive::Triangle { corners, normal }) =
        (&moving.primitive, &target.primitive)
        && let Some(found) = segment_triangle([a + offset, b + offset], corners, *normal, tolerance)
    {
        return Separation { gap: found.gap - moving.radius - target.radius, ..found };
    }
    true_separation(&moving.moved(offset), target, reach, tolerance)
}

/// Whether `moving` clearly keeps more than `clearance` from a triangle all through a move by `delta`.
///
/// It tries two planes, and costs far less than a sweep. For a target that is no triangle it says false.
#[inline(always)]
pub fn stays_clear(moving: &Convex, target: &Convex, delta: DVec3, clearance: f64) -> bool {
    let Primitive::Triangle { ref corners, normal } = target.primitive else { return false };
    let needed = clearance + moving.radius;

    // The triangle's own plane rules out the floor that a shape is sliding over.
    let ends = ends_of(&moving.primitive);
    let (low, high) = match ends {
        Some([a, b]) => (min(normal.dot(a), normal.dot(b)), max(normal.dot(a), normal.dot(b))),
        None => moving.primitive.projection(normal),
    };
    let level = normal.dot(corners.a);
    let climb = normal.dot(delta);
    if low - level + min(climb, 0.0) > needed || level - high + min(-climb, 0.0) > needed {
        return true;
    }

    // A plane across the line between the two rules out most triangles beside a sphere or a capsule.
    let Some(ends) = ends else { return false };
    let middle = middle_of(corners);
    is_separated_along(point_segment(middle, ends[0], ends[1]).0 - middle, ends, corners, delta, needed)
}

/// The same as [`stays_clear`], for a sphere or a capsule that is past an edge of the triangle.
///
/// It tries the plane that touches that edge, and so rules out the neighbours of the triangle that a shape stands on.
pub fn passes_beside(moving: &Convex, target: &Convex, delta: DVec3, clearance: f64) -> bool {
    let Primitive::Triangle { ref corners, normal } = target.primitive else { return false };
    let Some(ends) = ends_of(&moving.primitive) else { return false };
    let (nearest, _) = point_segment(middle_of(corners), ends[0], ends[1]);
    let weights = corners.raw_weights(nearest, normal);
    let (from, to) = match weights.min_element() {
        0.0.. => return false,
        least if least == weights.x => (corners.b, corners.c),
        least if least == weights.y => (corners.c, corners.a),
        _ => (corners.a, corners.b),
    };
    is_separated_along(nearest - point_segment(nearest, from, to).0, ends, corners, delta, clearance + moving.radius)
}

/// The ends of a segment, or a point twice.
#[inline(always)]
fn ends_of(primitive: &Primitive) -> Option<[DVec3; 2]> {
    match *primitive {
        Primitive::Segment(ends) => Some(ends),
        Primitive::Point(point) => Some([point; 2]),
        _ => None,
    }
}

#[inline(always)]
fn middle_of(triangle: &Triangle) -> DVec3 {
    (triangle.a + triangle.b + triangle.c) * (1.0 / 3.0)
}

/// Whether a segment stays more than `needed` ahead of a triangle along `axis`, all through a move by `delta`.
#[inline(always)]
fn is_separated_along(axis: DVec3, ends: [DVec3; 2], triangle: &Triangle, delta: DVec3, needed: f64) -> bool {
    let low = min(axis.dot(ends[0]), axis.dot(ends[1]));
    let high = max(max(axis.dot(triangle.a), axis.dot(triangle.b)), axis.dot(triangle.c));
    let gap = low - high + min(axis.dot(delta), 0.0);
    gap > 0.0 && gap * gap > needed * needed * axis.length_squared()
}
