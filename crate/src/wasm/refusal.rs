//! How an error becomes a `HitlabError`. A cold call returns a `Result`, and wasm-bindgen throws what is made here.

use wasm_bindgen::prelude::*;

use crate::Error;
use crate::planar::PlanarError;

#[wasm_bindgen(raw_module = "../runtime/refusal.ts")]
extern "C" {
    fn refusal(code: &str, message: &str) -> JsValue;

    #[wasm_bindgen(js_name = polygonRefusal)]
    fn polygon_refusal(message: &str, ring: usize, x: Option<f64>, y: Option<f64>) -> JsValue;

    /// Leaves an error for JavaScript to throw when a hot call has returned.
    #[cfg(feature = "wasm-figure")]
    #[wasm_bindgen(js_name = keepRefusal)]
    pub fn keep_refusal(error: JsValue);
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Invalid { .. } => "invalid-argument",
            Error::UnknownBody => "unknown-body",
            Error::LimitExceeded { .. } => "limit-exceeded",
            Error::OutOfMemory => "out-of-memory",
        };
        refusal(code, &error.to_string())
    }
}

impl From<PlanarError> for JsValue {
    fn from(error: PlanarError) -> Self {
        let message = error.to_string();
        let (ring, place) = match error {
            PlanarError::BadArgument(_) => return refusal("invalid-argument", &message),
            PlanarError::TooFewPoints { ring } => (ring, None),
            PlanarError::BadPoint(edge) => (edge.ring, None),
            PlanarError::NoArea => (0, None),
            PlanarError::Crossing { edges: [first, _], at } => (first.ring, Some(at)),
            PlanarError::StrayHole { ring, at } => (ring, Some(at)),
        };
        polygon_refusal(&message, ring, place.map(|at| at.x), place.map(|at| at.y))
    }
}
