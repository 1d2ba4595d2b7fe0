//! The rules of the games and toys: a marble, a car, a gravity gun and a walker.

pub mod car;
mod carry;
mod fall;
mod gravity_gun;
pub(crate) mod marble;
mod walker;

pub use carry::Carry;
pub use fall::Fall;
pub use gravity_gun::GravityGun;
pub use marble::{Marble, MarbleContact, MarbleLog, MarbleOptions, MarbleState, MarbleSweep, STEPS_PER_SECOND};
pub use walker::Walker;
