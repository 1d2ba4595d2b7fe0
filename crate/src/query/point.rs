//! Queries about a point.

use glam::DVec3;

use crate::bvh::{Limit, PointQuery};
use crate::error::{Result, require};
use crate::math::tolerance::TOUCH;
use crate::math::{check, magnitude, sort_by_key};
use crate::shape::{ScaledMesh, ScaledShape, Shape};
use crate::trace::Silent;
use crate::world::{BodyId, Collider, Filter, World};

/// The point of the world that is nearest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoint {
    /// The body that it is on.
    pub body: BodyId,
    /// Inside a solid, the point that was asked about.
    pub point: DVec3,
    /// 0 inside a solid.
    pub distance: f64,
    /// For meshes and triangles: the triangle's number.
    pub triangle: Option<u32>,
}

impl World {
    /// The nearest point of any body within `max_distance` of `point`. Ties go to the lowest id.
    pub fn closest_point(&self, point: DVec3, max_distance: f64, filter: &Filter) -> Result<Option<ClosestPoint>> {
        check::point(point, "point")?;
        require(max_distance >= 0.0, "maxDistance", "must be 0 or more")?;
        let mut best: Option<ClosestPoint> = None;
        let mut limit = max_distance;
        self.each_body_near(point, max_distance, filter, &mut |collider| {
            if let Some(found) = collider.closest_point(point, limit)
                && (found.distance < limit || best.is_none_or(|best| found.body < best.body))
            {
                best = Some(found);
                limit = found.distance;
            }
            Limit::at(limit)
        });
        Ok(best)
    }

    /// The solids, and the meshes with a closed shell, that hold `point`, boundaries included, by id.
    pub fn contains_point(&self, point: DVec3, filter: &Filter) -> Result<Vec<BodyId>> {
        check::point(point, "point")?;
        let reach = TOUCH * magnitude(point);
        let mut near = Vec::new();
        self.each_body_near(point, reach, filter, &mut |collider| {
            near.push(collider.id);
            Limit::at(reach)
        });
        let mut ids = Vec::new();
        for id in near {
            if self.collider(id)?.contains(point)? {
                ids.push(id);
            }
        }
        sort_by_key(&mut ids, |id| (0.0, id.to_bits()));
        Ok(ids)
    }

    fn each_body_near(&self, point: DVec3, distance: f64, filter: &Filter, visit: &mut dyn FnMut(&Collider) -> Limit) {
        let mut limit = Limit::at(distance);
        let lookup = filter.lookup();
        let query = || PointQuery::new(point, DVec3::ONE);
        self.each_body(query, distance, &mut Silent, |_, collider| {
            if lookup.admits(collider) {
                limit = visit(collider);
            }
            limit
        });
    }
}

impl Collider {
    pub(crate) fn closest_point(&self, point: DVec3, limit: f64) -> Option<ClosestPoint> {
        let local = self.frame.point_to_local(point);
        let (nearest, distance, triangle) = match self.scaled() {
            ScaledShape::Convex(solid) => {
                let nearest = solid.nearest(local);
                (nearest.point, nearest.distance, None)
            }
            ScaledShape::Parts(surface) => {
                let nearest = surface.nearest(local, limit, None)?;
                (nearest.point, nearest.distance, surface.numbers_its_parts().then_some(nearest.number))
            }
        };
        let (point, distance) = match distance {
            ..=0.0 => (point, 0.0),
            distance => (self.frame.point_to_world(nearest) + 0.0, distance),
        };
        (distance <= limit).then_some(ClosestPoint { body: self.id, point, distance, triangle })
    }

    fn contains(&self, point: DVec3) -> Result<bool> {
        let local = self.frame.point_to_local(point);
        let tolerance = self.tolerance(magnitude(point));
        if let ScaledShape::Convex(solid) = self.scaled() {
            return Ok(solid.nearest(local).distance <= tolerance);
        }
        let Shape::Mesh(mesh) = &self.body.shape else { return Ok(false) };
        let unsheared = self.shear().map_or(local, |shear| shear.undo(local));
        ScaledMesh { mesh, scale: self.body.scale }.encloses(unsheared, tolerance)
    }
}
