//! The sweep of one convex shape against another. Slides, characters and the marble all move by it.

use glam::DVec3;

use super::{Convex, Primitive, Separation, point_segment, true_separation};
use crate::math::{Span, min};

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
        let shape = moving.moved(approach.direction * distance);
        let separation = true_separation(&shape, target, reach, approach.tolerance);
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

/// Whether `moving` clearly keeps more than `clearance` from a triangle all through a move by `delta`.
///
/// It tries two planes, and costs far less than a sweep. For a target that is no triangle it says false.
#[inline]
pub fn stays_clear(moving: &Convex, target: &Convex, delta: DVec3, clearance: f64) -> bool {
    let Primitive::Triangle { corners, normal } = target.primitive else { return false };
    let needed = clearance + moving.radius;

    // The triangle's own plane rules out the floor that a shape is sliding over.
    let (low, high) = moving.primitive.projection(normal);
    let level = normal.dot(corners.a);
    let climb = normal.dot(delta);
    if low - level + min(climb, 0.0) > needed || level - high + min(-climb, 0.0) > needed {
        return true;
    }

    // A plane across the line between the two rules out most triangles beside a sphere or a capsule.
    let middle = (corners.a + corners.b + corners.c) * (1.0 / 3.0);
    let nearest = if let Primitive::Segment([a, b]) = moving.primitive {
        point_segment(middle, a, b).0
    } else if let Primitive::Point(center) = moving.primitive {
        center
    } else {
        return false;
    };
    let axis = nearest - middle;
    let gap = moving.primitive.projection(axis).0 - target.primitive.projection(axis).1 + min(axis.dot(delta), 0.0);
    gap > 0.0 && gap * gap > needed * needed * axis.length_squared()
}
