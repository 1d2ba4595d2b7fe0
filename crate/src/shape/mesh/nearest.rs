//! Finds the triangles of a mesh that are near a point.

use glam::{DVec3, Vec4};

use super::cull::Corners;
use super::visited::Visited;
use super::{Part, ScaledMesh};
use crate::bvh::{
    Child, F32_ROUNDING, Limit, MIN_LENGTH, PointQuery, TreeQuery, Vectors, WAVE, lanes_of, roots, rounded,
    traverse_in_waves,
};
use crate::math::{ArrayVec, magnitude, min};
use crate::trace::Silent;

/// The tests of candidates are put off for as long as the rough bounds give the least distance to within this fraction.
///
/// Too small, and triangles are tested that a later find rules out. Too large, and the search goes too far afield.
const TOLERABLE_ERROR: f32 = 0.1;

impl ScaledMesh<'_> {
    /// The parts that may be within `distance` of a point. With `only_nearest`, those that may be the nearest of all.
    pub(super) fn search_near(
        &self,
        point: DVec3,
        distance: f64,
        only_nearest: bool,
        visit: &mut dyn FnMut(&Part) -> Limit,
    ) {
        let mut search = Search {
            mesh: self,
            point: Vectors::splat(rounded(point)),
            scale: Vectors::splat(rounded(self.scale)),
            size: Vec4::splat(magnitude(point) as f32),
            distance,
            candidates: ArrayVec::new(),
            visited: self.mesh.visited(),
        };
        let query = PointQuery::new(point, self.scale);
        traverse_in_waves(self.mesh.tree(), &query, query.limit(distance), &mut Silent, &mut |_, leaves| {
            let (least, most) = search.cull(leaves);
            if only_nearest {
                search.distance = min(search.distance, most.into());
            }
            if !only_nearest
                || search.candidates.len() > WAVE
                || least < (1.0 - TOLERABLE_ERROR) * search.distance as f32
            {
                search.test_candidates(visit);
            }
            query.limit(search.distance)
        });
        search.test_candidates(visit);
    }
}

/// A leaf that the rough bounds did not rule out.
#[derive(Clone, Copy)]
struct Candidate {
    gaps: Vec4,
    index: usize,
}

struct Search<'a> {
    mesh: &'a ScaledMesh<'a>,
    point: Vectors,
    scale: Vectors,
    size: Vec4,
    distance: f64,
    candidates: ArrayVec<Candidate, { 2 * WAVE }>,
    visited: Visited<'a>,
}

impl Search<'_> {
    /// Keeps the leaves that may hold the nearest, and returns a lower and an upper bound on its distance.
    #[inline(always)]
    fn cull(&mut self, leaves: &[Child]) -> (f32, f32) {
        let mut least = Vec4::INFINITY;
        let mut most = Vec4::INFINITY;
        let error_bound = self.size * F32_ROUNDING + MIN_LENGTH;
        let limit = Vec4::splat(self.distance as f32);
        for index in leaves.iter().map(|child| child.index()) {
            if self.visited.is_repeat(index) {
                continue;
            }
            let [a, b, c] = self.mesh.mesh.leaves[index].corners();
            let offset = |corner: Vectors| corner * self.scale - self.point;
            let (least_squared, most_squared) = squared_distances([offset(a), offset(b), offset(c)]);
            let gaps = roots(least_squared.max(Vec4::ZERO)) - error_bound;
            least = least.min(gaps);
            most = most.min(most_squared);
            self.candidates.push_if(Candidate { gaps, index }, !gaps.cmpgt(limit).all());
        }
        (least.min_element(), (roots(most) * (1.0 + F32_ROUNDING) + error_bound).min_element())
    }

    /// Visits what tight planes leave of the candidates, the likeliest first, since each may rule out the rest.
    #[inline(never)]
    fn test_candidates(&mut self, visit: &mut dyn FnMut(&Part) -> Limit) {
        // The bits of a gap that is not negative sort as it does, and integers are compared without a branch.
        let key =
            |place: usize| i64::from(self.candidates[place].gaps.min_element().to_bits() as i32) << 32 | place as i64;
        let Some(likeliest) = (0..self.candidates.len()).map(key).reduce(i64::min) else { return };
        self.candidates.swap(0, likeliest as u32 as usize);
        for place in 0..self.candidates.len() {
            let Candidate { gaps, index } = self.candidates[place];
            if self.within_reach(gaps) == 0 {
                continue;
            }
            let gaps = gaps.max(self.corners(index).tight_planes().gap);
            let mut lanes = self.mesh.mesh.leaves[index].used() & self.within_reach(gaps);
            let nearest = gaps.cmple(Vec4::splat(gaps.min_element())).bitmask();
            while let Some(lane) = lanes_of(if lanes & nearest != 0 { lanes & nearest } else { lanes }).next() {
                self.distance = min(self.distance, visit(&self.mesh.part(index, lane)).distance());
                lanes &= !(1 << lane) & self.within_reach(gaps);
            }
        }
        self.candidates.clear();
    }

    #[inline(always)]
    fn corners(&self, index: usize) -> Corners {
        Corners::new(&self.mesh.mesh.leaves[index], self.scale, self.point, self.size)
    }

    #[inline(always)]
    fn within_reach(&self, gaps: Vec4) -> u32 {
        gaps.cmpgt(Vec4::splat(self.distance as f32)).bitmask() ^ 0b1111
    }
}

/// The least and the most that the square of each triangle's distance from the origin can be. They are close when the
/// triangle is small beside its distance.
///
/// The square for any of its points is a weighted mean of the corners' dot products, in which the corners' own squares
/// have at least a third of the weight.
#[inline(always)]
fn squared_distances([a, b, c]: [Vectors; 3]) -> (Vec4, Vec4) {
    let to_a = a.dot(a);
    let to_b = b.dot(b);
    let to_c = c.dot(c);
    let to_nearest = to_a.min(to_b).min(to_c);
    let least_product = a.dot(b).min(b.dot(c)).min(c.dot(a).min(to_nearest));
    let rounding = to_a.max(to_b).max(to_c) * F32_ROUNDING;
    ((to_nearest + least_product + least_product) * (1.0 / 3.0) - rounding, to_nearest)
}
