//! Moves a body through a world: it is freed from what it is in, and slides along what is in its way. A character
//! also stands on slopes, climbs steps and rides platforms.

mod controller;
mod depenetrate;
mod gathered;
mod ground;
mod log;
#[cfg(feature = "wasm-world")]
mod memory;
mod move_and_slide;
mod move_step;
mod mover;
mod obstacle;
mod plane_solver;
mod platforms;
mod slide;
mod stairs;
mod steering;
mod sweep_bounds;
mod walk;
mod way_out;

pub(crate) use controller::PlannedMove;
pub use controller::{Character, CharacterMove, CharacterOptions};
pub use ground::Ground;
pub(crate) use log::MoveLog;
pub use move_and_slide::Slide;
pub use move_step::{MAX_MOVE_STEPS, MoveExplanation, MovePhase, MoveStep, MoveStepKind};
pub(crate) use mover::{Bodies, Mover};
pub(crate) use plane_solver::{HalfSpace, nearest_allowed};
