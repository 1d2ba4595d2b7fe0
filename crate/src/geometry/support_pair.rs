//! Any two bounded convex shapes, by their support functions. It serves the pairs that have no exact test.

use glam::DVec3;

use super::epa::epa;
use super::{Difference, GjkResult, Primitive, Separation, gjk};
use crate::math::tolerance::TIE;
use crate::trace::Silent;

/// Calls `work` with the difference of two shapes that have been moved to the origin, so that a pair far from it loses
/// nothing. Returns where the origin was, too.
fn centered<T>(first: &Primitive, second: &Primitive, work: impl FnOnce(&Difference) -> T) -> (T, DVec3) {
    let center = first.any_point();
    (work(&Difference { first: &first.moved(-center), second: &second.moved(-center) }), center)
}

/// Their true distance if they are apart, and otherwise the least move that separates them.
#[inline(never)]
pub(super) fn support_separation(first: &Primitive, second: &Primitive, tolerance: f64) -> Separation {
    crate::not_in_figure();
    let (separation, _) = centered(first, second, |difference| {
        let GjkResult { distance, normal, gap, .. } = gjk(&|way| difference.support(way), &mut Silent);
        let rough = if gap > 0.0 { Separation { normal, gap } } else { epa(difference) };

        // The search only comes near a face's normal, and a shape that slides along the face needs the exact one.
        let faces = difference.faces_like(rough.normal);
        let mut exact = faces.map(|normal| Separation { normal, gap: difference.gap_along(normal) });
        let best = exact.find(|face| face.gap >= rough.gap - TIE * tolerance).unwrap_or(rough);

        // On a curve the distance settles long before the direction does.
        let is_distance_better = gap > 0.0 && distance > best.gap + tolerance;
        Separation { gap: if is_distance_better { distance } else { best.gap }, ..best }
    });
    separation
}

/// Their nearest points, or twice a point that they share: one on `first`, then one on `second`.
#[inline(never)]
pub(super) fn support_closest_points(first: &Primitive, second: &Primitive) -> (DVec3, DVec3) {
    crate::not_in_figure();
    match (first, second) {
        (Primitive::Point(point), _) if second.nearest(*point).distance >= 0.0 => {
            (*point, second.nearest(*point).point)
        }
        (_, Primitive::HalfSpace { normal, .. }) => {
            let lowest = first.support(-*normal);
            (lowest, second.nearest(lowest).point)
        }
        (Primitive::HalfSpace { .. }, _) => {
            let (on_second, on_first) = support_closest_points(second, first);
            (on_first, on_second)
        }
        (_, Primitive::Point(point)) if first.nearest(*point).distance >= 0.0 => (first.nearest(*point).point, *point),
        (_, _) => {
            let (found, center) = centered(first, second, |both| gjk(&|way| both.support(way), &mut Silent));
            (center + found.nearest.on_first, center + found.nearest.on_second)
        }
    }
}
