//! Finds the edges that have no material beside them, and so are not walls.
//!
//! They arise where two holes share an edge, where a hole runs along the outer ring, and on a spike with no width.
//! They stay in their rings, where each cancels its twin in the winding number, but nothing can hit them.

use glam::DVec2;

use super::{Polygon, Side};
use crate::planar::{Edge, by_x_then_y};

impl Polygon {
    /// The sides, with those that lie along another cut at every corner that touches them, and the pieces that are
    /// not walls marked. `overlaps` lists the pairs of sides that lie along each other.
    pub(super) fn sides_cut_at(&self, overlaps: &[[usize; 2]]) -> Vec<Side> {
        let mut is_overlapped = vec![false; self.sides.len()];
        for &side in overlaps.as_flattened() {
            is_overlapped[side] = true;
        }

        let mut sides = Vec::with_capacity(self.sides.len());
        let mut ring_start = 0;
        for (number, side) in self.sides.iter().enumerate() {
            if number == side.ring_start {
                ring_start = sides.len();
            }
            if !is_overlapped[number] {
                sides.push(Side { ring_start, ..*side });
                continue;
            }
            for ends in self.corners_on(&side.edge).windows(2) {
                let edge = Edge { a: ends[0], b: ends[1] };
                let is_wall = self.winding_left_of(&edge) != 0;
                sides.push(Side { local: edge, edge, name: side.name, ring_start, is_wall });
            }
        }
        sides
    }

    /// The corners that lie on one of the polygon's edges, from its start to its end.
    fn corners_on(&self, edge: &Edge) -> Vec<DVec2> {
        let mut corners = Vec::new();
        self.tree.each_near(&edge.bounds(), |side| corners.push(self.sides[side].edge.a));
        corners.retain(|&corner| edge.holds(corner));
        // Points in line are in order of x and then y, one way or the other.
        corners.sort_by(by_x_then_y);
        corners.dedup();
        if corners[0] != edge.a {
            corners.reverse();
        }
        corners
    }
}

/// One wall from each part of the polygon. Edges that are not walls can leave it in several parts.
pub(super) fn one_wall_of_each_component(sides: &[Side]) -> Vec<usize> {
    if sides.iter().all(|side| side.is_wall) {
        return vec![0];
    }
    let starts_a_chain = |number: usize| number == sides[number].ring_start || !sides[number - 1].is_wall;
    (0..sides.len()).filter(|&number| sides[number].is_wall && starts_a_chain(number)).collect()
}
