//! A hit before its details are worked out, which only the winners need.

use glam::DVec3;

use super::hit_point::{FAR, NEAR_RIM, clearance};
use crate::bvh::Limit;
use crate::geometry::{Nearest, point_triangle};
use crate::math::tolerance::TOUCH;
use crate::math::{magnitude, min};
use crate::query::{Cast, Hit, ShapeCast, Want};
use crate::shape::{AnyConvex, AnyParts, Part, ScaledShape};
use crate::world::Collider;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RawHit {
    pub distance: f64,
    pub front_face: bool,
    pub inside: bool,
    /// The number and the place of the part that was hit. Solids leave them 0.
    pub number: u32,
    pub place: u32,
    /// Where on the part a ray hit. A shape cast has no such weights yet, and keeps its normal here.
    pub weights: DVec3,
}

/// Collects the nearest hit so far, or the first that is found. Each body adds its own here, since returning one
/// through every call costs as much as finding it.
pub(crate) struct ClosestHit<'a> {
    /// Not in one `Option` with the hit, which would be copied through the stack.
    collider: Option<&'a Collider>,
    raw: RawHit,
    pub limit: Limit,
    stops_at_first: bool,
}

impl<'a> ClosestHit<'a> {
    #[inline(always)]
    pub fn within(distance: f64, want: Want) -> Self {
        Self {
            collider: None,
            raw: RawHit::on_solid(0.0, false, false),
            limit: Limit::at(distance),
            stops_at_first: want == Want::Any,
        }
    }

    /// Takes a hit that is within the limit. Ties go to the lowest id, then to the lowest triangle.
    #[inline(always)]
    pub fn add(&mut self, collider: &'a Collider, raw: &RawHit) -> Limit {
        let wins_tie = |holder: &Collider| (collider.id, raw.number) < (holder.id, self.raw.number);
        if raw.distance < self.limit.distance() || self.collider.is_none_or(wins_tie) {
            self.limit = if self.stops_at_first { Limit::STOP } else { Limit::at(raw.distance) };
            self.collider = Some(collider);
            self.raw = *raw;
        }
        self.limit
    }

    #[inline(always)]
    pub fn found(&self) -> Option<(&'a Collider, &RawHit)> {
        Some((self.collider?, &self.raw))
    }

    #[inline(always)]
    pub fn to_hit(&self, cast: &Cast) -> Option<Hit> {
        self.found().map(|(collider, raw)| raw.hit_on(collider, cast))
    }
}

impl RawHit {
    #[inline]
    pub fn on_solid(distance: f64, front_face: bool, inside: bool) -> Self {
        Self { distance, front_face, inside, number: 0, place: 0, weights: DVec3::ZERO }
    }

    #[inline]
    pub fn on_part(part: &Part, distance: f64, front_face: bool, inside: bool) -> Self {
        Self { number: part.number, place: part.place, ..Self::on_solid(distance, front_face, inside) }
    }

    /// Works out the rest, from the caller's own ray.
    #[inline(never)]
    pub fn hit_on(&self, collider: &Collider, cast: &Cast) -> Hit {
        match cast.shape {
            Some(shape) => ShapeCast::new(collider, cast, shape).complete(self, self.bare_hit(collider, cast)),
            None => self.complete(collider, &collider.scaled(), cast, cast.radius),
        }
    }

    /// What is known before looking at the shape.
    #[inline(always)]
    fn bare_hit(&self, collider: &Collider, cast: &Cast) -> Hit {
        let distance = min(self.distance, cast.end) + 0.0;
        Hit {
            body: collider.id,
            distance,
            point: cast.ray.at(distance),
            normal: DVec3::Y,
            front_face: self.front_face,
            inside: self.inside,
            depth: 0.0,
            triangle: None,
            barycentric: None,
        }
    }

    /// The hit of a ray or a sphere. `shape` is the collider's and `radius` the cast's: a caller that knows them gets a
    /// copy of this that is compiled for them.
    #[inline(always)]
    pub(super) fn complete(&self, collider: &Collider, shape: &ScaledShape, cast: &Cast, radius: f64) -> Hit {
        let Self { front_face, inside, .. } = *self;
        let mut hit = self.bare_hit(collider, cast);
        let frame = &collider.frame;
        let (contact, weights) = match shape {
            ScaledShape::Convex(solid) => (self.contact_with_solid(solid, collider, cast, radius), None),
            ScaledShape::Parts(surface) => {
                let (contact, weights) = self.contact_with_surface(surface, collider, cast, radius);
                (contact, surface.numbers_its_parts().then_some(weights))
            }
        };

        // Adding 0 turns −0 into 0, which callers would have to mind when they compare.
        hit.normal = if collider.is_rotated { frame.vector_to_world(contact.normal) } else { contact.normal } + 0.0;
        let is_endless = matches!(shape, ScaledShape::Convex(solid) if solid.is_endless());
        if radius > 0.0 || !inside && is_endless {
            hit.point = frame.point_to_world(contact.point);
        }
        if inside {
            hit.depth = radius - contact.distance;
        } else if radius == 0.0 {
            let is_far = cast.magnitude > FAR * collider.magnitude && !is_endless;
            if is_far || (!front_face && self.weights.min_element() < NEAR_RIM) {
                hit.point = self.careful_point(collider, cast);
            } else if !front_face {
                hit.point -= hit.normal * clearance(collider, contact.distance);
            }
        }
        hit.point += 0.0;
        hit.triangle = weights.map(|_| self.number);
        hit.barycentric = weights.map(|weights| weights + 0.0);
        hit
    }

    #[inline(always)]
    fn contact_with_solid(&self, solid: &AnyConvex, collider: &Collider, cast: &Cast, radius: f64) -> Nearest {
        let ray = collider.frame.ray_to_local(&cast.ray);
        let center = ray.at(self.distance);
        let mut contact = solid.nearest(center);
        if radius == 0.0 && !self.inside {
            let toward = if self.front_face { -ray.direction } else { ray.direction };
            let tolerance = collider.tolerance(cast.magnitude) + TOUCH * magnitude(ray.origin);
            contact.normal = solid.face_normal_at(center, toward, tolerance).unwrap_or(contact.normal);
        }
        contact
    }

    /// For a ray that hits from behind, the contact's `distance` is the thickness of the boundary.
    #[inline(always)]
    fn contact_with_surface(
        &self,
        surface: &AnyParts,
        collider: &Collider,
        cast: &Cast,
        radius: f64,
    ) -> (Nearest, DVec3) {
        let part = surface.part_at(self.place);
        let triangle = &part.triangle;
        let front = surface.front_of(triangle).normalize_or(DVec3::Y);
        if radius == 0.0 {
            let distance = if self.front_face { 0.0 } else { surface.thickness(triangle, front) };
            return (Nearest { point: triangle.a, normal: front, distance }, self.weights);
        }
        // The braces make a copy for this call, so that a ray's triangle above can stay in registers.
        let mut found = point_triangle(collider.frame.ray_to_local(&cast.ray).at(self.distance), &{ *triangle });
        if found.nearest.distance <= collider.tolerance(cast.magnitude) + surface.thickness(triangle, front) {
            // The centre is on the surface, so the way to it is noise.
            found.nearest.normal = if self.front_face { front } else { -front };
        }
        (found.nearest, found.weights)
    }
}
