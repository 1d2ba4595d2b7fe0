//! The sweep of one convex shape against another. Slides, characters and the marble all move by it.

use glam::DVec3;

use super::segment_triangle::segment_triangle;
use super::{Convex, Primitive, Separation, true_separation};
use crate::math::Span;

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

/// [`true_separation`] when `moving` is at an `offset`.
/// A capsule on a mesh asks that most, and goes straight to its test.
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
