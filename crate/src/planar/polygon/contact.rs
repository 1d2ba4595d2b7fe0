//! Polygon against polygon: which way, and how far, to separate them?
//!
//! For two convex polygons the answer is the shortest push along an edge's normal. For the rest, the shortest push
//! out of one triangle may lead straight into the next. So we try the likely directions, follow each until the whole
//! polygon is clear, and keep the shortest.

use glam::DVec2;

use super::Polygon;
use crate::planar::convex_convex::{Push, mean, middle_of_overlap, pushes, shortest_push};
use crate::planar::{Edge, Location};

/// How many edge normals of each polygon are tried. More finds a shorter way out of a deep tangle, and takes longer.
const NORMALS_TRIED: usize = 24;
/// How many pushes are chained in search of the way out of a corner. A sharp corner takes more than a square one.
const PUSHES_CHAINED: usize = 12;
/// Overlaps below this share of the largest coordinate are rounding. Any smaller, and a march could stall on them.
const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// An overlap between two polygons. Moving the asking one by `normal * depth` leaves them at most touching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact2 {
    /// A point that both cover, in the deepest part of the overlap.
    pub point: DVec2,
    /// A unit vector.
    pub normal: DVec2,
    /// 0 when they only touch.
    pub depth: f64,
}

impl Polygon {
    /// How to move this polygon clear of `other`, or `None` if they do not intersect.
    pub fn contact(&self, other: &Self) -> Option<Contact2> {
        if !self.intersects(other) {
            return None;
        }
        let rounding = self.bounds().union(&other.bounds()).magnitude() * ROUNDING;
        let pair = Pair { mine: self, theirs: other, rounding };
        let deepest = pair.deepest(DVec2::ZERO);
        let are_convex = self.is_convex && other.is_convex;
        let middle =
            if are_convex { None } else { deepest.and_then(|(_, mine, theirs)| middle_of_overlap(mine, theirs)) };
        let point = middle.unwrap_or_else(|| self.shared_point(other, are_convex));

        // Triangles can have corners of their own, which are rounded, so polygons can touch with no pieces near.
        let touch = || Push { normal: other.nearest_side(point).edge.outward(), depth: 0.0 };
        let local = deepest.map_or_else(touch, |(push, ..)| push);
        let settled = are_convex || local.depth <= pair.rounding;
        let Push { normal, depth } = if settled { local } else { pair.shortest_way_out(point) };
        Some(Contact2 { point, normal, depth: depth.max(0.0) })
    }

    /// A point that two intersecting polygons both cover. For convex ones it is the middle of their overlap, whose
    /// corners are where their edges cross and where a corner of one is inside the other.
    fn shared_point(&self, other: &Self, are_convex: bool) -> DVec2 {
        let mut corners = self.crossings(other);
        for (owner, holder) in [(self, other), (other, self)] {
            corners
                .extend(owner.edges().map(|edge| edge.a).filter(|&corner| holder.locate(corner) == Location::Inside));
        }
        let shared = if are_convex { mean(&corners) } else { corners.first().copied() };
        shared.unwrap_or(self.sides[0].edge.a)
    }

    /// The outward normals of the edges nearest to a point, each once.
    fn normals_near(&self, point: DVec2) -> Vec<DVec2> {
        let mut edges: Vec<Edge> = self.edges().collect();
        edges.sort_by(|one, other| one.distance_to(point).total_cmp(&other.distance_to(point)));
        let mut normals = Vec::new();
        for normal in edges.iter().map(Edge::outward) {
            if normals.len() < NORMALS_TRIED && normal != DVec2::ZERO && !normals.contains(&normal) {
                normals.push(normal);
            }
        }
        normals
    }
}

struct Pair<'a> {
    mine: &'a Polygon,
    theirs: &'a Polygon,
    rounding: f64,
}

impl<'a> Pair<'a> {
    /// The two pieces that overlap most when `mine` is moved by `offset`, and the push that separates those two.
    fn deepest(&self, offset: DVec2) -> Option<(Push, &'a [DVec2], &'a [DVec2])> {
        let mut deepest: Option<(Push, &[DVec2], &[DVec2])> = None;
        self.mine.pieces().each_pair(offset, self.theirs.pieces(), |mine, theirs| {
            let push = shortest_push(mine, offset, theirs);
            if deepest.is_none_or(|(best, ..)| push.depth > best.depth) {
                deepest = Some((push, mine, theirs));
            }
        });
        deepest
    }

    fn shortest_way_out(&self, point: DVec2) -> Push {
        let out_of_theirs = self.theirs.normals_near(point).into_iter();
        let out_of_mine = self.mine.normals_near(point).into_iter().map(|normal| -normal);
        let mut best = Push { normal: DVec2::X, depth: f64::MAX };
        for normal in out_of_theirs.chain(out_of_mine).chain(self.out_of_corner()) {
            let depth = self.distance_to_clear(normal, best.depth);
            if depth < best.depth {
                best = Push { normal, depth };
            }
        }
        best
    }

    /// A polygon wedged in a corner leaves along no edge's normal, but along a sum of them.
    fn out_of_corner(&self) -> Option<DVec2> {
        let mut offset = DVec2::ZERO;
        for _ in 0..PUSHES_CHAINED {
            match self.deepest(offset) {
                Some((push, ..)) if push.depth > self.rounding => offset += push.normal * push.depth,
                _ => break,
            }
        }
        offset.try_normalize()
    }

    /// Moves along `direction` past whatever overlaps, again and again, until nothing does or `limit` is reached.
    fn distance_to_clear(&self, direction: DVec2, limit: f64) -> f64 {
        let mut distance = 0.0;
        while distance < limit {
            let offset = direction * distance;
            let mut farther: f64 = 0.0;
            self.mine.pieces().each_pair(offset, self.theirs.pieces(), |mine, theirs| {
                if shortest_push(mine, offset, theirs).depth > self.rounding {
                    let helpful = pushes(mine, offset, theirs).filter(|push| push.normal.dot(direction) > 0.0);
                    let exit = helpful.map(|push| push.depth / push.normal.dot(direction)).reduce(f64::min);
                    farther = farther.max(exit.unwrap_or(0.0));
                }
            });
            if distance + farther == distance {
                break;
            }
            distance += farther;
        }
        distance
    }
}
