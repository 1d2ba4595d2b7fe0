//! The questions that a world answers, a file or a folder for each.

mod cast;
mod contacts;
mod point;
mod ray_batch;
mod world_parts;

pub(crate) use cast::{Best, Strike, SurfaceCast};
pub use cast::{Cast, Hit, Options, Want};
pub use contacts::{Contact, MAX_MESH_CONTACTS};
pub(crate) use contacts::{Touch, without_seams};
pub use point::ClosestPoint;
pub use ray_batch::BatchHit;
pub(crate) use world_parts::Piece;
