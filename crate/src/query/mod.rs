//! The questions that a world answers, a file or a folder for each.

mod cast;
mod contacts;
mod distance;
mod overlap;
mod point;
mod probe;
mod ray_batch;
mod sensors;
mod shape_cast;
mod world_parts;

pub use cast::{Cast, Hit, Options, Want};
pub(crate) use cast::{ClosestHit, RawHit, SurfaceCast};
pub(crate) use contacts::{BACK_COST, Overlap, gap_along, surface_overlaps};
pub use contacts::{Contact, MAX_CONVEX_CONTACTS, MAX_MESH_CONTACTS};
pub use distance::Distance;
pub(crate) use overlap::{ConvexVolume, Volume, each_part_near, touches_any_part};
pub use point::ClosestPoint;
pub use probe::Probe;
pub use ray_batch::BatchHit;
pub use sensors::SensorEvents;
pub use shape_cast::CastShape;
pub(crate) use shape_cast::ShapeCast;
pub(crate) use world_parts::WorldPart;
