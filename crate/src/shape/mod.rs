//! What a body can be, a file for each shape.
//!
//! A shape is either convex ([`convex::ConvexShape`]) or made of parts ([`parts::PartsShape`]), and queries are written
//! against those two. To add one, write its file, and give it a row in the table below.

#[macro_use]
mod table;

mod capsule;
mod cone;
mod convex;
mod cuboid;
mod cylinder;
mod feature;
mod few_parts;
mod height_field;
mod hull;
mod mesh;
mod parts;
mod plane;
mod quad;
mod rim;
mod sheared;
mod skin;
mod sphere;
mod support;
mod tree_space;
mod triangle;

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::error::Result;
use crate::math::{Aabb, Triangle};
pub use feature::Feature;
pub use height_field::{HeightField, HeightPatch};
pub use hull::{Hull, MAX_HULL_POINTS};
pub(crate) use mesh::{Ball, MeshPacketStream, MeshRayStream, ScaledMesh, Separations};
pub use mesh::{MAX_TRIANGLES, Mesh};
pub(crate) use parts::{Part, SweptBox};
pub(crate) use sheared::{Shear, ShearedParts};
pub use skin::Skin;

shape_table! {
    $
    convex {
        /// A solid ball around the origin.
        Sphere { radius: f64 } => sphere::Sphere;
        /// A solid box that reaches `half_extents` each way from the origin.
        Box { half_extents: DVec3 } => cuboid::Cuboid;
        /// All that is within `radius` of the segment from y = `-half_height` to y = `half_height`.
        Capsule { radius: f64, half_height: f64 } => capsule::Capsule;
        /// Everything at or below y = 0.
        Plane => plane::Plane;
        /// A solid cylinder from y = `-half_height` to y = `half_height`.
        Cylinder { radius: f64, half_height: f64 } => cylinder::ScaledCylinder<'a>, not_in_figure;
        /// A solid cone with its base at y = `-half_height` and its tip at y = `half_height`.
        Cone { radius: f64, half_height: f64 } => cone::ScaledCone<'a>, not_in_figure;
        /// A solid convex hull, which other bodies may share.
        Hull(hull: Arc<Hull>) => hull::ScaledHull<'a>, not_in_figure;
    }
    parts {
        /// A rectangle that faces +y, and reaches `half_extents` along x and z.
        Quad { half_extents: DVec2 } => quad::Quad<'a>;
        /// One triangle.
        Triangle(triangle: Triangle) => triangle::ScaledTriangle<'a>;
        /// A mesh, which other bodies may share. It is hollow.
        Mesh(mesh: Arc<Mesh>) => mesh::ScaledMesh<'a>;
        /// A terrain that faces +y, which other bodies may share. It is a surface, with nothing under it.
        Heightfield(heightfield: Arc<HeightField>) => height_field::ScaledField<'a>, not_in_figure;
    }
}

/// A shape in its own frame, with a body's scale worked in. Distances here are the world's.
#[derive(Clone, Copy)]
pub(crate) enum ScaledShape<'a> {
    Convex(AnyConvex<'a>),
    Parts(AnyParts<'a>),
}

impl ScaledShape<'_> {
    /// A box around it. A plane has none.
    #[inline]
    pub fn bounds(&self) -> Option<Aabb> {
        match self {
            Self::Convex(solid) => solid.bounds(),
            Self::Parts(parts) => Some(parts.bounds()),
        }
    }
}
