//! Aim assist and the cursor. The excluded ids and the range are staged as a query's options.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::camera::RawCamera;
use super::encode::encoded;
use super::query::with_options;
use crate::{
    Filter, Gesture, Metric, Options, PickLevel, PickOptions, Ray, RectangleSelector, Result, Selector, StickCursor,
    TargetOptions, Targeting,
};

fn pick_options<'a>(options: &Options<'a>, level: usize, selectable: u32, blockers: u32) -> PickOptions<'a> {
    let Filter { exclude, sensors, predicate, .. } = options.filter;
    let level = PickLevel::numbered(level);
    PickOptions { exclude, sensors, predicate, max_distance: options.max_distance, level, selectable, blockers }
}

#[wasm_bindgen]
impl RawWorld {
    /// With `sweeps_only` it stops after the first stage, so that JavaScript can ask its caller about each body while
    /// nothing is borrowed. The ids that the caller said yes to then come back as `interactable`.
    #[wasm_bindgen(js_name = selectTarget)]
    pub fn select_target(
        &self,
        camera: &RawCamera,
        radius: f64,
        range: f64,
        targets: u32,
        blockers: u32,
        metric: usize,
        previous: Option<f64>,
        stickiness: f64,
        sweeps_only: bool,
        interactable: Option<Vec<f64>>,
    ) -> Result<Vec<f64>> {
        let world = self.0.borrow();
        let interactable: Option<BTreeSet<_>> = interactable.map(|ids| ids.into_iter().map(to_id).collect());
        let targeting = with_options(|options| {
            let options = TargetOptions {
                exclude: options.filter.exclude,
                sensors: options.filter.sensors,
                predicate: options.filter.predicate,
                radius,
                range,
                targets,
                blockers,
                metric: Metric::numbered(metric),
                previous: previous.map(to_id),
                stickiness,
            };
            if sweeps_only {
                return Ok(Targeting { body: None, candidates: world.sweep_for_targets(&camera.0, &options)? });
            }
            world.select_target(&camera.0, &options, |body| interactable.as_ref().is_none_or(|ids| ids.contains(&body)))
        });
        targeting.map(encoded)
    }

    pub fn pick(
        &self,
        origin: &[f64],
        direction: &[f64],
        level: usize,
        selectable: u32,
        blockers: u32,
    ) -> Result<Vec<f64>> {
        let ray = Ray::new(DVec3::from_slice(origin), DVec3::from_slice(direction))?;
        let world = self.0.borrow();
        with_options(|options| world.pick(&ray, &pick_options(options, level, selectable, blockers))).map(encoded)
    }

    /// A list of the body under `ndc` that is next behind `previous`, if there is one.
    #[wasm_bindgen(js_name = pickAfter)]
    pub fn pick_after(
        &self,
        camera: &RawCamera,
        ndc: &[f64],
        level: usize,
        selectable: u32,
        blockers: u32,
        previous: Option<f64>,
    ) -> Result<Vec<f64>> {
        with_options(|options| {
            let options = pick_options(options, level, selectable, blockers);
            let body = self.0.borrow().pick_after(&camera.0, DVec2::from_slice(ndc), &options, previous.map(to_id))?;
            Ok(encoded(Vec::from_iter(body)))
        })
    }

    #[wasm_bindgen(js_name = selectRectangle)]
    pub fn select_rectangle(
        &self,
        camera: &RawCamera,
        from: &[f64],
        to: &[f64],
        level: usize,
        selectable: u32,
        blockers: u32,
    ) -> Result<Vec<f64>> {
        let gesture = Gesture { from: DVec2::from_slice(from), to: DVec2::from_slice(to) };
        with_options(|options| {
            let options = pick_options(options, level, selectable, blockers);
            RectangleSelector.select(&self.0.borrow(), &camera.0, gesture, &options).map(encoded)
        })
    }
}

#[wasm_bindgen]
impl RawCamera {
    pub fn steer(&self, ndc: &[f64], stick: &[f64], seconds: f64, speed: f64, dead_zone: f64) -> Result<Vec<f64>> {
        let cursor = StickCursor { speed, dead_zone };
        cursor.steer(&self.0, DVec2::from_slice(ndc), DVec2::from_slice(stick), seconds).map(encoded)
    }
}
