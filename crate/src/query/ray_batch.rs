//! Many rays in one call. Against a mesh neighbours from one point go as a fan, and the rest as a stream.

use crate::IS_FIGURE;
use crate::bvh::{FAN_SIZE, STREAM_SIZE};
use crate::error::{Result, try_vec};
use crate::math::{Ray, Span, max};
use crate::query::{Cast, ClosestHit, Options, SurfaceCast};
use crate::shape::{FanFinder, MeshRayStream, ScaledMesh};
use crate::world::{BodyId, Collider, World};

/// With more bodies than this, it is quicker for each ray to find its own than for all the rays to try each body.
const MAX_BODIES_IN_TURN: usize = 4;

/// Fewer rays than this are not worth setting up a stream for.
const MIN_STREAM_RAYS: usize = 32;

/// The little that [`World::raycast_batch`] works out for each ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchHit {
    /// What was hit.
    pub body: BodyId,
    /// How far the ray has gone.
    pub distance: f64,
    /// For meshes and triangles: the triangle's number.
    pub triangle: Option<u32>,
}

impl ClosestHit<'_> {
    #[inline(always)]
    fn to_batch_hit(&self) -> Option<BatchHit> {
        self.found().map(|(collider, raw)| {
            let triangle = (collider.is_mesh() || collider.numbers_its_triangles()).then_some(raw.number);
            BatchHit { body: collider.id, distance: raw.distance + 0.0, triangle }
        })
    }
}

impl World {
    /// Calls `found` with the nearest hit of each ray in turn, and skips the work of points and normals.
    pub fn raycast_batch(
        &self,
        rays: &[Ray],
        options: &Options,
        found: impl FnMut(usize, Option<BatchHit>),
    ) -> Result<()> {
        options.filter.shared(|filter| self.cast_rays(rays, &Options { filter: *filter, ..*options }, found))
    }

    fn cast_rays(&self, rays: &[Ray], options: &Options, mut found: impl FnMut(usize, Option<BatchHit>)) -> Result<()> {
        let Some(first) = rays.first() else { return Ok(()) };
        let shared = Cast::new(*first, 0.0, options)?;
        let has_mesh = || self.bodies().any(|collider| collider.parts().is_some_and(|parts| parts.as_mesh().is_some()));
        let is_streamed = rays.len() >= MIN_STREAM_RAYS && self.slot_count() <= MAX_BODIES_IN_TURN && has_mesh();
        let mut room =
            if is_streamed && !IS_FIGURE { Some((MeshRayStream::new()?, try_vec(STREAM_SIZE)?)) } else { None };

        let mut closest_hits = try_vec(STREAM_SIZE)?;
        for (group, rays) in rays.chunks(STREAM_SIZE).enumerate() {
            closest_hits.clear();
            closest_hits.extend(rays.iter().map(|_| ClosestHit::within(options.max_distance, false)));
            if !IS_FIGURE && let Some((stream, casts)) = &mut room {
                for collider in self.bodies().filter(|collider| options.filter.admits(collider)) {
                    collider.collect_stream_hits(rays, &shared, stream, casts, &mut closest_hits);
                }
            } else {
                for (ray, closest) in rays.iter().zip(&mut closest_hits) {
                    self.collect_ray_hits(&Cast::unchecked(*ray, 0.0, options), closest);
                }
            }
            for (slot, closest) in closest_hits.iter().enumerate() {
                found(group * STREAM_SIZE + slot, closest.to_batch_hit());
            }
        }
        Ok(())
    }
}

impl Collider {
    /// Gives each ray's collector its hits on this body. `shared` is any cast with the rays' options.
    #[inline(never)]
    fn collect_stream_hits<'a>(
        &'a self,
        rays: &[Ray],
        shared: &'a Cast<'a>,
        stream: &mut MeshRayStream,
        casts: &mut Vec<SurfaceCast<'a>>,
        closest_hits: &mut [ClosestHit<'a>],
    ) {
        let options = &shared.options;
        let Some(mesh) = self.parts().and_then(|parts| parts.as_mesh()) else {
            for (ray, closest) in rays.iter().zip(closest_hits) {
                self.collect_ray_hits(&Cast::unchecked(*ray, 0.0, options), closest);
            }
            return;
        };

        casts.clear();
        casts.extend(rays.iter().map(|ray| self.mesh_cast(mesh, &Cast::unchecked(*ray, 0.0, options), shared)));
        let finder = mesh.fan_finder();
        for (group, (casts, closest_hits)) in casts.chunks(FAN_SIZE).zip(closest_hits.chunks_mut(FAN_SIZE)).enumerate()
        {
            if self.collect_fan_hits(&mesh, &finder, casts, closest_hits) {
                continue;
            }
            for (place, (cast, closest)) in casts.iter().zip(closest_hits).enumerate() {
                let range = Span { enter: options.min_distance, exit: closest.limit };
                stream.push(group * FAN_SIZE + place, &mesh, &cast.sweep.ray, range, cast.tolerance);
            }
        }
        stream.along_rays(&mesh, |slot, place| self.collect_triangle_hit(&casts[slot], place, &mut closest_hits[slot]));
    }

    /// If these rays are a fan, gives each one's collector its hits on this body's mesh. Returns whether they are.
    #[inline(never)]
    fn collect_fan_hits<'a>(
        &'a self,
        mesh: &ScaledMesh,
        finder: &FanFinder,
        casts: &[SurfaceCast],
        closest_hits: &mut [ClosestHit<'a>],
    ) -> bool {
        let [a, b, c, d] = casts else { return false };
        let margin = max(max(a.tolerance, b.tolerance), max(c.tolerance, d.tolerance));
        let Some(fan) = finder.fan_of([&a.sweep.ray, &b.sweep.ray, &c.sweep.ray, &d.sweep.ray], margin) else {
            return false;
        };
        let limit = |ray: usize| closest_hits[ray].limit;
        mesh.places_along_fan(&fan, [limit(0), limit(1), limit(2), limit(3)], |ray, place| {
            self.collect_triangle_hit(&casts[ray], place, &mut closest_hits[ray])
        });
        true
    }
}
