//! The questions that a traversal can put to four boxes at once.

use glam::{DVec3, Vec4};

use super::{Bounds, Boxes, RayQuery, Vectors, lanes_of, rounded, splat};
use crate::math::{Aabb, magnitude, max};

/// What a few steps of f32 arithmetic can lose, as a fraction. Less would let a query reject a box that it touches.
pub const F32_ROUNDING: f32 = 8.0 * f32::EPSILON;

/// The squares of lengths below this are lost to underflow in f32, so no error bound is smaller.
pub const MIN_LENGTH: f32 = 1e-18;

/// Stands in for infinity where that would give NaN, or let an empty box in. It leaves room for a little rounding.
pub const MAX_FINITE: f32 = 1e38;

/// A query as a tree sees it. It scores each box by the least distance at which something in it could be found.
pub trait TreeQuery: Copy {
    /// A bit for each box that scores at most `limit`, and the four scores.
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4);

    /// The highest score that a box can have and still hold something within `distance`. It is negative when
    /// `distance` is negative infinity.
    fn limit(&self, distance: f64) -> f32;

    /// The query as a ray, if it is no more than that. Rays have a traversal of their own.
    #[inline(always)]
    fn as_ray(&self) -> Option<&RayQuery> {
        None
    }
}

/// A limit with room for rounding. It is kept finite, since infinity would let an empty box in. The vector's `min` is
/// one instruction in WebAssembly, where `f32::min` is a call.
#[inline(always)]
pub(super) fn finite_limit(limit: f32) -> f32 {
    (Vec4::splat(limit * (1.0 + F32_ROUNDING)) + splat!(Vec4, f32::MIN_POSITIVE)).min(splat!(Vec4, MAX_FINITE)).x
}

/// A point, against boxes that are scaled. The score is the square of the distance.
#[derive(Clone, Copy)]
pub struct PointQuery {
    point: Vectors,
    scale: Vectors,
    /// The most that rounding can have moved the point.
    error_bound: f64,
}

impl PointQuery {
    /// `point` is in scaled space.
    #[inline(always)]
    pub fn new(point: DVec3, scale: DVec3) -> Self {
        let error_bound = magnitude(point) * f64::from(F32_ROUNDING);
        let scale = rounded(scale);
        Self { point: Vectors::splat(rounded(point) / scale), scale: Vectors::splat(scale), error_bound }
    }
}

impl TreeQuery for PointQuery {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        let nearest = boxes.lower_corners().zip(self.point, Vec4::max).zip(boxes.upper_corners(), Vec4::min);
        let gap = (nearest - self.point) * self.scale;
        let score = gap.dot(gap);
        (score.cmple(Vec4::splat(limit)).bitmask(), score)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        let reach = distance + self.error_bound;
        finite_limit((reach * reach.abs()) as f32)
    }
}

/// A box that stays still. Everything that it overlaps scores 0.
#[derive(Clone, Copy)]
pub struct BoxQuery {
    min: Vectors,
    max: Vectors,
}

impl BoxQuery {
    pub fn new(region: &Aabb) -> Self {
        let Bounds { min, max } = Bounds::enclosing(region);
        Self { min: Vectors::splat(min), max: Vectors::splat(max) }
    }
}

impl TreeQuery for BoxQuery {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, _limit: f32) -> (u32, Vec4) {
        let overlaps = |axis: usize| boxes.min(axis).cmple(self.max.0[axis]) & boxes.max(axis).cmpge(self.min.0[axis]);
        ((overlaps(0) & overlaps(1) & overlaps(2)).bitmask(), Vec4::ZERO)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        distance as f32
    }
}

/// Any score, worked out one box at a time, for queries that need not be fast.
#[derive(Clone, Copy)]
pub struct BoundQuery<'a>(pub &'a dyn Fn(&Aabb) -> f64);

impl TreeQuery for BoundQuery<'_> {
    #[inline(never)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        let mut scores = Vec4::INFINITY;
        for lane in lanes_of(boxes.min(0).cmple(boxes.max(0)).bitmask()) {
            scores.as_mut()[lane] = max(self.0(&boxes.lane(lane).to_aabb()), 0.0) as f32;
        }
        (scores.cmple(Vec4::splat(limit)).bitmask(), scores)
    }

    fn limit(&self, distance: f64) -> f32 {
        finite_limit(distance as f32)
    }
}
