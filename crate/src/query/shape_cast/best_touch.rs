//! The best touch so far of a shape cast on a surface, and what it tells about the parts that are still to test.

use glam::DVec3;

use crate::math::{Triangle, max};
use crate::query::RawHit;
use crate::shape::Part;

/// A touch, and the plane that the moving shape stays in front of until then.
pub(super) struct BestTouch {
    pub raw: RawHit,
    pub depth: f64,
    pub normal: DVec3,
    /// A part that is all below this height along `normal` is out of reach.
    pub clear: f64,
    /// One that is all below this can at best tie.
    pub tied: f64,
}

/// Whether a part that is still to be tested could beat the best touch.
#[derive(PartialEq)]
pub(super) enum Prospect {
    MayBeSooner,
    MayTie,
    Loses,
}

impl BestTouch {
    #[inline(always)]
    pub fn prospect_of(&self, part: &Part) -> Prospect {
        let Triangle { a, b, c } = part.triangle;
        let height = max(max(a.dot(self.normal), b.dot(self.normal)), c.dot(self.normal));
        if height >= self.tied {
            Prospect::MayBeSooner
        } else if height >= self.clear && part.number < self.raw.number {
            Prospect::MayTie
        } else {
            Prospect::Loses
        }
    }

    /// Whether another touch beats this one. Of the parts that the shape starts in, the deepest counts. Distances
    /// within `tie` are equal. A sharp edge is in front of one of its triangles and behind the other,
    /// and the front is reported.
    pub fn loses_to(&self, raw: &RawHit, depth: f64, tie: f64) -> bool {
        let is_tie = (raw.distance - self.raw.distance).abs() <= tie;
        let rank =
            |raw: &RawHit, depth: f64| (-depth, if is_tie { 0.0 } else { raw.distance }, !raw.front_face, raw.number);
        rank(raw, depth) < rank(&self.raw, self.depth)
    }
}
