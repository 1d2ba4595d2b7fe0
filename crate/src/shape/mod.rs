//! What a body can be.

mod convex;
mod mesh;
mod parts;

use glam::DVec3;

pub(crate) use convex::Solid;
pub use mesh::{MAX_TRIANGLES, Mesh};
pub(crate) use mesh::{MeshRayStream, Part, ScaledMesh};
pub(crate) use parts::{Facets, Surface};

/// Whether a scale turns counter-clockwise corners clockwise.
#[inline]
pub(crate) fn is_mirror(scale: DVec3) -> bool {
    scale.element_product() < 0.0
}
