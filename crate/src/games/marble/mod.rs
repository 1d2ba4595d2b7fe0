//! A solid ball that bounces, slides and rolls through a world.
//!
//! [`Marble`] keeps the clock. Each inner step is in `roll`, which asks `surroundings` what is in the way and
//! `impulses` what that does to the ball. `platforms` works out how bodies move from where they are seen to be, and
//! `push` keeps them from passing through the ball.

mod contact;
mod contact_test;
mod deformation;
mod impulses;
#[cfg(feature = "wasm-world")]
mod memory;
mod platforms;
mod push;
mod rest;
mod roll;
mod rotation;
mod surroundings;

use glam::{DQuat, DVec3};

pub(crate) use contact_test::{ContactTest, WholeShapes};
use platforms::Platforms;
use roll::Roll;
use surroundings::Surroundings;

use super::fall::GRAVITY;
use crate::error::{Result, require};
use crate::math::check;
use crate::world::{BodyId, Filter, World, unit_rotation};

/// A marble takes this many inner steps a second, whatever the frame rate.
pub const STEPS_PER_SECOND: f64 = 120.0;

/// A step of more seconds than this is a pause, not a frame.
const MAX_STEP_SECONDS: f64 = 5.0;

/// The seconds that a pause counts as.
const PAUSE: f64 = 0.1;

/// Frames that add up to this near a whole inner step have reached it: six frames of 1/144 s are not quite five steps.
const CLOCK_ROUNDING: f64 = 1e-9;

/// The plane solver's tolerance, as a fraction of the smallest length or speed that matters to its caller.
const SOLVER_PRECISION: f64 = 0.01;

/// Where a marble is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MarbleState {
    /// Of the centre.
    pub position: DVec3,
    /// Of the centre.
    pub velocity: DVec3,
    /// Along the axis of spin, in radians a second.
    pub angular_velocity: DVec3,
    /// How it has turned.
    pub rotation: DQuat,
}

/// What a marble is. Write the fields that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarbleOptions {
    /// 0.5 by default.
    pub radius: f64,
    /// (0, −9.81, 0) by default.
    pub gravity: DVec3,
    /// The steepest slope, as rise over run, on which it stays at rest. 0 by default.
    pub rolling_resistance: f64,
    /// It meets only bodies with one of these bits in their layers.
    pub mask: u32,
}

impl Default for MarbleOptions {
    fn default() -> Self {
        Self { radius: 0.5, gravity: GRAVITY, rolling_resistance: 0.0, mask: u32::MAX }
    }
}

impl MarbleOptions {
    fn filter(&self) -> Filter<'static> {
        Filter { mask: self.mask, ..Filter::default() }
    }
}

/// Something that a marble touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarbleContact {
    /// What it touched.
    pub body: BodyId,
    /// On that body.
    pub point: DVec3,
    /// From `point` to the marble's centre.
    pub normal: DVec3,
    /// How fast it was going into the body. It is about 0 while it rests or rolls.
    pub speed: f64,
}

/// A straight stretch of a marble's path. An inner step is one, and one more for each thing that it runs into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarbleSweep {
    /// Where the centre set out from.
    pub from: DVec3,
    /// Where it would have got to by the end of the inner step.
    pub goal: DVec3,
    /// Where it got to.
    pub to: DVec3,
}

/// What happened in the inner steps that one call of [`Marble::step`] finished, in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MarbleLog {
    /// The path.
    pub sweeps: Vec<MarbleSweep>,
    /// What it touched at the start of each sweep.
    pub contacts: Vec<MarbleContact>,
}

/// A solid ball under gravity. The restitution and friction of the body that it meets decide each contact.
///
/// ```
/// use hitlab::{Body, DVec3, Marble, MarbleOptions, MarbleState, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::new(Shape::Plane))?;
/// let start = MarbleState { position: DVec3::new(0.0, 3.0, 0.0), ..Default::default() };
/// let mut marble = Marble::new(&world, start, MarbleOptions::default())?;
/// marble.step(&world, 2.0, DVec3::ZERO)?;
/// assert_eq!(marble.state().velocity, DVec3::ZERO);
/// # Ok::<(), hitlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Marble {
    options: MarbleOptions,
    /// At the end of the last whole inner step. Only this is built on, so the frame rate cannot change the path.
    committed: MarbleState,
    /// The fraction of an inner step that has passed since.
    leftover: f64,
    /// The mean push during that time.
    leftover_push: DVec3,
    /// `committed`, carried on to the present.
    present: MarbleState,
    platforms: Platforms,
    log: MarbleLog,
}

