//! Moves a body through a world: it is freed from what it is in, and slides along what is in its way.

mod depenetrate;
mod mover;
mod plane_solver;
mod slide;

pub(crate) use plane_solver::{HalfSpace, nearest_allowed};
pub use slide::Slide;
