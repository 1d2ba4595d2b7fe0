//! The keys that describe a body.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::values::{Keys, bits, list, number, numbers, packed, vector};
use crate::error::Result;
use crate::shape::{Mesh, Shape};
use crate::world::Body;

/// Scene text has no flat solids, so one is given this thickness, as a share of its size.
pub const FLAT_THICKNESS: f64 = 1e-7;

fn thickened<const N: usize>(sizes: [f64; N]) -> [f64; N] {
    let largest = sizes.into_iter().fold(0.0, f64::max);
    let thickness = FLAT_THICKNESS * if largest > 0.0 { largest } else { 1.0 };
    sizes.map(|size| if size > 0.0 { size } else { thickness })
}

/// The word that starts a shape's line.
pub fn kind_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Sphere { .. } => "sphere",
        Shape::Box { .. } => "box",
        Shape::Capsule { .. } => "capsule",
        Shape::Plane => "plane",
        Shape::Quad { .. } => "quad",
        Shape::Triangle(_) => "triangle",
        Shape::Mesh(_) => "mesh",
        Shape::Cylinder { .. } => "cylinder",
        Shape::Cone { .. } => "cone",
        Shape::Hull(_) => "hull",
        Shape::Heightfield(_) => "heightfield",
    }
}

impl Keys {
    /// `source_of` gives the name of a mesh's `meshdata` line.
    pub fn add_shape(&mut self, shape: &Shape, source_of: impl FnOnce(&Arc<Mesh>) -> Result<String>) -> Result<()> {
        match shape {
            Shape::Plane => {}
            Shape::Sphere { radius } => self.add("radius", &number(*radius)),
            Shape::Box { half_extents } => self.add("halfExtents", &numbers(&thickened(half_extents.to_array()))),
            Shape::Quad { half_extents } => self.add("halfExtents", &numbers(&thickened(half_extents.to_array()))),
            Shape::Capsule { radius, half_height } => self.add_radius_and_half_height([*radius, *half_height]),
            Shape::Cylinder { radius, half_height } | Shape::Cone { radius, half_height } => {
                self.add_radius_and_half_height(thickened([*radius, *half_height]));
            }
            Shape::Triangle(triangle) => {
                self.add("a", &vector(triangle.a));
                self.add("b", &vector(triangle.b));
                self.add("c", &vector(triangle.c));
            }
            Shape::Mesh(mesh) => self.add("src", &source_of(mesh)?),
            Shape::Hull(hull) => self.add("points", &list(hull.vertices().iter().copied().map(vector))),
            Shape::Heightfield(field) => {
                self.add("columns", &field.columns().to_string());
                self.add("rows", &field.rows().to_string());
                self.add("size", &numbers(&field.size().to_array()));
                self.add("heights", &packed(field.heights().iter().map(|height| height.to_le_bytes())));
            }
        }
        Ok(())
    }

    fn add_radius_and_half_height(&mut self, [radius, half_height]: [f64; 2]) {
        self.add("radius", &number(radius));
        self.add("halfHeight", &number(half_height));
    }

    pub fn add_triangles(&mut self, mesh: &Mesh) -> Result<()> {
        let (positions, indices) = mesh.to_arrays()?;
        self.add("positions", &packed(positions.into_iter().map(f32::to_le_bytes)));
        self.add("indices", &packed(indices.into_iter().map(u32::to_le_bytes)));
        Ok(())
    }

    pub fn add_pose(&mut self, body: &Body) {
        if body.shear == DVec3::ZERO {
            self.add("at", &vector(body.position));
            self.add_rotation_and_scale(body);
        } else {
            self.add("matrix", &numbers(&body.matrix().to_cols_array()));
        }
    }

    pub fn add_rotation_and_scale(&mut self, body: &Body) {
        self.add_unless_usual("quat", body.rotation, DQuat::IDENTITY, |rotation| numbers(&rotation.to_array()));
        self.add_unless_usual("scale", body.scale, DVec3::ONE, vector);
    }

    pub fn add_material(&mut self, body: &Body) {
        self.add_unless_usual("layers", body.layers, 1, bits);
        self.add_flag("sensor", body.sensor);
        self.add_unless_usual("restitution", body.restitution, 0.0, number);
        self.add_unless_usual("friction", body.friction, 0.5, number);
    }
}
