//! A second bound on each run of edges: the strip, along the run's longest edge, that holds all of it.
//!
//! A box round a long slanted edge is nearly all empty, so among a star's spikes thousands of boxes hold any one
//! point. Their strips do not.

use core::ops::Range;

use glam::DVec2;

use super::Side;
use crate::planar::Rect;

/// Shorter runs get no strip: opening one costs no more than testing it.
const MIN_RUN: usize = 8;
/// The share of the largest coordinate by which a strip is widened, to cover all the rounding on the way to it.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// The points whose distance along `across` is from `low` to `high`, before the pose.
#[derive(Clone, Copy, Debug)]
struct Strip {
    across: DVec2,
    low: f64,
    high: f64,
}

/// The tree halves each run at a different edge, so that edge's number names the run.
#[derive(Clone, Debug)]
pub(super) struct Strips {
    by_middle: Vec<Option<Strip>>,
    /// The size of the largest coordinate, before the pose.
    magnitude: f64,
}

fn middle_of(run: &Range<usize>) -> usize {
    run.start + run.len() / 2
}

impl Strips {
    pub fn new(sides: &[Side]) -> Self {
        let magnitude = sides.iter().fold(Rect::EMPTY, |all, side| all.union(&side.local.bounds())).magnitude();
        let mut strips = Self { by_middle: vec![None; sides.len()], magnitude };
        strips.fit(sides, 0..sides.len());
        strips
    }

    fn fit(&mut self, sides: &[Side], run: Range<usize>) {
        if run.len() < MIN_RUN {
            return;
        }
        let middle = middle_of(&run);
        let chain = &sides[run.clone()];
        if chain[0].ring_start == chain[chain.len() - 1].ring_start {
            let length = |side: &Side| side.local.a.distance_squared(side.local.b);
            let longest =
                chain.iter().fold(&chain[0], |best, side| if length(side) > length(best) { side } else { best });
            let across = longest.local.outward();
            let start = chain[0].local.a.dot(across);
            let ends = chain.iter().map(|side| side.local.b.dot(across));
            let (low, high) = ends.fold((start, start), |(low, high), end| (low.min(end), high.max(end)));
            self.by_middle[middle] = Some(Strip { across, low, high });
        }
        self.fit(sides, run.start..middle);
        self.fit(sides, middle..run.end);
    }

    /// Whether the run is part of one ring, and wholly to one side of these points, which are given before the pose.
    /// `moved` is how far the pose moves the polygon, which adds to the rounding.
    #[inline]
    pub fn keep_clear(&self, run: &Range<usize>, points: &[DVec2], moved: f64) -> bool {
        if run.len() < MIN_RUN {
            return false;
        }
        self.by_middle[middle_of(run)].is_some_and(|Strip { across, low, high }| {
            let margin = (self.magnitude + moved) * ROUNDING;
            points.iter().all(|point| point.dot(across) < low - margin)
                || points.iter().all(|point| point.dot(across) > high + margin)
        })
    }
}
