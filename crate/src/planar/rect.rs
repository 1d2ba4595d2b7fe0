//! Bounding boxes in the plane.

use glam::DVec2;

/// An axis-aligned rectangle that includes its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The lower left corner.
    pub min: DVec2,
    /// The upper right corner.
    pub max: DVec2,
}

impl Rect {
    /// Holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The smallest rectangle that holds all the points.
    pub fn around(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |rect, &point| rect.union(&Self { min: point, max: point }))
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side.
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same rectangle, moved.
    pub fn shifted(&self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The middle.
    pub fn center(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(&self, point: DVec2) -> bool {
        self.min.x <= point.x && point.x <= self.max.x && self.min.y <= point.y && point.y <= self.max.y
    }

    /// Two rectangles overlap unless there is a gap between them in x or in y.
    pub fn overlaps(&self, other: &Self) -> bool {
        let overlap_in_x = self.min.x <= other.max.x && other.min.x <= self.max.x;
        let overlap_in_y = self.min.y <= other.max.y && other.min.y <= self.max.y;
        overlap_in_x && overlap_in_y
    }

    /// How far the point is from the rectangle: 0 inside it.
    pub fn distance_to(&self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length()
    }

    /// The size of the largest coordinate, which is what rounding errors grow with.
    pub(crate) fn magnitude(&self) -> f64 {
        self.min.abs().max(self.max.abs()).max_element()
    }
}
