//! Puts a ray's hit point where another ray can start from it and go back the way that the first came (Pharr, Jakob and
//! Humphreys, Physically Based Rendering, "Managing rounding error").
//!
//! A start on the boundary is outside. So the point of a front hit goes on the boundary, and that of a back hit goes
//! just clear of it, on the inner side.

use glam::DVec3;

use super::{Cast, RawHit};
use crate::geometry::point_triangle;
use crate::math::{Triangle, magnitude, max};
use crate::shape::{AnyConvex, AnyParts, Part, ScaledShape};
use crate::world::Collider;

/// A ray from this many times farther out than the body reaches has its point worked out from the body.
///
/// Too small, and more rays pay for that. Too large, and the ray's own rounding puts the point off the boundary.
pub(super) const FAR: f64 = 64.0;

/// A back hit with less weight than this on some corner may be within the boundary of a neighbouring triangle.
///
/// Too small, and a ray from the corner of a room hits the other wall at 0. Too large, and more rays pay for a search.
pub(super) const NEAR_RIM: f64 = 1e-3;

/// The point of a back hit goes this many tolerances beyond the boundary.
const CLEARANCE: f64 = 8.0;

/// A point that is this fraction of the clearance from a triangle needs no more pushing.
/// At 1, rounding would push it again.
const CLEAR_ENOUGH: f64 = 0.75;

/// How many times a point is pushed clear of a face. A square corner takes three, and a sharp one more.
const MAX_PUSHES: usize = 16;

/// How far behind a face the point of a back hit goes.
#[inline(always)]
pub(super) fn clearance(collider: &Collider, thickness: f64) -> f64 {
    2.0 * thickness + CLEARANCE * collider.tolerance(0.0)
}

impl RawHit {
    /// The hit's point in the world, for a ray that came from far away, or that hit a back face near others.
    #[cold]
    #[inline(never)]
    pub(super) fn careful_point(&self, collider: &Collider, cast: &Cast) -> DVec3 {
        let ray = collider.frame.ray_to_local(&cast.ray);
        let local = match collider.scaled() {
            ScaledShape::Convex(solid) => {
                let point = solid.nearest(ray.at(self.distance)).point;
                // A plane has no size of its own, so its tolerance is that of the place.
                let place = if solid.is_endless() { max(magnitude(point), cast.magnitude) } else { 0.0 };
                if self.front_face { point } else { push_inside(&solid, point, CLEARANCE * collider.tolerance(place)) }
            }
            ScaledShape::Parts(surface) => {
                let Triangle { a, b, c } = surface.part_at(self.place).triangle;
                let is_far = cast.magnitude > FAR * collider.magnitude;
                let point = if is_far {
                    a + (b - a) * self.weights.y + (c - a) * self.weights.z
                } else {
                    ray.at(self.distance)
                };
                if self.front_face { point } else { push_behind(&surface, collider, point, ray.direction) }
            }
        };
        collider.frame.point_to_world(local)
    }
}

fn push_inside(solid: &AnyConvex, mut point: DVec3, clearance: f64) -> DVec3 {
    for _ in 0..MAX_PUSHES {
        let nearest = solid.nearest(point);
        if nearest.distance < -0.5 * clearance {
            break;
        }
        point -= nearest.normal * clearance;
    }
    point
}

/// Moves a point clear of every triangle there whose back faces a ray that goes along `direction`.
fn push_behind(surface: &AnyParts, collider: &Collider, mut point: DVec3, direction: DVec3) -> DVec3 {
    let front_of = |part: &Part| surface.front_of(&part.triangle).normalize_or_zero();
    let clearance_of = |part: &Part| clearance(collider, surface.thickness(&part.triangle, front_of(part)));
    let reach = clearance(collider, surface.max_thickness());
    for _ in 0..MAX_PUSHES {
        let is_too_near = |part: &Part| {
            let distance = point_triangle(point, &part.triangle).nearest.distance;
            front_of(part).dot(direction) > 0.0 && distance < CLEAR_ENOUGH * clearance_of(part)
        };
        let Some(nearest) = surface.nearest(point, reach, Some(&is_too_near)) else { break };
        let part = surface.part_at(nearest.place);
        let front = front_of(&part);
        point -= front * ((point - part.triangle.a).dot(front) + clearance_of(&part));
    }
    point
}
