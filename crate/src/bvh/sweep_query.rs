//! A moving box with rounded edges, whose axes are the tree's. A sphere is one with no extents.

use glam::{DVec3, Vec4};

use super::tree_query::finite_limit;
use super::{Boxes, F32_ROUNDING, MIN_LENGTH, TreeQuery, Vectors, rounded};
use crate::math::{Ray, magnitude};

/// Below this fraction of the box's size, a radius leaves too little to cull for the tests of roundness to pay.
const ROUND_ENOUGH: f32 = 1e-3;

/// The score is where the moving box could first touch. All is in scaled space, mirrored so that the box moves forward
/// on every axis.
#[derive(Clone, Copy)]
pub struct SweepQuery {
    /// Takes the tree's coordinates into that space.
    scale: Vectors,
    /// The corners of the sharp box that lead and that trail, at the start.
    front: Vectors,
    back: Vectors,
    direction: Vectors,
    reciprocal: Vectors,
    radius: Vec4,
    /// For each axis, where in [`Boxes::planes`] the face is that the box comes to first, and the other, in bytes.
    near_faces: [usize; 3],
    far_faces: [usize; 3],
    pub(super) is_round: bool,
    /// The distance along the caller's ray that a score of 0 stands for.
    pub start: f64,
}

impl SweepQuery {
    /// The box's middle follows `ray`, from the distance `start`.
    #[inline(always)]
    pub fn new(ray: &Ray, start: f64, half_extents: DVec3, radius: f64, scale: DVec3) -> Self {
        let mirror = DVec3::ONE.copysign(ray.direction);
        let origin = ray.at(start) * mirror;
        let scale = rounded(scale * mirror);
        let direction = rounded(ray.direction).abs();
        let size = magnitude(origin) + half_extents.element_sum() + radius;
        let backward = scale.is_negative_bitmask() as usize;
        let face = |axis: usize, upper: usize| (axis + 3 * (upper >> axis & 1)) * size_of::<Vec4>();
        let faces = |upper: usize| [face(0, upper), face(1, upper), face(2, upper)];
        Self {
            scale: Vectors::splat(scale),
            front: Vectors::splat(rounded(origin + half_extents)),
            back: Vectors::splat(rounded(origin - half_extents)),
            direction: Vectors::splat(direction),
            // Kept finite, since 0 × ∞ on a face would be NaN.
            reciprocal: Vectors::splat((direction + f32::MIN_POSITIVE).recip()),
            radius: Vec4::splat(radius as f32 + size as f32 * F32_ROUNDING + MIN_LENGTH),
            near_faces: faces(backward),
            far_faces: faces(!backward),
            is_round: radius as f32 > ROUND_ENOUGH * half_extents.element_sum() as f32,
            start,
        }
    }
}

impl TreeQuery for SweepQuery {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        // SAFETY: `new` makes each offset that of one of the six planes.
        let face = |offset: usize| unsafe { *boxes.planes.as_ptr().byte_add(offset) };
        let faces = |[x, y, z]: [usize; 3]| Vectors([face(x), face(y), face(z)]) * self.scale;
        let near = faces(self.near_faces) - self.front;
        let far = faces(self.far_faces) - self.back;

        // The slab test, against boxes that are grown by the radius.
        let radius = Vectors([self.radius; 3]);
        let mut enter = ((near - radius) * self.reciprocal).largest().max(Vec4::ZERO);
        let exit = ((far + radius) * self.reciprocal).smallest();
        let rounding = exit * (2.0 * F32_ROUNDING);
        let exit = (exit + rounding).min(Vec4::splat(limit));

        // A grown box has corners that a round shape cannot reach, and for a small box they are most of it. So measure
        // the true gap where the shape comes in, and take a step of Newton's method on its square. That is convex along
        // the path, so the step is never too long.
        if self.is_round {
            let moved = self.direction * enter;
            let gap = moved.zip(near, Vec4::max).zip(far, Vec4::min) - moved;
            let radius = self.radius + rounding;
            let closing_speed = gap.dot(self.direction + self.direction).max(Vec4::splat(f32::MIN_POSITIVE));
            enter += (gap.dot(gap) - radius * radius).max(Vec4::ZERO) / closing_speed;
        }
        (enter.cmple(exit).bitmask(), enter)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        finite_limit((distance - self.start) as f32)
    }
}
