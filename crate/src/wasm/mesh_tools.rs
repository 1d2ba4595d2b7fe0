//! The parts of `Mesh` that a basic figure never uses.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::bodies::with_every_world;
use super::buffers::reply_in_list;
use super::encode::encoded;
use super::mesh::{RawMesh, RawWords};
use super::table::figure::CastArguments;
use crate::{Mesh, Ray, Result, World};

#[wasm_bindgen]
impl RawMesh {
    pub fn deserialize(words: RawWords) -> Result<RawMesh> {
        Ok(Self(Arc::new(Mesh::from_words(&words.0)?)))
    }

    pub fn update(&mut self, positions: RawWords) -> Result<()> {
        with_every_world(|worlds| World::update_mesh(worlds, &mut self.0, &positions.into_floats()))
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
