//! Faces, edges and corners.

use glam::DVec3;

use crate::geometry::point_triangle;
use crate::math::Triangle;
use crate::math::tolerance::FEATURE;

/// The part of a shape that a point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// A face, or a round surface.
    Surface,
    /// An edge. On a triangle, the one across from this corner.
    Edge(Option<u8>),
    /// A corner. On a triangle, this one.
    Corner(Option<u8>),
}

impl Feature {
    /// Where this many faces meet.
    pub(super) fn among_faces(count: u32) -> Self {
        match count {
            0 | 1 => Self::Surface,
            2 => Self::Edge(None),
            3.. => Self::Corner(None),
        }
    }

    pub(super) fn on_box(half_extents: DVec3, point: DVec3, tolerance: f64) -> Self {
        let is_on_face = (half_extents - point.abs()).cmple(DVec3::splat(tolerance));
        Self::among_faces(is_on_face.bitmask().count_ones())
    }

    pub(super) fn on_triangle(triangle: &Triangle, point: DVec3) -> Self {
        let weights = point_triangle(point, triangle).weights;
        match weights.cmple(DVec3::splat(FEATURE)).bitmask().count_ones() {
            0 => Self::Surface,
            1 => Self::Edge(Some(weights.min_position() as u8)),
            2.. => Self::Corner(Some(weights.max_position() as u8)),
        }
    }
}
