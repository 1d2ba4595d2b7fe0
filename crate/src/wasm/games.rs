//! Carrying, falling, walking and the gravity gun. What they collide with is staged as a query's options.

use glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::camera::RawCamera;
use super::encode::encoded;
use super::query::{with_cast, with_options};
use crate::{Carry, GravityGun, Ray, Result, Walker};

/// A walker after a step, and where it then looks.
pub struct Walked {
    pub walker: Walker,
    pub ray: Ray,
}

#[wasm_bindgen]
impl RawWorld {
    /// A new carry, whose few numbers JavaScript keeps.
    pub fn grip(&self, camera: &RawCamera, id: f64, ndc: &[f64]) -> Result<Vec<f64>> {
        Carry::new(&self.0.borrow(), &camera.0, to_id(id), DVec2::from_slice(ndc)).map(encoded)
    }

    pub fn carry(
        &self,
        camera: &RawCamera,
        id: f64,
        offset: &[f64],
        depth: f64,
        ndc: &[f64],
        collide: bool,
    ) -> Result<Vec<f64>> {
        let carry = Carry { body: to_id(id), offset: DVec2::from_slice(offset), depth };
        with_options(|options| {
            let obstacles = collide.then_some(&options.filter);
            carry.follow(&mut self.0.borrow_mut(), &camera.0, DVec2::from_slice(ndc), obstacles).map(encoded)
        })
    }

    #[wasm_bindgen(js_name = centerOnScreen)]
    pub fn center_on_screen(&self, camera: &RawCamera, id: f64) -> Result<Vec<f64>> {
        let carry = Carry { body: to_id(id), offset: DVec2::ZERO, depth: 0.0 };
        carry.center_on_screen(&self.0.borrow(), &camera.0).map(encoded)
    }

    pub fn fall(&self, id: f64, velocity: &[f64], seconds: f64) -> Result<Vec<f64>> {
        let velocity = DVec3::from_slice(velocity);
        with_options(|options| self.0.borrow_mut().fall(to_id(id), velocity, seconds, &options.filter)).map(encoded)
    }

    /// JavaScript keeps the walker's few numbers. Without `seconds`, it only looks.
    pub fn walk(
        &self,
        id: f64,
        speed: f64,
        eye_height: f64,
        yaw: f64,
        pitch: f64,
        climb: f64,
        stick: &[f64],
        look: &[f64],
        seconds: Option<f64>,
    ) -> Result<Vec<f64>> {
        let mut walker = Walker { body: to_id(id), speed, eye_height, yaw, pitch, climb };
        let world = &mut self.0.borrow_mut();
        if let Some(seconds) = seconds {
            let [stick, look] = [stick, look].map(DVec2::from_slice);
            with_options(|options| walker.step(world, stick, look, seconds, &options.filter))?;
        }
        Ok(encoded(Walked { walker, ray: walker.ray(world)? }))
    }
}

#[wasm_bindgen]
pub struct RawGravityGun(GravityGun);

/// The gun's ray is staged as a cast, which excludes the holder.
#[wasm_bindgen]
impl RawGravityGun {
    pub fn create(movable: u32) -> RawGravityGun {
        Self(GravityGun::new(movable))
    }

    pub fn held(&self) -> Vec<f64> {
        encoded(self.0.held().to_vec())
    }

    pub fn pull(&mut self, world: &RawWorld, all: bool) -> Result<()> {
        with_cast(|cast| {
            self.0.pull(&world.0.borrow(), &cast.ray, cast.options.max_distance, all, cast.options.filter.exclude)
        })
    }

    pub fn release(&mut self, velocity: &[f64]) -> Result<()> {
        self.0.throw(DVec3::from_slice(velocity))
    }

    pub fn step(&mut self, world: &RawWorld, seconds: f64) -> Result<()> {
        with_cast(|cast| self.0.step(&mut world.0.borrow_mut(), &cast.ray, seconds, cast.options.filter.exclude))
    }
}
