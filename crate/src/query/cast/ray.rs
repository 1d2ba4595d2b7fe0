//! A plain ray: one with no radius and no observer, that wants one hit.
//!
//! It takes the same tests as any cast. But a short ray would spend much of its time asking again, at each layer, what
//! kind of cast and shape it has. Here each is asked once, and the tests are compiled for the answer.

use super::{Cast, ClosestHit, Hit, SurfaceCast, Want, cast_solid};
use crate::IS_FIGURE;
use crate::bvh::Limit;
use crate::geometry::Sweep;
use crate::math::{Ray, Span};
use crate::shape::{AnyParts, ScaledMesh, ScaledShape, Shape};
use crate::trace::Silent;
use crate::world::{Collider, World};

impl World {
    /// The nearest hit of a cast with no radius and no shape.
    #[inline(always)]
    pub(crate) fn cast_ray(&self, cast: &Cast) -> Option<Hit> {
        if IS_FIGURE {
            return self.cast_one(cast, Want::Nearest, &mut Silent);
        }
        let mut closest = ClosestHit::within(cast.options.max_distance, Want::Nearest);
        self.collect_ray_hits(cast, &mut closest);
        let (collider, raw) = closest.found()?;
        // The first two arms name the shape again, so that each gets a copy of `complete` that is compiled for it.
        Some(match collider.scaled() {
            ScaledShape::Parts(AnyParts::Mesh(mesh)) => {
                raw.complete(collider, &ScaledShape::Parts(AnyParts::Mesh(mesh)), cast, 0.0)
            }
            ScaledShape::Convex(solid) => raw.complete(collider, &ScaledShape::Convex(solid), cast, 0.0),
            ScaledShape::Parts(_) => raw.hit_on(collider, cast),
        })
    }

    /// [`Self::collect_hits`] for a cast with no radius and no shape.
    #[inline(never)]
    pub(crate) fn collect_ray_hits<'a>(&'a self, cast: &Cast, closest: &mut ClosestHit<'a>) {
        if IS_FIGURE {
            return self.collect_hits(cast, closest, &mut Silent);
        }
        let lookup = cast.options.filter.lookup();
        let mut limit = Limit::at(cast.options.max_distance);
        self.each_body(
            || cast.tree_query(),
            limit.distance(),
            &mut Silent,
            #[inline(always)]
            |_, collider| {
                if lookup.admits(collider) {
                    limit = collider.collect_ray_hits(cast, closest);
                }
                limit
            },
        );
    }
}

impl Collider {
    /// [`Self::collect_hits`] for a cast with no radius and no shape.
    #[inline(always)]
    pub(crate) fn collect_ray_hits<'a>(&'a self, cast: &Cast, closest: &mut ClosestHit<'a>) -> Limit {
        if self.is_mesh() { self.collect_mesh_hits(cast, closest) } else { self.collect_solid_hit(cast, closest) }
    }

    #[inline(never)]
    fn collect_mesh_hits<'a>(&'a self, cast: &Cast, closest: &mut ClosestHit<'a>) -> Limit {
        let ScaledShape::Parts(AnyParts::Mesh(mesh)) = self.scaled() else {
            return self.collect_hits(cast, closest, &mut Silent);
        };
        let surface = self.mesh_cast(mesh, cast, cast);
        let range = Span { enter: cast.options.min_distance, exit: closest.limit.distance() };
        mesh.places_along_ray(
            &surface.sweep.ray,
            range,
            surface.tolerance,
            #[inline(always)]
            |place| self.collect_triangle_hit(&surface, place, closest),
        );
        closest.limit
    }

    #[inline(never)]
    fn collect_solid_hit<'a>(&'a self, cast: &Cast, closest: &mut ClosestHit<'a>) -> Limit {
        let ScaledShape::Convex(solid) = self.scaled() else { return self.collect_hits(cast, closest, &mut Silent) };
        let (Sweep { ray, .. }, tolerance) = self.localize(cast);
        // With a constant radius of 0, the optimiser drops all that only a sphere needs.
        let sweep = Sweep { ray, radius: 0.0, graze: 0.0 };
        let raw = cast_solid(&solid, &sweep, cast, tolerance, closest.limit.distance(), &mut Silent);
        raw.map_or(closest.limit, |raw| closest.add(self, &raw))
    }

    #[inline(always)]
    pub(crate) fn is_mesh(&self) -> bool {
        matches!(self.body.shape, Shape::Mesh(_))
    }

    /// A ray against this body's mesh. `shared` is any cast with the same options, which a batch keeps only one of.
    #[inline(always)]
    pub(crate) fn mesh_cast<'a>(&self, mesh: ScaledMesh<'a>, cast: &Cast, shared: &'a Cast) -> SurfaceCast<'a> {
        // Most levels are not rotated. Multiplying by the world's own axes could change only the sign of a zero.
        let moved = Ray { origin: cast.ray.origin - self.frame.origin, ..cast.ray };
        let ray = if self.is_rotated { self.frame.ray_to_local(&cast.ray) } else { moved };
        let sweep = Sweep { ray, radius: 0.0, graze: 0.0 };
        SurfaceCast { surface: AnyParts::Mesh(mesh), sweep, cast: shared, tolerance: self.tolerance(cast.magnitude) }
    }

    /// Gives `closest` a ray's hit on the triangle at `place` in a mesh, and returns the new limit.
    #[inline(never)]
    pub(crate) fn collect_triangle_hit<'a>(
        &'a self,
        surface: &SurfaceCast,
        place: u32,
        closest: &mut ClosestHit<'a>,
    ) -> Limit {
        // After this assertion, the optimiser keeps only the mesh's arm of each `match` on the surface.
        assert!(matches!(surface.surface, AnyParts::Mesh(_)));
        let raw = surface.crossing(&surface.surface.part_at(place), closest.limit.distance(), &mut Silent);
        raw.map_or(closest.limit, |raw| closest.add(self, &raw))
    }
}
