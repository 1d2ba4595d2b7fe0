//! Refuses rings that cross, and accepts rings that only touch.
//!
//! Edges that pass through each other are easy to find. Rings can also cross *at* a corner, where every pair of edges
//! merely touches. What gives that away is the winding number, which must be 0 or 1 everywhere.

use core::cmp::Ordering;

use glam::DVec2;

use super::Polygon;
use crate::planar::{Edge, EdgeName, Meeting, PlanarError, crossing_point, edge_edge, lie_along_each_other, turn};

/// The part of an edge that lies to one side of a point on it.
pub(super) struct Spoke {
    pub tip: DVec2,
    /// Whether the edge runs away from the point. If so, the inside is counter-clockwise of the spoke.
    pub leaves: bool,
    pub side: usize,
}

impl Spoke {
    /// How the winding number changes on crossing the spoke counter-clockwise.
    fn winding_step(&self) -> i32 {
        if self.leaves { 1 } else { -1 }
    }
}

impl Polygon {
    /// Returns the pairs of sides that lie along each other.
    pub(super) fn validate(&self) -> Result<Vec<[usize; 2]>, PlanarError> {
        let overlaps = self.refuse_crossing_edges()?;
        let mut stray_hole = None;
        for (number, side) in self.sides.iter().enumerate() {
            // Winding numbers can only change along a ring where something else touches it.
            let at = side.edge.a;
            let spokes = self.spokes(at);
            let worth_checking = spokes.len() > 2 || number == side.ring_start;
            if !worth_checking || self.winds_once_around(at, &spokes) {
                continue;
            }
            if spokes.len() > 2 {
                let names = || spokes.iter().map(|spoke| self.sides[spoke.side].name);
                return Err(crossing(names().fold(side.name, Ord::min), names().fold(side.name, Ord::max), at));
            }
            // The outer ring can look wrong here only because of a fault that shows somewhere else.
            if side.name.ring > 0 {
                stray_hole.get_or_insert(PlanarError::StrayHole { ring: side.name.ring, at });
            }
        }
        match stray_hole {
            Some(error) => Err(error),
            None if self.area > 0.0 => Ok(overlaps),
            None => Err(PlanarError::NoArea),
        }
    }

    fn refuse_crossing_edges(&self) -> Result<Vec<[usize; 2]>, PlanarError> {
        let mut overlaps = Vec::new();
        for (number, side) in self.sides.iter().enumerate() {
            let bounds = side.edge.bounds();
            let mut crossed = None;
            self.tree.traverse(|rect, run| {
                let near = run.end > number + 1
                    && rect.overlaps(&bounds)
                    && !self.strips.keep_clear(&run, &[side.local.a, side.local.b], 0.0);
                if near && run.len() == 1 {
                    let other = &self.sides[run.start];
                    match edge_edge(&side.edge, &other.edge) {
                        Meeting::Cross => crossed = Some(other),
                        Meeting::Touch(_) if lie_along_each_other(&side.edge, &other.edge) => {
                            overlaps.push([number, run.start]);
                        }
                        Meeting::Touch(_) | Meeting::Apart => {}
                    }
                }
                near
            });
            if let Some(other) = crossed {
                return Err(crossing(side.name, other.name, crossing_point(&side.edge, &other.edge)));
            }
        }
        Ok(overlaps)
    }

    /// The spokes at a point, counter-clockwise, starting just above the +x direction.
    pub(super) fn spokes(&self, point: DVec2) -> Vec<Spoke> {
        let mut spokes = Vec::new();
        let is_clear = self.runs_clear_of(point);
        self.tree.traverse(|rect, run| {
            let side = run.start;
            let edge = self.sides[side].edge;
            if run.len() == 1 && edge.holds(point) {
                let both = [Spoke { tip: edge.a, leaves: false, side }, Spoke { tip: edge.b, leaves: true, side }];
                for spoke in both.into_iter().filter(|spoke| spoke.tip != point) {
                    let place = spokes.partition_point(|other: &Spoke| by_angle(point, other.tip, spoke.tip).is_le());
                    spokes.insert(place, spoke);
                }
            }
            rect.contains(point) && !is_clear(&run)
        });
        spokes
    }

    /// The winding number just to the left of a piece of an edge.
    pub(super) fn winding_left_of(&self, piece: &Edge) -> i32 {
        let spokes = self.spokes(piece.a);
        let passed = spokes.iter().take_while(|spoke| by_angle(piece.a, spoke.tip, piece.b).is_le());
        self.winding(piece.a).number + passed.map(Spoke::winding_step).sum::<i32>()
    }

    /// Walks a tiny circle round the point, and checks the winding number between each spoke and the next.
    fn winds_once_around(&self, point: DVec2, spokes: &[Spoke]) -> bool {
        let mut winding = self.winding(point).number;
        spokes.chunk_by(|a, b| by_angle(point, a.tip, b.tip).is_eq()).all(|in_line| {
            winding += in_line.iter().map(Spoke::winding_step).sum::<i32>();
            winding == 0 || winding == 1
        })
    }
}

fn crossing(one: EdgeName, other: EdgeName, at: DVec2) -> PlanarError {
    PlanarError::Crossing { edges: [one.min(other), one.max(other)], at }
}

/// Orders two points by their angle as seen from `center`, in (0°, 360°], without computing an angle.
pub(super) fn by_angle(center: DVec2, a: DVec2, b: DVec2) -> Ordering {
    let past_half_turn = |point: DVec2| point.y < center.y || (point.y == center.y && point.x > center.x);
    let within_half = turn(center, b, a).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
    past_half_turn(a).cmp(&past_half_turn(b)).then(within_half)
}
