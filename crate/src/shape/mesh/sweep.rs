//! Finds the triangles of a mesh that a moving shape may touch. The caller tests them, in f64.
//!
//! f32 can tell very nearly where a sphere, a capsule or a box will touch. So the traversal need not wait for the
//! caller: it takes the soonest of those touches as its limit, and only what is left at the end is tested. That limit
//! is a guess, since the caller may let the triangle by. If the caller's own limit does not bear it out, the search
//! runs again without guessing.

use std::cell::Cell;

use glam::{DVec3, Vec4};

use super::cull::{BoundingPlanes, Corners};
use super::search::describe;
use super::{Leaf, Part, ScaledMesh};
use crate::bvh::{
    BoxSweepQuery, CapsuleSweep, Child, F32_ROUNDING, Limit, SphereSweep, Touches, TreeQuery, Vectors, rounded,
    traverse_in_waves,
};
use crate::math::tolerance::PARALLEL;
use crate::math::{ArrayVec, Ray, Span, magnitude};
use crate::shape::parts::SweptBox;
use crate::trace::{Observer, site};

/// A touch is guessed to be within this many error bounds of the soonest that it can be. A glancing one is later.
///
/// Too small, and many searches run twice. Too large, and triangles that cannot win are kept.
const GUESS_MARGIN: f32 = 48.0;

/// How many leaves can wait for their test.
const MAX_CANDIDATES: usize = 32;

impl ScaledMesh<'_> {
    /// The parts that a moving sphere may touch. With `only_first`, those that it may touch first, some perhaps twice.
    #[inline(never)]
    pub(crate) fn search_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        only_first: bool,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let Some(query) = self.space().sweep(ray, range, radius, observer) else { return };
        let from_start = Ray { origin: ray.at(query.start), direction: ray.direction };
        let sphere = SphereSweep::new(&from_start, radius, self.scale);
        let cull = |leaf: &Leaf, _limit: f32| {
            let mut touches = sphere.touches(leaf.corners());
            if touches.soonest.cmple(Vec4::ZERO).any() {
                touches.soonest = touches.soonest.max(self.soonest_from_start(leaf, &from_start, radius));
                touches.likely = touches.soonest;
            }
            touches
        };
        self.search_along(&query, range.exit, only_first, observer, cull, visit);
    }

    /// The same for a moving box.
    #[inline(never)]
    pub(super) fn search_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let Some(query) = self.space().box_sweep(swept, range, observer) else { return };
        let DVec3 { x, y: half_height, z } = swept.half_extents;
        if !swept.is_the_shape || x + z > PARALLEL * swept.radius {
            let cull = |leaf: &Leaf, limit: f32| query.touches(leaf.corners(), limit);
            return self.search_along(&query, range.exit, swept.is_the_shape, observer, cull, visit);
        }

        // A box with no width is a capsule, which has a quicker test. That cannot tell what lies behind the start, so a
        // search that meets such a triangle goes on with the box's test.
        let from_start = Ray { origin: swept.ray.at(query.start()), direction: swept.ray.direction };
        let capsule = CapsuleSweep::new(&from_start, swept.axes.y_axis, half_height, swept.radius + x + z, self.scale);
        let is_clear_at_start = Cell::new(true);
        let cull = |leaf: &Leaf, limit: f32| {
            if is_clear_at_start.get() {
                let touches = capsule.touches(leaf.corners());
                if touches.soonest.cmpgt(Vec4::ZERO).all() {
                    return touches;
                }
                is_clear_at_start.set(false);
            }
            touches_of_box(&query, leaf, limit)
        };
        self.search_along(&query, range.exit, true, observer, cull, visit);
    }

    /// How far a sphere must go to reach the plane between it and each triangle. That rules out those that its line
    /// meets only behind the start.
    #[inline(never)]
    fn soonest_from_start(&self, leaf: &Leaf, ray: &Ray, radius: f64) -> Vec4 {
        let splat = |vector| Vectors::splat(rounded(vector));
        let size = Vec4::splat((magnitude(ray.origin) + radius) as f32);
        let BoundingPlanes { toward, gap } =
            Corners::new(leaf, splat(self.scale), splat(ray.origin), size).tight_planes();
        let closing_speed = (toward.dot(splat(ray.direction)) + F32_ROUNDING).max(Vec4::splat(f32::MIN_POSITIVE));
        (gap - radius as f32).max(Vec4::ZERO) / closing_speed
    }

    #[inline(always)]
    fn search_along<O: Observer>(
        &self,
        query: &impl TreeQuery,
        distance: f64,
        may_guess: bool,
        observer: &mut O,
        cull: impl Fn(&Leaf, f32) -> Touches,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let mut search = Search::new(self, query.limit(distance), may_guess, observer);
        let mut test = |observer: &mut O, part: &Part| query.limit(visit(observer, part).distance());
        loop {
            let mut visited = self.mesh.visited();
            traverse_in_waves(self.mesh.tree(), query, search.limit, observer, &mut |observer, leaves| {
                for index in leaves.iter().rev().map(|leaf| leaf.index()) {
                    if visited.is_repeat(index) {
                        continue;
                    }

                    // Rule out, four at once, the triangles that are clearly out of reach.
                    let leaf = &self.mesh.leaves[index];
                    let touches = cull(leaf, search.reach());
                    let passed = touches.soonest.cmple(Vec4::splat(search.reach())).bitmask() & leaf.used();
                    if observer.is_watching() {
                        observer.leaf(site!("leaf.boxes"), Child::leaf(index).0, describe(leaf, passed));
                    }
                    search.add(index, touches, passed != 0);
                    if !search.is_guessing && !search.candidates.is_empty() {
                        search.test_candidates(observer, &mut test);
                    }
                }
                search.reach()
            });
            if !search.candidates.is_empty() {
                search.test_candidates(observer, &mut test);
            }
            if search.limit <= search.guess {
                return;
            }
            search.guess = f32::INFINITY;
            search.is_guessing = false;
        }
    }
}

