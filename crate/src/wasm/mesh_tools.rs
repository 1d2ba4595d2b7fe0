//! The parts of `Mesh` that a basic figure never uses.

use std::sync::Arc;

use glam::DMat4;
use wasm_bindgen::prelude::*;

use super::bodies::with_every_world;
use super::buffers::reply_in_list;
use super::encode::encoded;
use super::mesh::{RawMesh, RawWords};
use super::table::figure::CastArguments;
use crate::{Mesh, Ray, Result, Skin, World};

#[wasm_bindgen]
impl RawMesh {
    pub fn deserialize(words: RawWords) -> Result<RawMesh> {
        Ok(Self(Arc::new(Mesh::from_words(&words.0)?)))
    }

    pub fn update(&mut self, positions: RawWords) -> Result<()> {
        with_every_world(|worlds| World::update_mesh(worlds, &mut self.0, &positions.into_floats()))
    }

    /// `matrices` holds the one that leads into the mesh's space, and then one for each bone.
    pub fn skin(&mut self, positions: RawWords, joints: RawWords, weights: RawWords, matrices: &[f64]) -> Result<()> {
        let matrices: Vec<_> = matrices.as_chunks::<16>().0.iter().map(DMat4::from_cols_array).collect();
        let (to_mesh, bones) = matrices.split_first().unwrap_or((&DMat4::IDENTITY, &[]));
        let skin = Skin { positions: &positions.into_floats(), joints: &joints.0, weights: &weights.into_floats() };
        let posed = skin.pose(bones, to_mesh)?;
        with_every_world(|worlds| World::update_mesh(worlds, &mut self.0, &posed))
    }

    /// The bits of the positions, and then the indices.
    pub fn arrays(&self) -> Result<RawWords> {
        let (positions, indices) = self.0.to_arrays()?;
        let mut words: Vec<u32> = positions.into_iter().map(f32::to_bits).collect();
        words.try_reserve_exact(indices.len())?;
        words.extend(indices);
        Ok(RawWords(words))
    }

    #[wasm_bindgen(js_name = isRefitted)]
    pub fn is_refitted(&self) -> bool {
        self.0.is_refitted
    }

    pub fn depth(&self) -> usize {
        self.0.depth()
    }

    #[wasm_bindgen(js_name = boxesAt)]
    pub fn boxes_at(&self, depth: usize) -> Vec<f64> {
        encoded(self.0.boxes_at(depth))
    }

    /// The three.js adapter calls this for every ray, so it is a hot call.
    #[wasm_bindgen(js_name = trianglesNearRay)]
    pub fn triangles_near_ray(&self) -> i32 {
        let CastArguments { origin, direction, .. } = CastArguments::read();
        reply_in_list(Ray::new(origin, direction).map(|ray| self.0.triangles_near_ray(&ray)))
    }

    #[wasm_bindgen(js_name = isClosed)]
    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}
