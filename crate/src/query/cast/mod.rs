//! Rays and sweeps against the whole world. They are all one traversal, which keeps more or less of what it finds.

mod boundary;
mod convex;
mod hit_point;
mod parts;
mod raw_hit;
mod ray;
mod request;
mod sphere_parts;
mod touch_plane;

use glam::DVec3;

use crate::IS_FIGURE;
use crate::bvh::Limit;
use crate::error::Result;
use crate::geometry::Sweep;
use crate::math::{Ray, min, sort_by_key};
use crate::query::ShapeCast;
use crate::shape::ScaledShape;
use crate::trace::{Observer, Silent, note};
use crate::world::{Collider, World};
use convex::cast_solid;
pub(crate) use parts::SurfaceCast;
pub(crate) use raw_hit::{ClosestHit, RawHit};
pub use request::{Cast, Hit, Options, Want};

impl World {
    /// The nearest hit of a ray. Ties go to the lowest id, then to the lowest triangle.
    pub fn raycast(&self, ray: &Ray, options: &Options) -> Result<Option<Hit>> {
        Ok(self.cast_ray(&Cast::new(*ray, 0.0, options)?))
    }

    /// Every hit of a ray, nearest first: one for each solid, and one for each crossing of a surface.
    pub fn raycast_all(&self, ray: &Ray, options: &Options) -> Result<Vec<Hit>> {
        self.sphere_cast_all(ray, 0.0, options)
    }

    /// Whether a ray hits anything. It stops at the first hit that it finds.
    pub fn raycast_any(&self, ray: &Ray, options: &Options) -> Result<bool> {
        let mut closest = ClosestHit::within(options.max_distance, Want::Any);
        self.collect_ray_hits(&Cast::new(*ray, 0.0, options)?, &mut closest);
        Ok(closest.found().is_some())
    }

    /// The nearest hit between two points, both included.
    pub fn linecast(&self, from: DVec3, to: DVec3, options: &Options) -> Result<Option<Hit>> {
        Ok(self.cast_ray(&Cast::line(from, to, options)?))
    }

    /// The first touch of a sphere that moves along a ray. Radius 0 is the ray itself.
    pub fn sphere_cast(&self, ray: &Ray, radius: f64, options: &Options) -> Result<Option<Hit>> {
        Ok(self.cast_one(&Cast::new(*ray, radius, options)?, Want::Nearest, &mut Silent))
    }

    /// The first touch of a moving sphere on each body, nearest first.
    pub fn sphere_cast_all(&self, ray: &Ray, radius: f64, options: &Options) -> Result<Vec<Hit>> {
        Ok(self.cast(&Cast::new(*ray, radius, options)?, Want::All, &mut Silent))
    }

    /// Runs any ray or sweep, and tells `observer` its steps.
    pub fn cast(&self, cast: &Cast, want: Want, observer: &mut impl Observer) -> Vec<Hit> {
        if want != Want::All {
            return self.cast_one(cast, want, observer).into_iter().collect();
        }
        let mut hits = Vec::new();
        let limit = cast.options.max_distance;
        self.each_body_along(cast, observer, &mut |observer, collider| {
            match collider.surface_cast(cast) {
                Some(surface) if cast.radius == 0.0 => {
                    hits.extend(surface.crossings(limit, observer).iter().map(|raw| raw.hit_on(collider, cast)));
                }
                _ => hits.extend(collider.nearest_hit(cast, observer)),
            }
            Limit::at(limit)
        });
        sort_by_key(&mut hits, |hit| (hit.distance, hit.body.to_bits()));
        hits
    }

    /// [`Self::cast`] for one hit, without a list to hold it.
    #[inline(never)]
    pub(crate) fn cast_one(&self, cast: &Cast, want: Want, observer: &mut impl Observer) -> Option<Hit> {
        let mut closest = ClosestHit::within(cast.options.max_distance, want);
        if !IS_FIGURE && !observer.is_watching() && cast.radius == 0.0 && cast.shape.is_none() {
            self.collect_ray_hits(cast, &mut closest);
        } else {
            self.collect_hits(cast, &mut closest, observer);
        }
        closest.to_hit(cast)
    }

