//! Finds the triangles of a mesh that a moving shape may touch. The caller tests them, in f64.
//!
//! f32 can tell where a sphere or a box will touch to within a hair. So the traversal need not wait for the caller: it
//! takes the soonest of those touches as its limit, and only what is left at the end is tested. That limit is a guess,
//! since the caller may let the triangle by. If the caller's own limit does not bear it out, the search runs again
//! without guessing.

use glam::Vec4;

use super::cull::{BoundingPlanes, Corners};
use super::search::describe;
use super::{Leaf, Part, ScaledMesh};
use crate::IS_FIGURE;
use crate::bvh::{Child, F32_ROUNDING, Probe, SphereSweep, Touches, Vectors, lanes_of, rounded, traverse_sweep};
use crate::math::{Few, Ray, Span, magnitude};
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
        visit: &mut dyn FnMut(&mut O, &Part) -> f64,
    ) {
        let Some(probe) = self.space().sweep(ray, range, radius, observer) else { return };
        let from_start = Ray { origin: ray.at(probe.start), direction: ray.direction };
        let sphere = SphereSweep::new(&from_start, radius, self.scale);
        let cull = |leaf: &Leaf, _limit: f32| {
            let mut touches = sphere.touches(leaf.corners());
            if touches.soonest.cmple(Vec4::ZERO).any() {
                touches.soonest = touches.soonest.max(self.soonest_from_start(leaf, &from_start, radius));
                touches.likely = touches.soonest;
            }
            touches
        };
        self.search_along(&probe, range.exit, only_first, observer, cull, visit);
    }

    /// The same for a moving box.
    #[inline(never)]
    pub(super) fn search_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> f64,
    ) {
        let Some(probe) = self.space().box_sweep(swept, range, observer) else { return };
        let cull = |leaf: &Leaf, limit: f32| probe.touches(leaf.corners(), limit);
        self.search_along(&probe, range.exit, swept.is_the_shape, observer, cull, visit);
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
        probe: &impl Probe,
        distance: f64,
        may_guess: bool,
        observer: &mut O,
        cull: impl Fn(&Leaf, f32) -> Touches,
        visit: &mut dyn FnMut(&mut O, &Part) -> f64,
    ) {
        let mut search = Search {
            mesh: self,
            limit: probe.limit(distance),
            guess: f32::INFINITY,
            // An explanation reads better with each leaf's tests straight after it.
            is_guessing: may_guess && !IS_FIGURE && !observer.is_watching(),
            candidates: Few::new(),
        };
        let mut test = |observer: &mut O, part: &Part| probe.limit(visit(observer, part));
        loop {
            let mut visited = self.mesh.visited();
            traverse_sweep(self.mesh.tree(), probe, search.limit, observer, &mut |observer, index| {
                if visited.is_repeat(index) {
                    return search.reach();
                }

                // Rule out, four at once, the triangles that are clearly out of reach.
                let leaf = &self.mesh.leaves[index];
                let touches = cull(leaf, search.reach());
                let passed = touches.soonest.cmple(Vec4::splat(search.reach())).bitmask() & leaf.used();
                if observer.is_watching() {
                    observer.leaf(site!("leaf.boxes"), Child::leaf(index).0, describe(leaf, passed));
                }
                if passed != 0 {
                    search.add(index, touches);
                    if !search.is_guessing {
                        search.settle(observer, &mut test);
                    }
                }
                search.reach()
            });
            if !search.candidates.is_empty() {
                search.settle(observer, &mut test);
            }
            if search.limit <= search.guess {
                return;
            }
            search.guess = f32::INFINITY;
            search.is_guessing = false;
        }
    }
}

/// A leaf whose triangles are still to be tested.
#[derive(Clone, Copy)]
struct Candidate {
    touches: Touches,
    index: usize,
}

/// Distances are the probe's scores.
struct Search<'a> {
    mesh: &'a ScaledMesh<'a>,
    /// What still matters to the caller.
    limit: f32,
    /// Where the first touch is likely to be, at the latest.
    guess: f32,
    is_guessing: bool,
    candidates: Few<Candidate, MAX_CANDIDATES>,
}

impl Search<'_> {
    #[inline(always)]
    fn reach(&self) -> f32 {
        Vec4::splat(self.limit).min(Vec4::splat(self.guess)).x
    }

    #[inline(always)]
    fn add(&mut self, index: usize, touches: Touches) {
        self.candidates.push(Candidate { touches, index });
        // A shape that starts at a surface is often sliding along it, and then every guess would be wrong.
        self.is_guessing &= !touches.soonest.cmple(Vec4::ZERO).any() && self.candidates.len() < MAX_CANDIDATES;
        if self.is_guessing {
            let latest = touches.likely + touches.error_bound * GUESS_MARGIN;
            self.guess = latest.min(Vec4::splat(self.guess)).min_element();
        }
    }

    /// Tests the candidates that can still win, the likeliest first, since it may rule out all the rest.
    #[inline(never)]
    fn settle<O>(&mut self, observer: &mut O, test: &mut dyn FnMut(&mut O, &Part) -> f32) {
        let first = self.likeliest();
        self.limit = test(observer, &self.mesh.part(first / 4, first % 4));
        for &Candidate { touches, index } in self.candidates.iter() {
            let within_reach = touches.soonest.cmple(Vec4::splat(self.reach())).bitmask();
            let is_done = u32::from(index == first / 4) << (first % 4);
            for lane in lanes_of(within_reach & !is_done & self.mesh.mesh.leaves[index].used()) {
                if touches.soonest.as_ref()[lane] <= self.limit {
                    self.limit = test(observer, &self.mesh.part(index, lane));
                }
            }
        }
        self.candidates.clear();
    }

    /// The place of the triangle that is touched soonest. Of those that may tie, it is the lowest, which wins a tie.
    #[inline(always)]
    fn likeliest(&self) -> usize {
        let mut tied = Vec4::INFINITY;
        for Candidate { touches, .. } in self.candidates.iter() {
            tied = tied.min(touches.likely + touches.error_bound);
        }
        let tied = Vec4::splat(tied.min(Vec4::splat(self.limit)).min_element());

        // The number is in the high bits of a key, so that the least key is found with no branch.
        let mut least = u64::MAX;
        for &Candidate { touches, index } in self.candidates.iter() {
            let numbers = &self.mesh.mesh.leaves[index].numbers;
            for lane in lanes_of(touches.soonest.cmple(tied).bitmask()) {
                least = least.min(u64::from(numbers[lane]) << 32 | (4 * index + lane) as u64);
            }
        }
        least as u32 as usize
    }
}
