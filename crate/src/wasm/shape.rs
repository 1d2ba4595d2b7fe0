//! Shapes, to and from their rows in the table.

use wasm_bindgen::prelude::*;

use super::buffers::Shared;
use super::mesh::RawMesh;
use super::table::figure::ShapeArgument;
use crate::{Shape, Triangle};

/// A shape whose data bodies share, such as a mesh, on its way into or out of a body.
#[wasm_bindgen]
pub struct RawShared(pub(super) Shape);

#[wasm_bindgen]
impl RawShared {
    #[wasm_bindgen(js_name = intoMesh)]
    pub fn into_mesh(self) -> Option<RawMesh> {
        let Shape::Mesh(mesh) = self.0 else { return None };
        Some(RawMesh(mesh))
    }
}

impl ShapeArgument {
    /// The shape. One with a `Shared` field is `shared` itself.
    pub fn into_shape(self, shared: Option<RawShared>) -> Option<Shape> {
        Some(match self {
            Self::Sphere { radius } => Shape::Sphere { radius },
            Self::Box { half_extents } => Shape::Box { half_extents },
            Self::Capsule { radius, half_height } => Shape::Capsule { radius, half_height },
            Self::Plane {} => Shape::Plane,
            Self::Quad { half_extents } => Shape::Quad { half_extents },
            Self::Triangle { a, b, c } => Shape::Triangle(Triangle { a, b, c }),
            Self::Cylinder { radius, half_height } => Shape::Cylinder { radius, half_height },
            Self::Cone { radius, half_height } => Shape::Cone { radius, half_height },
            Self::Mesh { .. } | Self::Hull { .. } | Self::Heightfield { .. } => shared?.0,
        })
    }

    pub fn of(shape: &Shape) -> Self {
        match *shape {
            Shape::Sphere { radius } => Self::Sphere { radius },
            Shape::Box { half_extents } => Self::Box { half_extents },
            Shape::Capsule { radius, half_height } => Self::Capsule { radius, half_height },
            Shape::Plane => Self::Plane {},
            Shape::Quad { half_extents } => Self::Quad { half_extents },
            Shape::Triangle(Triangle { a, b, c }) => Self::Triangle { a, b, c },
            Shape::Mesh(_) => Self::Mesh { mesh: Shared },
            Shape::Cylinder { radius, half_height } => Self::Cylinder { radius, half_height },
            Shape::Cone { radius, half_height } => Self::Cone { radius, half_height },
            Shape::Hull(_) => Self::Hull { hull: Shared },
            Shape::Heightfield(_) => Self::Heightfield { heightfield: Shared },
        }
    }
}
