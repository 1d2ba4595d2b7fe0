//! Where a moving shape comes nearest to something that it misses.

use glam::DVec3;

use super::gap::{Gap, feature_at, lower_bound, useful_ends};
use super::verdict::Subject;
use crate::bvh::Limit;
use crate::geometry::{Convex, Primitive, SupportPoint, gjk};
use crate::math::max;
use crate::query::{Cast, CastShape, WorldPart};
use crate::shape::{Feature, Part};
use crate::trace::Silent;

impl Subject<'_> {
    pub fn shape_gap(&self, cast: &Cast, shape: &CastShape) -> Gap {
        crate::not_in_figure();
        let collider = self.collider;
        let ends = useful_ends(cast, collider.bounds().map(|bounds| bounds.grown(cast.radius)));
        let moving = shape.collider.convex_or_box();
        let measure = |part: &WorldPart| swept_gap(cast, &moving, ends, part);

        let mut best: Option<(Gap, Option<Part>)> = None;
        if let (Some(parts), None) = (collider.concave(), self.part) {
            let local = ends.map(|end| collider.frame.point_to_local(end));
            let reach = cast.radius + collider.tolerance(cast.magnitude);
            parts.by_bound(&|bounds| lower_bound(local, bounds) - reach, f64::INFINITY, &mut |part| {
                let gap = measure(&collider.world_part(part));
                let is_beaten = |(best, _): &(Gap, _)| (best.width, best.triangle) < (gap.width, gap.triangle);
                let nearer = best.filter(is_beaten).unwrap_or((gap, Some(*part)));
                Limit::at(best.insert(nearer).0.width)
            });
        }
        let whole = || self.part.map_or(collider.as_one_part(), |part| collider.world_part(&part));
        let (gap, part) = best.unwrap_or_else(|| (measure(&whole()), self.part));
        Gap { feature: feature_at(collider, part, gap.to), ..gap }
    }
}

/// The gap between a part and all that `moving` sweeps through as its origin goes from one of `ends` to the other.
fn swept_gap(cast: &Cast, moving: &Convex, ends: [DVec3; 2], part: &WorldPart) -> Gap {
    // All is measured from the first end, so that a scene far from the origin loses nothing.
    let target = part.convex.primitive.moved(-ends[0]);
    let path = Primitive::Segment([DVec3::ZERO, ends[1] - ends[0]]);
    let (along, on_shape, on_part) = if let Primitive::HalfSpace { normal, .. } = target {
        let lowest = moving.primitive.support(-normal);
        (DVec3::ZERO, lowest, target.nearest(lowest).point)
    } else {
        let support = |direction: DVec3| {
            let on_first = moving.primitive.support(direction);
            let on_second = target.support(-direction);
            SupportPoint { on_first, on_second, difference: on_first + path.support(direction) - on_second }
        };
        let SupportPoint { on_first, on_second, difference } = gjk(&support, &mut Silent).nearest;
        (difference - on_first + on_second, on_first, on_second)
    };

    let between = on_part - on_shape - along;
    let toward = between.normalize_or_zero();
    Gap {
        width: max(between.length() - moving.radius - part.convex.radius, 0.0),
        from: ends[0] + along + on_shape + toward * moving.radius + 0.0,
        to: ends[0] + on_part - toward * part.convex.radius + 0.0,
        distance: (ends[0] + along - cast.ray.origin).dot(cast.ray.direction),
        feature: Feature::Surface,
        triangle: part.triangle,
    }
}
