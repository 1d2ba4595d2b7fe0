//! `HeightField`.

use std::sync::Arc;

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::bodies::with_every_world;
use super::encode::encoded;
use super::mesh::RawWords;
use super::shape::RawShared;
use crate::{HeightField, HeightPatch, Result, Shape, World};

#[wasm_bindgen]
pub struct RawHeightField(Arc<HeightField>);

#[wasm_bindgen]
impl RawHeightField {
    pub fn build(heights: RawWords, columns: usize, rows: usize, x: f64, z: f64) -> Result<RawHeightField> {
        Ok(Self(Arc::new(HeightField::new(&heights.into_floats(), columns, rows, DVec2::new(x, z))?)))
    }

    pub fn update(&mut self, heights: RawWords, column: usize, row: usize, columns: usize, rows: usize) -> Result<()> {
        let patch = HeightPatch { column, row, columns, rows, heights: &heights.into_floats() };
        with_every_world(|worlds| World::update_height_field(worlds, &mut self.0, &patch))
    }

    pub fn share(&self) -> RawShared {
        RawShared(Shape::Heightfield(self.0.clone()))
    }

    pub fn describe(&self) -> Vec<f64> {
        encoded(&*self.0)
    }

    /// Where the heights are in memory, until the next call.
    #[wasm_bindgen(js_name = heightsAddress)]
    pub fn heights_address(&self) -> usize {
        self.0.heights().as_ptr().addr()
    }
}

#[wasm_bindgen]
impl RawShared {
    #[wasm_bindgen(js_name = intoHeightField)]
    pub fn into_height_field(self) -> Option<RawHeightField> {
        let Shape::Heightfield(field) = self.0 else { return None };
        Some(RawHeightField(field))
    }
}
