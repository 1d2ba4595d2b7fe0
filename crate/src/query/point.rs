//! Queries about a point.

use glam::DVec3;

use crate::bvh::PointProbe;
use crate::error::{Result, require};
use crate::geometry::ShearedRay;
use crate::math::tolerance::TOUCH;
use crate::math::{Ray, Span, check, magnitude, sort_by_key};
use crate::shape::{Closedness, Surface};
use crate::trace::Silent;
use crate::world::{BodyId, Collider, Filter, Form, World};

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
        let (mut best, mut limit) = (None::<ClosestPoint>, max_distance);
        self.each_body_near(point, max_distance, filter, &mut |collider| {
            if let Some(found) = collider.closest_point(point, limit)
                && (found.distance < limit || best.is_none_or(|best| found.body < best.body))
            {
                (best, limit) = (Some(found), found.distance);
            }
            limit
        });
        Ok(best)
    }

    /// The solids and closed meshes that hold `point`, boundaries included, by id.
    pub fn contains_point(&self, point: DVec3, filter: &Filter) -> Result<Vec<BodyId>> {
        check::point(point, "point")?;
        let (mut ids, reach) = (Vec::new(), TOUCH * magnitude(point));
        self.each_body_near(point, reach, filter, &mut |collider| {
            if collider.contains(point) {
                ids.push(collider.id);
            }
            reach
        });
        sort_by_key(&mut ids, |id| (0.0, id.to_bits()));
        Ok(ids)
    }

    fn each_body_near(&self, point: DVec3, distance: f64, filter: &Filter, visit: &mut dyn FnMut(&Collider) -> f64) {
        let mut limit = distance;
        let lookup = filter.lookup();
        let probe = || PointProbe::new(point, DVec3::ONE);
        self.each_body(probe, distance, &mut Silent, |_, collider| {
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
        let (nearest, triangle) = match self.form() {
            Form::Solid(solid) => (solid.nearest(local), None),
            Form::Surface(surface) => {
                let (part, nearest) = surface.nearest(local, limit, None)?;
                (nearest, self.numbers_its_triangles().then_some(part.number))
            }
        };
        let (point, distance) = match nearest.distance {
            ..=0.0 => (point, 0.0),
            distance => (self.frame.point_to_world(nearest.point) + 0.0, distance),
        };
        (distance <= limit).then_some(ClosestPoint { body: self.id, point, distance, triangle })
    }

    fn contains(&self, point: DVec3) -> bool {
        let (local, tolerance) = (self.frame.point_to_local(point), self.tolerance(magnitude(point)));
        match self.form() {
            Form::Solid(solid) => solid.nearest(local).distance <= tolerance,
            Form::Surface(surface) => encloses(&surface, local, tolerance),
        }
    }
}

/// Whether a surface is a closed mesh with `point` on or in it.
fn encloses(surface: &Surface, point: DVec3, tolerance: f64) -> bool {
    let Some(mesh) = surface.mesh().filter(|mesh| mesh.mesh.is_closed()) else { return false };
    if surface.nearest(point, tolerance, None).is_some() {
        return true;
    }

    // Each crossing counts once, even through an edge or a corner. The slant keeps the ray out of a seam's hairline.
    let ray = Ray::unchecked(point, DVec3::new(0.318_309_7, 0.414_213_1, 1.0));
    let view = ShearedRay::new(&ray, 0.0);
    let mut winding = 0;
    mesh.along_ray(&ray, Span { enter: 0.0, ..Span::ALL }, tolerance, &mut Silent, |_, part| {
        let (count, distance) = view.count_crossing(&part.triangle);
        winding += if distance > 0.0 { count } else { 0 };
        f64::INFINITY
    });
    if mesh.mesh.closedness() == Closedness::Oriented { winding != 0 } else { winding % 2 != 0 }
}
