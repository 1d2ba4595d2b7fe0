//! Collision in the plane: stateless tests, one file a pair, and the [`Polygon`] that stands on them.
//!
//! The y axis points up and angles run counter-clockwise, in radians.

mod circle_edge;
mod convex_convex;
mod convex_hull;
mod disc;
mod edge;
mod edge_edge;
mod error;
mod point_triangle;
mod point_triangle_trig;
mod polygon;
mod pose;
mod ray_edge;
mod rect;
mod rect_tree;

pub use circle_edge::circle_edge;
pub use disc::Disc;
pub use edge::{Edge, turn};
pub(crate) use edge_edge::lie_along_each_other;
pub use edge_edge::{Meeting, crossing_point, edge_edge};
pub use error::{EdgeName, PlanarError};
pub use point_triangle::{EdgeSigns, Weights, edge_signs, weights};
pub use point_triangle_trig::{BaseAngles, TrigAnswer, TrigTriangle};
pub use polygon::{Contact2, Hit2, Polygon};
pub use pose::Pose2;
pub use ray_edge::{Ray2, ray_edge};
pub use rect::Rect;
pub(crate) use rect_tree::{RectTree, sort_by_place};

/// The largest coordinate accepted. The exact tests multiply coordinates, and beyond this the products could overflow.
pub const MAX_COORDINATE: f64 = 1e100;

/// Where a point lies, relative to a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// Clear of the shape, or in one of its holes.
    Outside,
    /// Exactly on an edge or a corner.
    Boundary,
    /// In the shape, and not on its boundary.
    Inside,
}

/// Whether both coordinates are numbers within [`MAX_COORDINATE`].
pub(crate) fn in_range(point: glam::DVec2) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// Orders points from left to right, and then from bottom to top. Zero and minus zero are equal.
pub(crate) fn by_x_then_y(first: &glam::DVec2, second: &glam::DVec2) -> core::cmp::Ordering {
    first.to_array().partial_cmp(&second.to_array()).unwrap_or(core::cmp::Ordering::Equal)
}