/// Kept out of the loop of a capsule's search, which seldom needs it.
#[inline(never)]
fn touches_of_box(query: &BoxSweepQuery, leaf: &Leaf, limit: f32) -> Touches {
    query.touches(leaf.corners(), limit)
}

/// A leaf whose triangles are still to be tested.
#[derive(Clone, Copy)]
struct Candidate {
    soonest: Vec4,
    index: usize,
}

/// Distances are the query's scores.
struct Search<'a> {
    mesh: &'a ScaledMesh<'a>,
    /// What still matters to the caller.
    limit: f32,
    /// Where the first touch is likely to be, at the latest.
    guess: f32,
    is_guessing: bool,
    /// In each lane, a candidate that is touched later than this cannot tie for the first touch.
    tied: Vec4,
    candidates: ArrayVec<Candidate, MAX_CANDIDATES>,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(mesh: &'a ScaledMesh<'a>, limit: f32, may_guess: bool, observer: &impl Observer) -> Self {
        // An explanation reads better with each leaf's tests straight after it.
        let is_guessing = may_guess && !observer.is_watching();
        Self { mesh, limit, guess: f32::INFINITY, is_guessing, tied: Vec4::INFINITY, candidates: ArrayVec::new() }
    }

    #[inline(always)]
    fn reach(&self) -> f32 {
        Vec4::splat(self.limit).min(Vec4::splat(self.guess)).x
    }

    /// Takes a leaf's touches, with no branch on whether any `is_in_reach`.
    #[inline(always)]
    fn add(&mut self, index: usize, Touches { soonest, likely, error_bound }: Touches, is_in_reach: bool) {
        self.candidates.push_if(Candidate { soonest, index }, is_in_reach);
        self.tied = self.tied.min(likely + error_bound);
        // A shape that starts at a surface is often sliding along it, and then every guess would be wrong.
        self.is_guessing &= !soonest.cmple(Vec4::ZERO).any() & (self.candidates.len() < MAX_CANDIDATES);
        if self.is_guessing {
            self.guess = (likely + error_bound * GUESS_MARGIN).min(Vec4::splat(self.guess)).min_element();
        }
    }

    /// Tests the candidates that can still win. The first is the lowest of those that may tie for the soonest touch,
    /// since it is likely to rule out all the rest.
    #[inline(never)]
    fn test_candidates<O>(&mut self, observer: &mut O, test: &mut impl FnMut(&mut O, &Part) -> f32) {
        let reach = self.reach();
        let tied = Vec4::splat(self.tied.min_element());
        let mut triangles = ArrayVec::<(f32, u32), { 4 * MAX_CANDIDATES }>::new();
        let mut first = u64::MAX;
        for &Candidate { soonest, index } in self.candidates.iter() {
            let leaf = &self.mesh.mesh.leaves[index];
            let in_reach = soonest.cmple(Vec4::splat(reach)).bitmask() & leaf.used();
            let is_late = !(soonest.cmple(tied).bitmask() & in_reach);
            for lane in 0..4 {
                // The least of these keys is found with no branch. No triangle's number has its top bit set.
                let rank = leaf.numbers[lane] | is_late >> lane << 31;
                first = first.min(u64::from(rank) << 32 | triangles.len() as u64);
                triangles.push_if((soonest.as_ref()[lane], (4 * index + lane) as u32), in_reach >> lane & 1 != 0);
            }
        }
        self.candidates.clear();
        self.tied = Vec4::INFINITY;

        if (first as u32 as usize) < triangles.len() {
            triangles.swap(0, first as u32 as usize);
        }
        for &(soonest, place) in triangles.iter() {
            if soonest <= self.limit {
                self.limit = test(observer, &self.mesh.part(place as usize / 4, place as usize % 4));
            }
        }
    }
}