impl Marble {
    /// A marble for `world`, which is the one to give to every step. If it starts inside something, it is moved out.
    pub fn new(world: &World, state: MarbleState, options: MarbleOptions) -> Result<Self> {
        check::positive(options.radius, "radius")?;
        check::point(options.gravity, "gravity")?;
        check::not_negative(options.rolling_resistance, "rollingResistance")?;
        let mut marble = Self {
            options,
            committed: state,
            leftover: 0.0,
            leftover_push: DVec3::ZERO,
            present: state,
            platforms: Platforms::new(world),
            log: MarbleLog::default(),
        };
        marble.set_state(world, state)?;
        Ok(marble)
    }

    /// What it was made with.
    pub fn options(&self) -> &MarbleOptions {
        &self.options
    }

    /// Its state after all the time that it has been given, part of an inner step included.
    pub fn state(&self) -> &MarbleState {
        &self.present
    }

    /// Puts it somewhere else, or changes how it moves.
    pub fn set_state(&mut self, world: &World, mut state: MarbleState) -> Result<()> {
        check::point(state.position, "position")?;
        check::point(state.velocity, "velocity")?;
        check::point(state.angular_velocity, "angularVelocity")?;
        state.rotation = unit_rotation(state.rotation)?;
        self.present = state;
        self.commit();
        self.platforms.catch_up(world);
        Ok(())
    }

    /// What happened in the last step.
    pub fn log(&self) -> &MarbleLog {
        &self.log
    }

    /// Lets `seconds` pass, with the acceleration `push` added to gravity. More than 5 is a pause, and counts as 0.1.
    ///
    /// A body that was moved since the last step is taken to move there during this one, and never passes through
    /// the marble. To teleport a body, remove it and add it again.
    pub fn step(&mut self, world: &World, seconds: f64, push: DVec3) -> Result<()> {
        self.step_with(&WholeShapes, world, seconds, push)
    }

    pub(crate) fn step_with(&mut self, test: &dyn ContactTest, world: &World, seconds: f64, push: DVec3) -> Result<()> {
        require(seconds >= 0.0, "seconds", "must be 0 or more")?;
        check::point(push, "push")?;
        self.log.sweeps.clear();
        self.log.contacts.clear();
        if seconds == 0.0 {
            return Ok(());
        }

        let seconds = if seconds > MAX_STEP_SECONDS { PAUSE } else { seconds };
        let options = self.options;
        let moves = self.platforms.moves(world, &options, &self.present, seconds);
        let around =
            Surroundings { world, filter: options.filter(), test, radius: options.radius, platforms: &moves.steady };
        if !moves.is_empty() {
            // These moves began with this frame, so the time before it cannot be gone over again.
            self.present.position = around.pushed_by_sudden_moves(&moves, self.present.position, seconds);
            self.commit();
        }
        self.run(&Roll { around, options: &options }, seconds, push);
        if !moves.steady.is_empty() {
            self.commit();
        }
        Ok(())
    }

    /// Takes the whole inner steps that `seconds` more make up, and then the rest of the time on a copy.
    fn run(&mut self, roll: &Roll, seconds: f64, push: DVec3) {
        let mut steps = self.leftover + seconds * STEPS_PER_SECOND;
        loop {
            let is_whole = steps >= 1.0 - CLOCK_ROUNDING;
            let length = if is_whole { 1.0 } else { steps };
            let age = steps / STEPS_PER_SECOND;
            let duration = length / STEPS_PER_SECOND;
            // An inner step that began in an earlier frame feels the push of each frame for its share of the time.
            let earlier_share = if self.leftover > CLOCK_ROUNDING { self.leftover / length } else { 0.0 };
            let mean_push = push + (self.leftover_push - push) * earlier_share;
            if is_whole {
                roll.advance(&mut self.committed, mean_push, age, duration, &mut self.log);
                steps -= 1.0;
                self.leftover = 0.0;
                continue;
            }

            self.present = self.committed;
            if steps > CLOCK_ROUNDING {
                // Among platforms this part of a step is final, so it belongs in the log.
                let log = if roll.around.platforms.is_empty() { &mut MarbleLog::default() } else { &mut self.log };
                roll.advance(&mut self.present, mean_push, age, duration, log);
            }
            self.leftover = steps;
            self.leftover_push = mean_push;
            return;
        }
    }

    /// Makes the present the state that is built on.
    fn commit(&mut self) {
        self.committed = self.present;
        self.leftover = 0.0;
    }
}