    /// Gives `closest` the hits of a cast on every body that it sees.
    #[inline(always)]
    pub(crate) fn collect_hits<'a>(&'a self, cast: &Cast, closest: &mut ClosestHit<'a>, observer: &mut impl Observer) {
        self.each_body_along(cast, observer, &mut |observer, collider| collider.collect_hits(cast, closest, observer));
    }

    /// Calls `visit` with the bodies that a cast sees and may hit. It returns the new limit.
    #[inline(never)]
    pub(crate) fn each_body_along<'a, O: Observer>(
        &'a self,
        cast: &Cast,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &'a Collider) -> Limit,
    ) {
        let Options { max_distance, filter, .. } = cast.options;
        let mut limit = Limit::at(max_distance);
        let lookup = filter.lookup();
        self.each_body(
            || cast.tree_query(),
            max_distance,
            observer,
            |observer, collider| {
                observer.enter_body(collider.id.to_bits(), &collider.frame, collider.body.scale);
                // Only a body that is on a layer of the mask, and not excluded, is tested at all.
                let is_seen = lookup.admits(collider);
                note!(
                    observer,
                    "body.filter",
                    is_seen,
                    layers = f64::from(collider.body.layers),
                    mask = f64::from(filter.mask)
                );
                if is_seen {
                    limit = visit(observer, collider);
                }
                observer.leave_body();
                limit
            },
        );
    }
}

impl Collider {
    /// A cast in this body's frame, and how near to the body counts as touching.
    #[inline(always)]
    pub(crate) fn localize(&self, cast: &Cast) -> (Sweep, f64) {
        let tolerance = self.tolerance(cast.magnitude);
        let graze = min(tolerance, 0.5 * cast.radius);
        (Sweep { ray: self.frame.ray_to_local(&cast.ray), radius: cast.radius, graze }, tolerance)
    }

    /// A cast against this body, if it is a surface.
    pub(crate) fn surface_cast<'a>(&'a self, cast: &'a Cast) -> Option<SurfaceCast<'a>> {
        let surface = self.parts()?;
        let (sweep, tolerance) = self.localize(cast);
        Some(SurfaceCast { surface, sweep, cast, tolerance })
    }

    /// The cast's nearest hit on this body alone.
    pub(crate) fn nearest_hit(&self, cast: &Cast, observer: &mut impl Observer) -> Option<Hit> {
        let mut closest = ClosestHit::within(cast.options.max_distance, Want::Nearest);
        self.collect_hits(cast, &mut closest, observer);
        closest.to_hit(cast)
    }

    /// Gives `closest` the cast's hits on this body, and returns the new limit.
    #[inline(never)]
    pub(crate) fn collect_hits<'a>(
        &'a self,
        cast: &Cast,
        closest: &mut ClosestHit<'a>,
        observer: &mut impl Observer,
    ) -> Limit {
        let limit = closest.limit.distance();
        if let Some(shape) = cast.shape {
            let raw = ShapeCast::new(self, cast, shape).first_hit(limit, observer);
            return raw.map_or(closest.limit, |raw| closest.add(self, &raw));
        }
        let (sweep, tolerance) = self.localize(cast);
        let raw = match self.scaled() {
            // The braces make a copy for this call, so that a surface's `sweep` can stay in registers.
            ScaledShape::Convex(solid) => cast_solid(&solid, &{ sweep }, cast, tolerance, limit, observer),
            ScaledShape::Parts(surface) => {
                let surface = SurfaceCast { surface, sweep, cast, tolerance };
                if cast.radius > 0.0 {
                    surface.sweep(limit, observer)
                } else {
                    surface.each_crossing(limit, observer, &mut |raw| closest.add(self, raw));
                    None
                }
            }
        };
        raw.map_or(closest.limit, |raw| closest.add(self, &raw))
    }
}
