//! `World`: what is in a region, and what has entered a sensor.

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::buffers::{reply_in_list, status, with_list};
use super::camera::RawCamera;
use super::encode::encoded;
use super::probe::with_probe;
use super::query::with_options;
use super::shape::RawShared;
use crate::{Coverage, Lasso, Probe, Region, Result};

fn coverage(contained: bool) -> Coverage {
    if contained { Coverage::Contained } else { Coverage::Touching }
}

fn with_lasso<T>(camera: &RawCamera, outline: &[f64], work: impl FnOnce(Region) -> T) -> T {
    let outline: Vec<DVec2> = outline.as_chunks().0.iter().map(|&point| DVec2::from_array(point)).collect();
    work(Lasso { camera: &camera.0, outline: &outline }.into())
}

impl RawWorld {
    fn bodies_in(&self, region: Region, contained: bool) -> Result<Vec<crate::BodyId>> {
        with_options(|options| self.0.borrow().overlaps(region, coverage(contained), &options.filter))
    }

    /// Leaves the numbers in the list as 32-bit words, two to a slot, and returns how many there are.
    fn list_triangles(&self, id: f64, region: Region, contained: bool) -> Result<usize> {
        let numbers = self.0.borrow().triangles_in(to_id(id), region, coverage(contained))?;
        with_list(|list| {
            list.clear();
            list.try_reserve(numbers.len().div_ceil(2))?;
            let (pairs, rest) = numbers.as_chunks();
            list.extend(pairs.iter().map(|&[low, high]| f64::from_bits(u64::from(high) << 32 | u64::from(low))));
            list.extend(rest.iter().map(|&last| f64::from_bits(last.into())));
            Ok(numbers.len())
        })
    }
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = bodiesInProbe)]
    pub fn bodies_in_probe(&self, contained: bool, probe: Option<f64>, shared: Option<RawShared>) -> i32 {
        reply_in_list(with_probe(probe, shared, |probe| self.bodies_in(probe.into(), contained)))
    }

    #[wasm_bindgen(js_name = explainOverlaps)]
    pub fn explain_overlaps(
        &self,
        contained: bool,
        asked: Option<f64>,
        probe: Option<f64>,
        shared: Option<RawShared>,
    ) -> Result<Vec<f64>> {
        let world = self.0.borrow();
        let explain = |probe: Probe| {
            with_options(|options| {
                world.explain_overlaps(probe, coverage(contained), &options.filter, asked.map(to_id))
            })
        };
        with_probe(probe, shared, explain).map(encoded)
    }

    #[wasm_bindgen(js_name = bodiesInLasso)]
    pub fn bodies_in_lasso(&self, contained: bool, camera: &RawCamera, outline: &[f64]) -> i32 {
        reply_in_list(with_lasso(camera, outline, |lasso| self.bodies_in(lasso, contained)))
    }

    #[wasm_bindgen(js_name = trianglesInProbe)]
    pub fn triangles_in_probe(&self, id: f64, contained: bool, probe: Option<f64>, shared: Option<RawShared>) -> i32 {
        status(with_probe(probe, shared, |probe| self.list_triangles(id, probe.into(), contained)))
    }

    #[wasm_bindgen(js_name = trianglesInLasso)]
    pub fn triangles_in_lasso(&self, id: f64, contained: bool, camera: &RawCamera, outline: &[f64]) -> i32 {
        status(with_lasso(camera, outline, |lasso| self.list_triangles(id, lasso, contained)))
    }

    #[wasm_bindgen(js_name = sensorEvents)]
    pub fn sensor_events(&self) -> Vec<f64> {
        encoded(self.0.borrow_mut().sensor_events())
    }
}
