//! `Marble`.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{DQuat, DVec3};
use wasm_bindgen::prelude::*;

use super::bodies::RawWorld;
use super::encode::encoded;
use crate::{Marble, MarbleOptions, MarbleState, Result, World, textbook};

fn state_of(position: &[f64], velocity: &[f64], angular_velocity: &[f64], rotation: &[f64]) -> MarbleState {
    let [position, velocity, angular_velocity] = [position, velocity, angular_velocity].map(DVec3::from_slice);
    MarbleState { position, velocity, angular_velocity, rotation: DQuat::from_slice(rotation) }
}

#[wasm_bindgen]
pub struct RawMarble {
    marble: Marble,
    world: Rc<RefCell<World>>,
}

#[wasm_bindgen]
impl RawMarble {
    pub fn create(
        world: &RawWorld,
        position: &[f64],
        velocity: &[f64],
        angular_velocity: &[f64],
        rotation: &[f64],
        gravity: &[f64],
        radius: f64,
        rolling_resistance: f64,
        mask: u32,
    ) -> Result<RawMarble> {
        let state = state_of(position, velocity, angular_velocity, rotation);
        let options = MarbleOptions { radius, gravity: DVec3::from_slice(gravity), rolling_resistance, mask };
        let marble = Marble::new(&world.0.borrow(), state, options)?;
        Ok(Self { marble, world: world.0.clone() })
    }

    /// The push comes as three numbers, which spares each frame an allocation.
    pub fn step(&mut self, seconds: f64, x: f64, y: f64, z: f64, bounded_planes: bool) -> Result<()> {
        let step = if bounded_planes { textbook::step_marble } else { Marble::step };
        step(&mut self.marble, &self.world.borrow(), seconds, DVec3::new(x, y, z))
    }

    pub fn state(&self) -> Vec<f64> {
        encoded(self.marble.state())
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(
        &mut self,
        position: &[f64],
        velocity: &[f64],
        angular_velocity: &[f64],
        rotation: &[f64],
    ) -> Result<()> {
        self.marble.set_state(&self.world.borrow(), state_of(position, velocity, angular_velocity, rotation))
    }

    pub fn memory(&self) -> Vec<f64> {
        self.marble.memory()
    }

    pub fn restore(&mut self, memory: &[f64]) -> Result<()> {
        self.marble.restore(&self.world.borrow(), memory)
    }

    pub fn log(&self) -> Vec<f64> {
        encoded(self.marble.log())
    }
}
