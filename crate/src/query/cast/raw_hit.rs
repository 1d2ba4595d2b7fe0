//! A hit before its details are worked out, which only the winners need.

use glam::DVec3;

use crate::bvh::STOP;
use crate::geometry::{Nearest, point_triangle};
use crate::math::tolerance::TOUCH;
use crate::math::{Ray, magnitude, min};
use crate::query::{Cast, Hit};
use crate::shape::{Facet, Solid, Surface};
use crate::world::{Form, Placed};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub distance: f64,
    pub front_face: bool,
    pub inside: bool,
    /// The number and the place of the facet that was struck. Solids leave them 0.
    pub number: u32,
    pub place: u32,
    /// Where on the facet a ray struck.
    pub weights: DVec3,
}

/// The nearest strike so far, or with `any` the first. Each body puts its own here, since handing one back through
/// every call costs as much as finding it.
pub(crate) struct Best<'a> {
    /// Not in one `Option` with the strike, which would be copied through the stack.
    struck: Option<&'a Placed>,
    strike: Strike,
    /// The distance that still matters.
    pub limit: f64,
    any: bool,
}

impl<'a> Best<'a> {
    #[inline(always)]
    pub fn within(limit: f64, any: bool) -> Self {
        Self { struck: None, strike: Strike::on_solid(0.0, false, false), limit, any }
    }

    /// Takes a strike that is within the limit. Ties go to the lowest id, then to the lowest triangle.
    #[inline(always)]
    pub fn offer(&mut self, placed: &'a Placed, strike: &Strike) -> f64 {
        let wins_tie = |holder: &Placed| (placed.id, strike.number) < (holder.id, self.strike.number);
        if strike.distance < self.limit || self.struck.is_none_or(wins_tie) {
            self.limit = if self.any { STOP } else { strike.distance };
            self.struck = Some(placed);
            self.strike = *strike;
        }
        self.limit
    }

    #[inline(always)]
    pub fn found(&self) -> Option<(&'a Placed, &Strike)> {
        Some((self.struck?, &self.strike))
    }

    #[inline(always)]
    pub fn to_hit(&self, cast: &Cast) -> Option<Hit> {
        self.found().map(|(placed, strike)| strike.hit_on(placed, cast))
    }
}

impl Strike {
    #[inline]
    pub fn on_solid(distance: f64, front_face: bool, inside: bool) -> Self {
        Self { distance, front_face, inside, number: 0, place: 0, weights: DVec3::ZERO }
    }

    #[inline]
    pub fn on_facet(facet: &Facet, distance: f64, front_face: bool, inside: bool) -> Self {
        Self { number: facet.number, place: facet.place, ..Self::on_solid(distance, front_face, inside) }
    }

    /// Works out the rest, from the caller's own ray.
    pub fn hit_on(&self, placed: &Placed, cast: &Cast) -> Hit {
        let Self { front_face, inside, .. } = *self;
        let distance = min(self.distance, cast.end) + 0.0;
        let mut hit = Hit {
            body: placed.id,
            distance,
            point: cast.ray.at(distance),
            normal: DVec3::Y,
            front_face,
            inside,
            depth: 0.0,
            triangle: None,
            barycentric: None,
        };
        let frame = &placed.frame;
        let (contact, weights) = match placed.form() {
            Form::Solid(solid) => (self.contact_with_solid(&solid, &frame.ray_to_local(&cast.ray), placed, cast), None),
            Form::Surface(surface) => {
                let (contact, weights) = self.contact_with_surface(&surface, placed, cast);
                (contact, placed.numbers_its_triangles().then_some(weights))
            }
        };

        // Adding 0 turns −0 into 0, which callers would have to mind when they compare.
        hit.normal = frame.vector_to_world(contact.normal) + 0.0;
        if cast.radius > 0.0 || !inside && matches!(placed.form(), Form::Solid(Solid::Plane { .. })) {
            hit.point = frame.point_to_world(contact.point);
        }
        if inside {
            hit.depth = cast.radius - contact.distance;
        }
        hit.point += 0.0;
        (hit.triangle, hit.barycentric) = (weights.map(|_| self.number), weights.map(|weights| weights + 0.0));
        hit
    }

    fn contact_with_solid(&self, solid: &Solid, ray: &Ray, placed: &Placed, cast: &Cast) -> Nearest {
        let center = ray.at(self.distance);
        let mut contact = solid.nearest(center);
        if cast.radius == 0.0 && !self.inside && matches!(solid, Solid::Box { .. }) {
            let toward = if self.front_face { -ray.direction } else { ray.direction };
            let tolerance = placed.tolerance(cast.magnitude) + TOUCH * magnitude(ray.origin);
            contact.normal = solid.normal_at(center, toward, tolerance);
        }
        contact
    }

    #[inline(always)]
    fn contact_with_surface(&self, surface: &Surface, placed: &Placed, cast: &Cast) -> (Nearest, DVec3) {
        // A mesh's own way is inlined, and every `raycast` waits for it.
        let facet = surface.mesh().map_or_else(|| { *surface }.facet_at(self.place), |mesh| mesh.facet_at(self.place));
        let triangle = &facet.triangle;
        let front = surface.front_of(triangle).normalize_or(DVec3::Y);
        if cast.radius == 0.0 {
            return (Nearest { point: triangle.a, normal: front, distance: 0.0 }, self.weights);
        }
        let mut found = point_triangle(placed.frame.ray_to_local(&cast.ray).at(self.distance), &{ *triangle });
        if found.nearest.distance <= placed.tolerance(cast.magnitude) {
            // The centre is on the surface, so the way to it is noise.
            found.nearest.normal = if self.front_face { front } else { -front };
        }
        (found.nearest, found.weights)
    }
}
