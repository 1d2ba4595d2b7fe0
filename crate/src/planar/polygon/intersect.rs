//! Polygon against polygon: do they share any point?

use glam::DVec2;

use super::Polygon;
use crate::planar::{Edge, Location, Meeting, by_x_then_y, crossing_point, edge_edge, edge_signs};

impl Polygon {
    /// Whether the two share a point: their edges cross or touch, or one lies within the other. Exact.
    pub fn intersects(&self, other: &Self) -> bool {
        if !self.bounds().overlaps(&other.bounds()) {
            return false;
        }
        let mut edges_meet = false;
        self.each_near_pair(other, |mine, theirs| {
            edges_meet = edge_edge(mine, theirs) != Meeting::Apart;
            !edges_meet
        });
        // If no edges meet, each part is wholly in or wholly out of the other polygon, so one corner of it tells.
        // A corner in a hole is outside, which is why a thing in a hole is clear.
        edges_meet || self.holds_a_corner_of(other) || other.holds_a_corner_of(self)
    }

    fn holds_a_corner_of(&self, other: &Self) -> bool {
        other.components.iter().any(|&wall| self.locate(other.sides[wall].edge.a) != Location::Outside)
    }

    /// The points where the two boundaries cross or touch, from left to right.
    pub fn crossings(&self, other: &Self) -> Vec<DVec2> {
        let mut points = Vec::new();
        self.each_near_pair(other, |mine, theirs| {
            match edge_edge(mine, theirs) {
                Meeting::Cross => points.push(crossing_point(mine, theirs)),
                Meeting::Touch(point) => points.push(point),
                Meeting::Apart => {}
            }
            true
        });
        points.sort_by(by_x_then_y);
        points.dedup();
        points
    }

    /// The first of [`Self::triangles`] that holds the point.
    ///
    /// Asking this of each corner of another polygon is the usual first try at a collision test. It misses two bars
    /// that cross, since neither has a corner in the other.
    pub fn triangle_at(&self, point: DVec2) -> Option<usize> {
        self.triangles().position(|triangle| edge_signs(triangle, point).location != Location::Outside)
    }

    /// Shows `carry_on` each pair of walls whose boxes overlap, until it returns false.
    fn each_near_pair(&self, other: &Self, mut carry_on: impl FnMut(&Edge, &Edge) -> bool) {
        let mut going = true;
        self.tree.each_near(&other.bounds(), |mine| {
            let mine = &self.sides[mine];
            if going && mine.is_wall {
                other.tree.each_near(&mine.edge.bounds(), |theirs| {
                    let theirs = &other.sides[theirs];
                    going = going && (!theirs.is_wall || carry_on(&mine.edge, &theirs.edge));
                });
            }
        });
    }
}
