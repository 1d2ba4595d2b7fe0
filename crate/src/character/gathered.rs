//! The parts of the world round a short move, found once for all its casts.

use std::ops::ControlFlow;

use glam::DVec3;

use super::mover::Mover;
use crate::geometry::Primitive;
use crate::math::Aabb;
use crate::query::WorldPart;

/// With more parts than this near a move, searching the trees for each cast is quicker than going through a list.
const MAX_GATHERED: usize = 192;

/// The parts of the world in a region, each with its box.
pub(super) struct Gathered<'a> {
    region: Aabb,
    parts: Vec<(Aabb, WorldPart<'a>)>,
    /// The index of the part that is tried first.
    first: usize,
}

impl<'a> Mover<'a> {
    /// The parts in `region`, unless there are too many to be worth listing.
    pub(super) fn gather(&self, region: Aabb) -> Option<Gathered<'a>> {
        let mut parts = Vec::with_capacity(16);
        self.world.each_body_in(Some(&region), &self.filter, &mut |collider| {
            if parts.len() > MAX_GATHERED || !self.is_obstacle(collider) {
                return;
            }
            let Some(surface) = collider.concave() else { return parts.push((region, collider.as_one_part())) };
            let local = collider.frame.box_to_local(&region).grown(collider.tolerance(region.magnitude()));
            surface.in_box(&local, &mut |part| {
                parts.push((region, collider.world_part(part)));
                if parts.len() > MAX_GATHERED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        });
        if parts.len() > MAX_GATHERED {
            return None;
        }
        for (bounds, part) in &mut parts {
            *bounds = part.convex.bounds().unwrap_or(region);
        }
        Some(Gathered { region, parts, first: 0 })
    }
}

impl<'a> Gathered<'a> {
    /// Has a triangle that is straight below `point` tried first. It is likely to end a cast early, and spare the rest.
    pub fn with_floor_first(self, point: DVec3, up: DVec3) -> Self {
        let is_floor = |(_, part): &(Aabb, WorldPart)| {
            let Primitive::Triangle { corners, normal } = &part.convex.primitive else { return false };
            let rise = normal.dot(up);
            let is_below = normal.dot(point - corners.a) * rise > 0.0;
            is_below && corners.raw_weights(point, up * rise).cmpge(DVec3::ZERO).all()
        };
        Self { first: self.parts.iter().position(is_floor).unwrap_or(0), ..self }
    }

    /// Whether all the parts in `region` are here.
    pub fn holds(&self, region: &Aabb) -> bool {
        self.region.min.cmple(region.min).all() && region.max.cmple(self.region.max).all()
    }

    /// Calls `visit` with the parts that `mover` may come within `margin` of, on the way between two offsets. It
    /// returns the distance along the way that still matters, or less than zero to stop.
    pub fn each_part(
        &self,
        mover: &Mover,
        from: DVec3,
        to: DVec3,
        margin: f64,
        visit: &mut dyn FnMut(&WorldPart<'a>) -> f64,
    ) {
        // Measuring from the box round the shape's core leaves out the corners that a round shape does not fill.
        let radius = mover.shape.radius;
        let reach = radius + margin + mover.slop;
        let whole_length = from.distance(to);
        let mut length = whole_length;
        let mut core = mover.region(from, to, -radius);
        let (earlier, later) = self.parts.split_at(self.first);
        for (bounds, part) in later.iter().chain(earlier) {
            if gaps_between(bounds, &core).length_squared() > reach * reach || !mover.is_obstacle(part.collider) {
                continue;
            }
            let wanted = visit(part);
            if wanted < 0.0 {
                break;
            }
            if wanted < length {
                length = wanted;
                core = mover.region(from, from.lerp(to, length / whole_length), -radius);
            }
        }
    }
}

/// The room between two boxes along each axis, or zero where they overlap.
#[inline(always)]
fn gaps_between(first: &Aabb, second: &Aabb) -> DVec3 {
    // In WebAssembly, `max` would be a branch that is hard to predict.
    let positive_part = |gaps: DVec3| 0.5 * (gaps + gaps.abs());
    positive_part(first.min - second.max) + positive_part(second.min - first.max)
}
