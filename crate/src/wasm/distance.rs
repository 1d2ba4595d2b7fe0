//! `World`: questions about two probes.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, staged_body, to_id};
use super::encode::encoded;
use super::shape::RawShared;
use crate::geometry::Separation;
use crate::trace::{MAX_STEPS, Step, Trace};
use crate::{Body, BodyId, Distance, Probe, Result};

/// A probe that is kept while another is staged.
#[wasm_bindgen]
pub struct RawProbe {
    id: BodyId,
    free: Option<Body>,
}

#[wasm_bindgen]
impl RawProbe {
    /// The body with this id, or without an id the one that is staged.
    pub fn take(id: Option<f64>, shared: Option<RawShared>) -> Result<RawProbe> {
        let free = if id.is_none() { Some(staged_body(shared)?) } else { None };
        Ok(Self { id: to_id(id.unwrap_or(0.0)), free })
    }
}

impl RawProbe {
    fn probe(&self) -> Probe<'_> {
        self.free.as_ref().map_or(Probe::Body(self.id), Probe::Free)
    }
}

pub struct DistanceSteps {
    pub result: Distance,
    pub steps: Vec<Step>,
}

pub struct SeparationSteps {
    pub result: Separation,
    pub steps: Vec<Step>,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn distance(&self, first: &RawProbe, second: &RawProbe) -> Result<Vec<f64>> {
        self.0.borrow().distance(first.probe(), second.probe()).map(encoded)
    }

    #[wasm_bindgen(js_name = explainDistance)]
    pub fn explain_distance(&self, first: &RawProbe, second: &RawProbe) -> Result<Vec<f64>> {
        let mut trace = Trace::new(MAX_STEPS);
        let result = self.0.borrow().observe_distance(first.probe(), second.probe(), &mut trace)?;
        Ok(encoded(DistanceSteps { result, steps: trace.steps }))
    }

    #[wasm_bindgen(js_name = explainSeparation)]
    pub fn explain_separation(&self, first: &RawProbe, second: &RawProbe) -> Result<Vec<f64>> {
        let mut trace = Trace::new(MAX_STEPS);
        let result = self.0.borrow().observe_separation(first.probe(), second.probe(), &mut trace)?;
        Ok(encoded(SeparationSteps { result, steps: trace.steps }))
    }
}
