//! A query's `filter`, without a call into JavaScript while the world is borrowed.
//!
//! The query runs with the answers that are known so far, and guesses the rest. `www/src/core/filter.ts` then asks the
//! caller about each guess, and runs the query again unless all were right.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

use super::bodies::to_id;
use super::encode::encoded;
use crate::BodyId;

#[derive(Default)]
struct Answers {
    /// Both the known answers and the guesses.
    by_id: BTreeMap<BodyId, bool>,
    guessed: Vec<BodyId>,
    /// How many of the first guesses are no, which lets the query see past that many bodies. The rest are yes.
    refusals: usize,
}

thread_local! {
    static ANSWERS: RefCell<Answers> = RefCell::default();
}

pub(super) fn answer(id: BodyId) -> bool {
    ANSWERS.with_borrow_mut(|Answers { by_id, guessed, refusals }| {
        *by_id.entry(id).or_insert_with(|| {
            guessed.push(id);
            guessed.len() > *refusals
        })
    })
}

#[wasm_bindgen(js_name = beginFilter)]
pub fn begin_filter(kept: &[f64], refused: &[f64], refusals: usize) {
    let mut by_id = BTreeMap::new();
    for (ids, is_kept) in [(kept, true), (refused, false)] {
        by_id.extend(ids.iter().map(|&id| (to_id(id), is_kept)));
    }
    ANSWERS.set(Answers { by_id, guessed: Vec::new(), refusals });
}

/// The ids that were guessed about, in order.
#[wasm_bindgen(js_name = endFilter)]
pub fn end_filter() -> Vec<f64> {
    encoded(ANSWERS.take().guessed)
}
