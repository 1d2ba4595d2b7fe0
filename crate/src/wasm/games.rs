//! Carrying, falling, walking and the gravity gun. What they collide with is staged as a query's options.

use glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::camera::RawCamera;
use super::character::PLAN_WAS_TAKEN;
use super::encode::encoded;
use super::query::{with_cast, with_options};
use crate::character::PlannedMove;
use crate::{Carry, GravityGun, Result, Walker};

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
}

#[wasm_bindgen]
pub struct RawWalker {
    walker: Walker,
    planned: Option<(Walker, PlannedMove)>,
}

#[wasm_bindgen]
impl RawWalker {
    pub fn create(world: &RawWorld, id: f64, speed: f64, eye_height: f64, yaw: f64, pitch: f64) -> Result<RawWalker> {
        let mut walker = Walker::new(to_id(id));
        walker.speed = speed;
        walker.eye_height = eye_height;
        walker.yaw = yaw;
        walker.pitch = pitch;
        walker.ray(&world.0.borrow()).map(|_| Self { walker, planned: None })
    }

    pub fn plan(&mut self, world: &RawWorld, stick: &[f64], look: &[f64], seconds: f64) -> Result<()> {
        let [stick, look] = [stick, look].map(DVec2::from_slice);
        let world = &world.0.borrow();
        self.planned = Some(with_options(|options| self.walker.plan(world, stick, look, seconds, &options.filter))?);
        Ok(())
    }

    pub fn commit(&mut self, world: &RawWorld) -> Result<()> {
        self.walker.commit(&mut world.0.borrow_mut(), self.planned.take().ok_or(PLAN_WAS_TAKEN)?)
    }

    pub fn yaw(&self) -> f64 {
        self.walker.yaw
    }

    pub fn pitch(&self) -> f64 {
        self.walker.pitch
    }

    pub fn ray(&self, world: &RawWorld) -> Result<Vec<f64>> {
        self.walker.ray(&world.0.borrow()).map(encoded)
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
