//! The distance between two convex shapes (Gilbert, Johnson and Keerthi 1988). It is the distance from the origin to
//! their Minkowski difference, which a simplex of support points closes in on.

use glam::DVec3;

use super::{Simplex, SupportPoint};
use crate::math::tolerance::CONVERGED;
use crate::math::{magnitude, max};
use crate::trace::{Observer, StepOutcome, Value::Direction, note};

/// The search ends when its bounds meet. On a curved shape rounding can keep them apart, and then this ends it.
pub const MAX_GJK_STEPS: usize = 128;

/// A step can turn the search a long way and yet gain less than rounding, so it takes this many in a row to end it.
pub const MAX_IDLE_STEPS: usize = 6;

/// Where two shapes are nearest.
#[derive(Clone, Copy, Debug)]
pub struct GjkResult {
    /// When they overlap, a point that they share.
    pub nearest: SupportPoint,
    /// 0 when they touch or overlap.
    pub distance: f64,
    /// The direction, from the second toward the first, with the most room of those tried.
    pub normal: DVec3,
    /// The room along `normal`. If it is above 0 the shapes are surely apart.
    pub gap: f64,
}

/// `support` gives the point of the Minkowski difference that is farthest along a direction.
pub fn gjk(support: &dyn Fn(DVec3) -> SupportPoint, observer: &mut impl Observer) -> GjkResult {
    crate::not_in_figure();
    // Start from any point of the difference.
    let mut simplex = Simplex::default();
    simplex.push(support(DVec3::NEG_Y));
    let mut closest = simplex.reduce(DVec3::ZERO);
    note!(
        observer,
        "gjk.start",
        true,
        closest = Direction(closest),
        on_first = simplex.nearest().on_first,
        on_second = simplex.nearest().on_second,
        distance = closest.length()
    );

    let mut distance = closest.length();
    let mut best = (DVec3::Y, closest.y);
    let mut precision = CONVERGED * magnitude(closest);
    let mut least = distance;
    let mut idle_steps = 0;
    for _ in 0..MAX_GJK_STEPS {
        if distance <= precision {
            distance = 0.0;
            break;
        }

        // Look from the closest point toward the origin,
        // and find the point of the difference that is farthest that way.
        let normal = closest / distance;
        let found = support(-normal);
        let gap = found.difference.dot(normal);
        precision = max(precision, CONVERGED * magnitude(found.difference));
        let gets_nearer = distance - gap > precision;
        note!(
            observer,
            "gjk.support",
            gets_nearer,
            direction = Direction(-normal),
            support = Direction(found.difference),
            on_first = found.on_first,
            on_second = found.on_second,
            gap,
            distance
        );
        if gap > best.1 {
            best = (normal, gap);
        }
        if !gets_nearer {
            break;
        }

        // Add it to the simplex, and keep only the corners that the new closest point lies between.
        let mut next = simplex;
        next.push(found);
        closest = next.reduce(DVec3::ZERO);
        idle_steps = if closest.length() < least { 0 } else { idle_steps + 1 };
        let is_progress = idle_steps < MAX_IDLE_STEPS && closest.length() <= least + precision;
        note!(
            observer,
            "gjk.simplex",
            is_progress,
            count = next.size() as f64,
            a = Direction(next.corner(0)),
            b = Direction(next.corner(1)),
            c = Direction(next.corner(2)),
            d = Direction(next.corner(3)),
            closest = Direction(closest),
            on_first = next.nearest().on_first,
            on_second = next.nearest().on_second,
            distance = closest.length()
        );
        if !is_progress {
            break;
        }
        simplex = next;
        distance = closest.length();
        least = least.min(distance);
    }

    // The weights of the simplex's corners give the nearest point of each shape.
    let nearest = simplex.nearest();
    note!(
        observer,
        "gjk.end",
        StepOutcome::hit_if(distance == 0.0),
        distance,
        on_first = nearest.on_first,
        on_second = nearest.on_second
    );
    GjkResult { nearest, distance, normal: best.0, gap: best.1 }
}
