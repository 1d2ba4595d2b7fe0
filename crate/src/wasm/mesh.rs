//! `Mesh`.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::encode::encoded;
use super::shape::RawShared;
use crate::{Mesh, Result, Shape};

/// Room for a large array, which JavaScript fills in place. Running out of memory is then an error, where
/// wasm-bindgen's own copy of a slice would trap.
#[wasm_bindgen]
pub struct RawWords(pub(super) Vec<u32>);

#[wasm_bindgen]
impl RawWords {
    pub fn create(length: usize) -> Result<RawWords> {
        let mut words = Vec::new();
        words.try_reserve_exact(length)?;
        words.resize(length, 0);
        Ok(Self(words))
    }

    pub fn address(&self) -> usize {
        self.0.as_ptr() as usize
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }
}

impl RawWords {
    #[cfg(feature = "wasm-world")]
    pub(super) fn words(&self) -> &[u32] {
        &self.0
    }

    /// The same memory, read as floats: `collect` reuses a list whose items keep their size.
    pub(super) fn into_floats(self) -> Vec<f32> {
        self.0.into_iter().map(f32::from_bits).collect()
    }
}

#[wasm_bindgen]
pub struct RawMesh(pub(super) Arc<Mesh>);

#[wasm_bindgen]
impl RawMesh {
    pub fn build(positions: RawWords, indices: Option<RawWords>) -> Result<RawMesh> {
        let indices = indices.as_ref().map(|indices| &indices.0[..]);
        Ok(Self(Arc::new(Mesh::new(&positions.into_floats(), indices)?)))
    }

    pub fn serialize(&self) -> Result<RawWords> {
        self.0.to_words().map(RawWords)
    }

    pub fn share(&self) -> RawShared {
        RawShared(Shape::Mesh(self.0.clone()))
    }

    /// The same for every handle to one mesh.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    pub fn describe(&self) -> Vec<f64> {
        encoded(&*self.0)
    }
}
