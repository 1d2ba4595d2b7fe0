//! [`ScaledMesh::along_ray`] for many rays at once.

use super::cull::RaySieve;
use super::{Facet, ScaledMesh};
use crate::bvh::{Convoy, Leaves, SEATS, lanes_of};
use crate::error::Result;
use crate::math::{Ray, Span};
use crate::trace::Silent;

/// Room for rays that search a mesh together. Each is known by its seat, a number under [`SEATS`].
pub struct MeshConvoy {
    convoy: Convoy,
    sieves: [RaySieve; SEATS],
}

impl MeshConvoy {
    pub fn new() -> Result<Self> {
        Ok(Self { convoy: Convoy::new()?, sieves: [RaySieve::IDLE; SEATS] })
    }

    /// Adds a ray to the next search.
    #[inline(always)]
    pub fn board(&mut self, seat: usize, mesh: &ScaledMesh, ray: &Ray, range: Span, margin: f64) {
        if let Some(entry) = mesh.enter(ray, range, margin, &mut Silent) {
            self.convoy.board(seat, entry.probe(), range.exit);
            self.sieves[seat % SEATS] = entry.sieve();
        }
    }

    /// Calls `visit` with a seat and each facet that its ray may come near. It returns the distance that still matters.
    #[inline(always)]
    pub fn along_rays(&mut self, mesh: &ScaledMesh, visit: impl FnMut(usize, &Facet) -> f64) {
        self.convoy.walk(mesh.mesh.tree(), &mut Blocks { mesh, sieves: &self.sieves, visit });
    }
}

struct Blocks<'a, Visit> {
    mesh: &'a ScaledMesh<'a>,
    sieves: &'a [RaySieve; SEATS],
    visit: Visit,
}

impl<Visit: FnMut(usize, &Facet) -> f64> Leaves for Blocks<'_, Visit> {
    #[inline(always)]
    fn sift(&self, seat: usize, leaf: usize) -> u32 {
        self.sieves[seat].sift(&self.mesh.mesh.blocks[leaf])
    }

    #[inline(always)]
    fn visit(&mut self, seat: usize, leaf: usize, lanes: u32) -> f64 {
        lanes_of(lanes & self.mesh.mesh.blocks[leaf].used())
            .fold(f64::INFINITY, |_, lane| (self.visit)(seat, &self.mesh.facet(leaf, lane)))
    }
}
