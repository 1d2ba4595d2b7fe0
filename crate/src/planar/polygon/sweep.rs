//! A moving polygon against a polygon or a disc. It moves in a straight line, and does not turn.

use glam::DVec2;

use super::{Hit2, Polygon, TOUCHING};
use crate::planar::convex_convex::{first_touch, middle_of_touch};
use crate::planar::{Disc, PlanarError, Ray2};

impl Polygon {
    /// Where this polygon first runs into `target`. The point is on the target, and the normal leads away from it.
    ///
    /// Two that only touch may slide along each other or part.
    pub fn sweep(&self, direction: DVec2, target: &Self, max_distance: f64) -> Result<Option<Hit2>, PlanarError> {
        let direction = Ray2::new(DVec2::ZERO, direction)?.direction;
        let slop = self.bounds().union(&target.bounds()).magnitude() * TOUCHING;
        let hit_at = |distance: f64, point: DVec2, normal: DVec2| {
            let edge = target.nearest_side(point).name;
            Hit2 { distance, point, normal, inside: false, depth: 0.0, edge }
        };
        if let Some(contact) = self.contact(target).filter(|contact| contact.depth > slop) {
            return Ok(Some(Hit2 { inside: true, depth: contact.depth, ..hit_at(0.0, contact.point, contact.normal) }));
        }

        let mut first = None;
        let mut reach = max_distance;
        self.pieces().each_pair_along(direction, max_distance, target.pieces(), |mine, theirs| {
            if let Some((distance, normal)) = first_touch(mine, direction, theirs, slop)
                && (distance < reach || (distance == reach && first.is_none()))
            {
                reach = distance;
                first = Some((middle_of_touch(mine, direction * distance, theirs, normal, slop), normal));
            }
        });
        Ok(first.map(|(point, normal)| hit_at(reach, point, normal)))
    }

    /// [`Self::sweep`] against a disc, which is the same as the disc coming the other way.
    pub fn sweep_to_disc(
        &self,
        direction: DVec2,
        target: &Disc,
        max_distance: f64,
    ) -> Result<Option<Hit2>, PlanarError> {
        let backward = Ray2::new(target.center, -direction)?;
        Ok(self.circle_cast(&backward, target.radius, max_distance)?.map(|hit| {
            let normal = -hit.normal;
            Hit2 { point: target.center + normal * target.radius, normal, edge: Disc::RIM, ..hit }
        }))
    }
}
