//! `Hull`.

use std::sync::Arc;

use glam::DVec3;
use wasm_bindgen::prelude::*;

use super::encode::encoded;
use super::mesh::RawWords;
use super::shape::RawShared;
use crate::error::{require, try_vec};
use crate::math::check;
use crate::{Error, Hull, Result, Shape};

#[wasm_bindgen]
pub struct RawHull(Arc<Hull>);

#[wasm_bindgen]
impl RawHull {
    /// Each number of `positions` is an f64, in two words.
    pub fn build(positions: RawWords) -> Result<RawHull> {
        let (points, rest) = positions.words().as_chunks::<6>();
        require(rest.is_empty(), "positions", "must hold three numbers for each point")?;
        let mut cloud = try_vec(points.len())?;
        for words in points {
            let number =
                |axis: usize| f64::from_bits(u64::from(words[2 * axis + 1]) << 32 | u64::from(words[2 * axis]));
            // The caller counts numbers, where the crate would count points.
            if let Some(axis) = (0..3).find(|axis| !check::is_point(DVec3::splat(number(*axis)))) {
                return Err(Error::invalid_at("positions", 3 * cloud.len() + axis, check::COORDINATE_RULE));
            }
            cloud.push(DVec3::new(number(0), number(1), number(2)));
        }
        Ok(Self(Arc::new(Hull::new(&cloud)?)))
    }

    pub fn share(&self) -> RawShared {
        RawShared(Shape::Hull(self.0.clone()))
    }

    pub fn describe(&self) -> Vec<f64> {
        encoded(&*self.0)
    }

    pub fn positions(&self) -> Vec<f64> {
        self.0.vertices().iter().flat_map(DVec3::to_array).collect()
    }

    pub fn indices(&self) -> Vec<u32> {
        self.0.triangles().as_flattened().to_vec()
    }
}

#[wasm_bindgen]
impl RawShared {
    #[wasm_bindgen(js_name = intoHull)]
    pub fn into_hull(self) -> Option<RawHull> {
        let Shape::Hull(hull) = self.0 else { return None };
        Some(RawHull(hull))
    }
}
