//! `World.moveAndSlide`.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::buffers::reply_in_list;
use super::query::with_options;
use super::table::figure::VectorArguments;

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = moveAndSlide)]
    pub fn move_and_slide(&self, id: f64, skin: Option<f64>) -> i32 {
        let delta = VectorArguments::read().value;
        let world = &mut self.0.borrow_mut();
        reply_in_list(with_options(|options| world.move_and_slide(to_id(id), delta, skin, &options.filter)))
    }
}
