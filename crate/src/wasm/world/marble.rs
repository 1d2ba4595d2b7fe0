//! `Marble`.

use std::cell::RefCell;
use std::rc::Rc;

use glam::DQuat;
use wasm_bindgen::prelude::*;

use super::bodies::RawWorld;
use super::exchange::{Arguments, Encode, Output, accepted, reply, reply_in_list, status};
use crate::games::{MarbleContact, MarbleLog, MarbleSweep};
use crate::{Marble, MarbleOptions, MarbleState, World, textbook};

fn read_state(arguments: &mut Arguments) -> MarbleState {
    let (position, velocity, angular_velocity) = (arguments.vector(), arguments.vector(), arguments.vector());
    let rotation = DQuat::from_vec4(arguments.vector().extend(arguments.number()));
    MarbleState { position, velocity, angular_velocity, rotation }
}

#[wasm_bindgen]
pub struct RawMarble {
    marble: Marble,
    world: Rc<RefCell<World>>,
}

#[wasm_bindgen]
impl RawMarble {
    pub fn create(world: &RawWorld, radius: f64, rolling_resistance: f64, mask: u32) -> Option<RawMarble> {
        let mut arguments = Arguments::default();
        let state = read_state(&mut arguments);
        let options = MarbleOptions { radius, gravity: arguments.vector(), rolling_resistance, mask };
        let marble = accepted(Marble::new(&world.0.borrow(), state, options))?;
        Some(Self { marble, world: world.0.clone() })
    }

    pub fn step(&mut self, seconds: f64, bounded_planes: bool) -> i32 {
        let step = if bounded_planes { textbook::step_marble } else { Marble::step };
        status(step(&mut self.marble, &self.world.borrow(), seconds, Arguments::default().vector()).map(|()| 0))
    }

    pub fn state(&self) -> i32 {
        reply(Ok(Some(*self.marble.state())))
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self) -> i32 {
        status(self.marble.set_state(&self.world.borrow(), read_state(&mut Arguments::default())).map(|()| 0))
    }

    pub fn log(&self) -> i32 {
        reply_in_list(Ok(self.marble.log()))
    }
}

impl Encode for MarbleState {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.position).put(&self.velocity).put(&self.angular_velocity);
        out.put(&self.rotation.xyz()).put(&self.rotation.w);
    }
}

impl Encode for &MarbleLog {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.sweeps).put(&self.contacts);
    }
}

impl Encode for MarbleSweep {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.from).put(&self.goal).put(&self.to);
    }
}

impl Encode for MarbleContact {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.body).put(&self.point).put(&self.normal).put(&self.speed);
    }
}
