//! The queries of `World` that a basic figure never makes.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::buffers::{reply_in_list, status, with_list};
use super::query::{read_rays, with_options};
use super::table::figure::VectorArguments;
use crate::trace::Trace;
use crate::{Cast, Want};

#[wasm_bindgen]
impl RawWorld {
    /// The list holds `count` rays, then room for the boxes and the triangles that each tests.
    #[wasm_bindgen(js_name = castCost)]
    pub fn cast_cost(&self, count: usize, first: usize) -> i32 {
        status(with_list(|list| {
            let (numbers, results) = list.split_at_mut(6 * count);
            with_options(|options| {
                for (index, ray) in read_rays(numbers, first)?.into_iter().enumerate() {
                    let mut trace = Trace::new(0);
                    self.0.borrow().cast(&Cast::new(ray, 0.0, options)?, Want::Nearest, &mut trace);
                    results[index] = trace.boxes_tested as f64;
                    results[count + index] = trace.triangles_tested as f64;
                }
                Ok(count)
            })
        }))
    }

    #[wasm_bindgen(js_name = containsPoint)]
    pub fn contains_point(&self) -> i32 {
        let point = VectorArguments::read().value;
        reply_in_list(with_options(|options| self.0.borrow().contains_point(point, &options.filter)))
    }

    pub fn contacts(&self, id: f64) -> i32 {
        reply_in_list(with_options(|options| self.0.borrow().contacts(to_id(id), &options.filter)))
    }
}
