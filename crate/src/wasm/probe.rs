//! Probes. One that is in no world is staged as a body is.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, staged_body, to_id};
use super::buffers::reply_in_list;
use super::query::with_options;
use super::shape::RawShared;
use crate::{Probe, Result};

/// Calls `work` with the body that has this id, or without an id with the one that is staged.
pub(super) fn with_probe<T>(
    id: Option<f64>,
    shared: Option<RawShared>,
    work: impl FnOnce(Probe) -> Result<T>,
) -> Result<T> {
    match id {
        Some(id) => work(Probe::Body(to_id(id))),
        None => work(Probe::Free(&staged_body(shared)?)),
    }
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = probeContacts)]
    pub fn probe_contacts(&self, shared: Option<RawShared>) -> i32 {
        reply_in_list(with_probe(None, shared, |probe| {
            with_options(|options| self.0.borrow().contacts(probe, &options.filter))
        }))
    }
}
