//! [`ScaledMesh::along_ray`] for many rays at once.

use super::cull::RayCull;
use super::{Part, ScaledMesh};
use crate::bvh::{Leaves, RayStream, STREAM_SIZE, lanes_of};
use crate::error::Result;
use crate::math::{Ray, Span};
use crate::trace::Silent;

/// Room for rays that search a mesh together. Each is known by its slot, a number under [`STREAM_SIZE`].
pub struct MeshRayStream {
    stream: RayStream,
    ray_culls: [RayCull; STREAM_SIZE],
}

impl MeshRayStream {
    pub fn new() -> Result<Self> {
        Ok(Self { stream: RayStream::new()?, ray_culls: [RayCull::IDLE; STREAM_SIZE] })
    }

    /// Adds a ray to the next search.
    #[inline(always)]
    pub fn push(&mut self, slot: usize, mesh: &ScaledMesh, ray: &Ray, range: Span, margin: f64) {
        if let Some(path) = mesh.space().ray(ray, range, margin, &mut Silent) {
            self.stream.push(slot, path.probe(), range.exit);
            self.ray_culls[slot % STREAM_SIZE] = RayCull::new(&path);
        }
    }

    /// Calls `visit` with a slot and each part that its ray may come near. It returns the distance that still matters.
    #[inline(always)]
    pub fn along_rays(&mut self, mesh: &ScaledMesh, visit: impl FnMut(usize, &Part) -> f64) {
        self.stream.traverse(mesh.mesh.tree(), &mut MeshLeaves { mesh, ray_culls: &self.ray_culls, visit });
    }
}

struct MeshLeaves<'a, Visit> {
    mesh: &'a ScaledMesh<'a>,
    ray_culls: &'a [RayCull; STREAM_SIZE],
    visit: Visit,
}

impl<Visit: FnMut(usize, &Part) -> f64> Leaves for MeshLeaves<'_, Visit> {
    #[inline(always)]
    fn cull(&self, slot: usize, leaf: usize) -> u32 {
        self.ray_culls[slot].cull(&self.mesh.mesh.leaves[leaf])
    }

    #[inline(always)]
    fn visit(&mut self, slot: usize, leaf: usize, lanes: u32) -> f64 {
        lanes_of(lanes & self.mesh.mesh.leaves[leaf].used())
            .fold(f64::INFINITY, |_, lane| (self.visit)(slot, &self.mesh.part(leaf, lane)))
    }
}
