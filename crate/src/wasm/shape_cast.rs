//! `World`: shape casts. The shape is staged as a body is, and the rest as for a ray.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, staged_body, to_id};
use super::buffers::{reply, reply_in_list};
use super::encode::encoded;
use super::query::with_cast;
use super::shape::RawShared;
use crate::trace::Silent;
use crate::{Cast, CastShape, Focus, Result, Want};

fn with_shape_cast<T>(shared: Option<RawShared>, work: impl FnOnce(&Cast) -> Result<T>) -> Result<T> {
    let shape = CastShape::of(staged_body(shared)?)?;
    with_cast(|path| work(&Cast::of_shape(path.ray, &shape, &path.options)?))
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = shapeCast)]
    pub fn shape_cast(&self, shared: Option<RawShared>) -> i32 {
        reply(with_shape_cast(shared, |cast| Ok(self.0.borrow().cast_one(cast, Want::Nearest, &mut Silent))))
    }

    #[wasm_bindgen(js_name = shapeCastAll)]
    pub fn shape_cast_all(&self, shared: Option<RawShared>) -> i32 {
        reply_in_list(with_shape_cast(shared, |cast| Ok(self.0.borrow().cast(cast, Want::All, &mut Silent))))
    }

    #[wasm_bindgen(js_name = explainShapeCast)]
    pub fn explain_shape_cast(
        &self,
        shared: Option<RawShared>,
        want: usize,
        body: Option<f64>,
        triangle: Option<u32>,
    ) -> Result<Vec<f64>> {
        let focus = Focus { body: body.map(to_id), triangle };
        with_shape_cast(shared, |cast| self.0.borrow().explain(cast, Want::numbered(want), &focus)).map(encoded)
    }
}
