//! The keys that describe a body, apart from its shape's own.

use glam::{DQuat, DVec3};

use super::values::{Keys, bits, number, numbers, packed, vector};
use crate::error::Result;
use crate::shape::Mesh;
use crate::world::Body;

impl Keys {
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
