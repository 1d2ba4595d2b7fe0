//! Point in polygon, by winding number.
//!
//! Look to the right from the point. Each edge that crosses the line of sight upward counts +1, and each that
//! crosses downward counts −1. The total is 1 inside and 0 outside.

use core::ops::Range;

use glam::DVec2;

use super::Polygon;
use crate::planar::{Edge, Location};

pub(super) struct Winding {
    /// For a point on the boundary, this is the number of a point a hair to its right and a far finer hair up.
    pub number: i32,
    pub on_boundary: bool,
}

impl Polygon {
    /// Where the point lies. The answer is exact: there is no tolerance. NaN is outside.
    pub fn locate(&self, point: DVec2) -> Location {
        match self.winding(point) {
            Winding { on_boundary: true, .. } => Location::Boundary,
            Winding { number: 0, .. } => Location::Outside,
            _ => Location::Inside,
        }
    }

    /// Only the runs of edges that come close to the point are opened, so the cost grows with the tree's depth.
    pub(super) fn winding(&self, point: DVec2) -> Winding {
        let mut winding = Winding { number: 0, on_boundary: false };
        let is_clear = self.runs_clear_of(point);
        self.tree.traverse(|rect, run| {
            if !rect.contains(point) {
                if point.x < rect.min.x {
                    winding.number += self.rise(run, point.y);
                }
                return false;
            }
            if run.len() > 1 && !is_clear(&run) {
                return true;
            }
            // This is one edge, or a chain that could be pulled straight without passing over the point.
            let straight = Edge { a: self.sides[run.start].edge.a, b: self.sides[run.end - 1].edge.b };
            let side = straight.side(point);
            winding.on_boundary |= side == 0.0 && run.len() == 1 && self.sides[run.start].is_wall;

            // An edge that goes up is to the right of the points on its left; one that goes down, the reverse.
            let rise = self.rise(run, point.y);
            if side * f64::from(rise) > 0.0 {
                winding.number += rise;
            }
            false
        });
        winding
    }

    /// How often a run of edges crosses the height `y` upward, less how often downward.
    ///
    /// However much a chain wanders, that depends only on its two ends. A run over several rings is the end of one
    /// ring, some whole rings, which count for nothing, and the start of another.
    fn rise(&self, run: Range<usize>, y: f64) -> i32 {
        let above = |corner: DVec2| i32::from(corner.y > y);
        let first = &self.sides[run.start];
        let last = &self.sides[run.end - 1];
        let between_rings = above(self.sides[first.ring_start].edge.a) - above(self.sides[last.ring_start].edge.a);
        above(last.edge.b) - above(first.edge.a) + between_rings
    }
}
