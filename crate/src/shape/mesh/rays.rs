//! Finds the triangles that may be the nearest on a ray, for one ray or for many at once.
//!
//! Unlike `along_ray`, these name a triangle only by its place, tell no observer, and may come to one twice.

use super::cull::RayCull;
use super::{Leaf, ScaledMesh};
use crate::bvh::{Leaves, Limit, RayQuery, RayStream, STREAM_SIZE, lanes_of, traverse};
use crate::error::Result;
use crate::math::{Ray, Span};
use crate::trace::Silent;

impl ScaledMesh<'_> {
    /// Calls `visit` with each place that a ray may come within `margin` of. It returns the new limit.
    #[inline(always)]
    pub fn places_along_ray(&self, ray: &Ray, range: Span, margin: f64, mut visit: impl FnMut(u32) -> Limit) {
        let Some(path) = self.space().ray(ray, range, margin, &mut Silent) else { return };
        let ray_cull = RayCull::new(&path);
        traverse(
            self.mesh.tree(),
            &path.query(),
            range.exit,
            &mut Silent,
            #[inline(always)]
            |_, leaf| visit_lanes(leaf, cull_alone(&ray_cull, &self.mesh.leaves[leaf]), &mut visit),
        );
    }
}

/// Never inlined, or the optimiser would work out and store all its offsets before the traversal, for every ray.
#[inline(never)]
fn cull_alone(ray_cull: &RayCull, leaf: &Leaf) -> u32 {
    ray_cull.cull(leaf) & leaf.used()
}

/// Calls `visit` with the place of each lane, and returns the new limit.
#[inline(always)]
fn visit_lanes(leaf: usize, lanes: u32, mut visit: impl FnMut(u32) -> Limit) -> Limit {
    let mut limit = Limit::NONE;
    for lane in lanes_of(lanes) {
        limit = visit((4 * leaf + lane) as u32);
    }
    limit
}

/// Storage for rays that search a mesh together. Each is known by its slot, a number under [`STREAM_SIZE`].
pub struct MeshRayStream {
    stream: RayStream<RayQuery>,
    ray_culls: [RayCull; STREAM_SIZE],
}

impl MeshRayStream {
    pub fn new() -> Result<Self> {
        Ok(Self { stream: RayStream::new(STREAM_SIZE)?, ray_culls: [RayCull::IDLE; STREAM_SIZE] })
    }

    /// Adds a ray to the next search.
    #[inline(always)]
    pub fn push(&mut self, slot: usize, mesh: &ScaledMesh, ray: &Ray, range: Span, margin: f64) {
        if let Some(path) = mesh.space().ray(ray, range, margin, &mut Silent) {
            self.stream.push(slot, || path.query(), range.exit);
            self.ray_culls[slot % STREAM_SIZE] = RayCull::new(&path);
        }
    }

    /// Calls `visit` with a slot and each place that its ray may come near. It returns the new limit.
    #[inline(always)]
    pub fn along_rays(&mut self, mesh: &ScaledMesh, visit: impl FnMut(usize, u32) -> Limit) {
        self.stream.traverse(mesh.mesh.tree(), &mut MeshLeaves { mesh, ray_culls: &self.ray_culls, visit });
    }
}

struct MeshLeaves<'a, Visit> {
    mesh: &'a ScaledMesh<'a>,
    ray_culls: &'a [RayCull; STREAM_SIZE],
    visit: Visit,
}

impl<Visit: FnMut(usize, u32) -> Limit> Leaves for MeshLeaves<'_, Visit> {
    #[inline(always)]
    fn cull(&self, slot: usize, leaf: usize) -> u32 {
        self.ray_culls[slot].cull(&self.mesh.mesh.leaves[leaf])
    }

    #[inline(always)]
    fn visit(&mut self, slot: usize, leaf: usize, lanes: u32) -> Limit {
        visit_lanes(leaf, lanes & self.mesh.mesh.leaves[leaf].used(), |place| (self.visit)(slot, place))
    }
}
