//! Quick tests that try a likely separating plane or two, to spare a moving shape its sweep against a triangle.

use glam::DVec3;

use super::{Convex, Primitive, point_segment};
use crate::math::{Triangle, max, min};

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
