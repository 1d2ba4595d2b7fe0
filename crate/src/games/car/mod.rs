//! A top-down car, and the [`Arena`] that it drives in. Lengths are metres, times seconds, angles radians.

mod arena;
mod collide;
mod drive;
mod entity;
mod road;
mod sense;
mod touch;

pub use arena::{Arena, CAR, EntityId, MAX_DISTANCE, STEP_SECONDS};
pub use drive::{Car, Controls, MAX_TOP_SPEED};
pub use entity::Role;
pub use sense::Sighting;
pub use touch::Event;
