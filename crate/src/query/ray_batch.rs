//! Many rays in one call. Against a mesh they go as a stream, alone or in packets of four neighbours.

use crate::IS_FIGURE;
use crate::bvh::{PACKET_SIZE, STREAM_SIZE};
use crate::error::{Result, try_vec};
use crate::math::{Ray, Span};
use crate::query::{Cast, ClosestHit, Options, SurfaceCast, Want};
use crate::shape::{MeshPacketStream, MeshRayStream};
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

/// What streams need, made once for a batch.
struct Streams<'a> {
    stream: MeshRayStream,
    packets: MeshPacketStream,
    casts: Vec<SurfaceCast<'a>>,
}

impl Streams<'_> {
    fn new() -> Result<Self> {
        Ok(Self { stream: MeshRayStream::new()?, packets: MeshPacketStream::new()?, casts: try_vec(STREAM_SIZE)? })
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
        let mut streams = if is_streamed && !IS_FIGURE { Some(Streams::new()?) } else { None };

        let mut closest_hits = try_vec(STREAM_SIZE)?;
        for (group, rays) in rays.chunks(STREAM_SIZE).enumerate() {
            closest_hits.clear();
            closest_hits.extend(rays.iter().map(|_| ClosestHit::within(options.max_distance, Want::Nearest)));
            if !IS_FIGURE && let Some(streams) = &mut streams {
                for collider in self.bodies().filter(|collider| options.filter.admits(collider)) {
                    collider.collect_stream_hits(rays, &shared, streams, &mut closest_hits);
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
        streams: &mut Streams<'a>,
        closest_hits: &mut [ClosestHit<'a>],
    ) {
        let options = &shared.options;
        let Some(mesh) = self.parts().and_then(|parts| parts.as_mesh()) else {
            for (ray, closest) in rays.iter().zip(closest_hits) {
                self.collect_ray_hits(&Cast::unchecked(*ray, 0.0, options), closest);
            }
            return;
        };

        let Streams { stream, packets, casts } = streams;
        casts.clear();
        casts.extend(rays.iter().map(|ray| self.mesh_cast(mesh, &Cast::unchecked(*ray, 0.0, options), shared)));
        let finder = mesh.packet_finder();
        for (number, (casts, closest)) in casts.chunks(PACKET_SIZE).zip(closest_hits.chunks(PACKET_SIZE)).enumerate() {
            // Rays from one point have one tolerance.
            if let [a, b, c, d] = casts
                && let Some(packet) =
                    finder.packet_of([&a.sweep.ray, &b.sweep.ray, &c.sweep.ray, &d.sweep.ray], a.tolerance)
            {
                let reach = |ray: usize| closest[ray].limit.distance();
                packets.push(number, &packet, [reach(0), reach(1), reach(2), reach(3)]);
                continue;
            }
            for (place, (cast, closest)) in casts.iter().zip(closest).enumerate() {
                let range = Span { enter: options.min_distance, exit: closest.limit.distance() };
                stream.push(number * PACKET_SIZE + place, &mesh, &cast.sweep.ray, range, cast.tolerance);
            }
        }
        let mut test = |slot: usize, place| self.collect_triangle_hit(&casts[slot], place, &mut closest_hits[slot]);
        packets.along_packets(&mesh, &mut test);
        stream.along_rays(&mesh, &mut test);
    }
}
