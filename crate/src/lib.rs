//! Watertight picking and collision queries that can say why they missed.
//!
//! ```
//! use hitlab::{Body, DVec3, Options, Ray, Shape, World};
//!
//! let mut world = World::new();
//! let ball = world.add(Body::new(Shape::Sphere { radius: 1.0 }).at(DVec3::new(0.0, 0.0, 5.0)))?;
//!
//! let ray = Ray::new(DVec3::ZERO, DVec3::Z)?;
//! let hit = world.raycast(&ray, &Options::default())?.expect("the ball is straight ahead");
//! assert_eq!((hit.body, hit.distance), (ball, 4.0));
//! # Ok::<(), hitlab::Error>(())
//! ```
//!
//! Space is right-handed with y up, front faces are counter-clockwise, and angles are in radians. Bad input gives an
//! [`Error`] and changes nothing. The same input gives the same bits on every platform.

// The basic figure's build leaves out the callers of some functions, and has a constant for `Silent`.
#![cfg_attr(all(feature = "wasm-figure", not(feature = "wasm-world")), allow(dead_code, const_item_mutation))]

mod error;
pub mod math;
pub mod trace;

mod bvh;
mod character;
mod explain;
mod games;
pub mod geometry;
#[cfg(not(any(feature = "wasm-figure", feature = "wasm-extras")))]
pub mod inspect;
mod picking;
pub mod planar;
mod query;
mod region;
mod shape;
pub mod textbook;
mod world;

/// Things that move, and are stopped by what they meet.
pub mod motion {
    pub use crate::character::*;
    pub use crate::games::*;
}

#[cfg(any(feature = "wasm-figure", feature = "wasm-extras"))]
mod wasm;

pub use character::*;
pub use error::{Error, Result};
pub use explain::*;
pub use games::{Carry, Fall, GravityGun, Marble, MarbleOptions, MarbleState, Walker};
pub use glam::{self, DMat4, DQuat, DVec2, DVec3};
pub use math::{Aabb, Ray, Triangle};
pub use picking::*;
pub use query::*;
pub use region::*;
pub use shape::*;
pub use world::*;

/// Whether this is the basic figure's WebAssembly, which does without some fast paths to keep its download small.
pub(crate) const IS_FIGURE: bool = cfg!(all(feature = "wasm-figure", not(feature = "wasm-world")));

/// Leaves the code after it out of the basic figure's WebAssembly, and does nothing in any other build. It is for what
/// only the later shapes need: a figure loads the whole module before it adds one of those.
#[inline(always)]
#[allow(dead_code, reason = "it is there for any shape that needs it")]
pub(crate) fn not_in_figure() {
    if IS_FIGURE {
        unreachable!("a basic figure has no such shape");
    }
}
