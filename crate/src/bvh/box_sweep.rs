//! A moving box with rounded edges, against four boxes or four triangles at once. A capsule is one with no width.

use glam::{DMat3, DVec3, Vec4};

use super::{Boxes, F32_ROUNDING, Probe, RayProbe, Vectors, lengths, rounded};
use crate::math::{Ray, magnitude};

/// Below this fraction of the box's size, a radius leaves too little to cull for the tests of roundness to pay.
const ROUND_ENOUGH: f64 = 1e-3;

/// The score is where the moving box could first touch.
///
/// The tree's own axes fit a turned box badly, so what passes along those is tested again along the box's axes.
#[derive(Clone, Copy)]
pub struct BoxSweepProbe {
    padded: RayProbe,
    scale: Vectors,
    origin: Vectors,
    /// The box's axes, each turned so that the box moves along it and not against it.
    axes: [Vectors; 3],
    /// The rest is along those axes.
    direction: Vectors,
    reciprocal: Vectors,
    half_extents: Vectors,
    radius: Vec4,
    is_round: bool,
}

impl BoxSweepProbe {
    /// `padded` is the probe of the same path. The rest is in scaled space, and `ray` starts where that probe does.
    #[inline(always)]
    pub fn new(padded: RayProbe, ray: &Ray, axes: &DMat3, half_extents: DVec3, radius: f64, scale: DVec3) -> Self {
        let splat = |vector: DVec3| Vectors::splat(rounded(vector));
        let direction = axes.transpose() * ray.direction;
        let forward = |axis: usize| splat(axes.col(axis) * direction[axis].signum());
        let size = magnitude(ray.origin) + half_extents.element_sum() + radius;
        Self {
            padded,
            scale: splat(scale),
            origin: splat(ray.origin),
            axes: [forward(0), forward(1), forward(2)],
            direction: splat(direction.abs()),
            // Kept finite, since 0 × ∞ on a face would be NaN.
            reciprocal: splat(direction.abs().recip().min(DVec3::splat(1e38))),
            half_extents: splat(half_extents),
            radius: Vec4::splat(radius as f32 + size as f32 * (4.0 * F32_ROUNDING) + f32::MIN_POSITIVE),
            is_round: radius > ROUND_ENOUGH * half_extents.max_element(),
        }
    }

    /// Drops the `lanes` whose triangles the box cannot touch within `limit`, and raises the `scores` of the rest.
    #[inline(always)]
    pub fn cull_triangles(&self, corners: [Vectors; 3], mut lanes: u32, scores: Vec4, limit: Vec4) -> (u32, Vec4) {
        let seen = |corner: usize| self.along_axes(corners[corner] * self.scale - self.origin);
        let [a, b, c] = [seen(0), seen(1), seen(2)];
        let low = a.zip(b, Vec4::min).zip(c, Vec4::min);
        let high = a.zip(b, Vec4::max).zip(c, Vec4::max);
        let radius = self.radius + high.abs().zip(low.abs(), Vec4::max).sum() * (4.0 * F32_ROUNDING);
        let (mut enter, exit) = self.slabs(low, high, radius, scores, limit);
        lanes &= enter.cmple(exit).bitmask();
        if lanes == 0 {
            return (0, enter);
        }

        // Whatever the direction, the box cannot touch a triangle before it reaches the nearest corner's plane.
        let advance = |toward: Vectors, enter: Vec4| {
            let toward = toward * lengths(toward).recip();
            let nearest = a.dot(toward).min(b.dot(toward)).min(c.dot(toward));
            let speed = toward.dot(self.direction);
            let gap = nearest - speed * enter - toward.abs().dot(self.half_extents) - radius;
            enter + travel(gap, speed)
        };
        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - a);
        enter = advance(normal * Vec4::ONE.copysign(normal.dot(a - self.direction * enter)), enter);
        if self.is_round {
            let middle = (a + b + c) * Vec4::splat(1.0 / 3.0);
            for _ in 0..2 {
                enter = advance(self.beyond_box(middle, enter), enter);
            }
        }
        (lanes & !enter.cmpgt(exit).bitmask(), enter)
    }

    #[inline(always)]
    fn along_axes(&self, vector: Vectors) -> Vectors {
        Vectors([self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector)])
    }

    /// The part of the path from `enter` to `exit` in which the box overlaps `low..high` on each of its own axes.
    #[inline(always)]
    fn slabs(&self, low: Vectors, high: Vectors, radius: Vec4, enter: Vec4, exit: Vec4) -> (Vec4, Vec4) {
        let reach = self.half_extents + Vectors([radius; 3]);
        let Vectors(near) = (low - reach) * self.reciprocal;
        let Vectors(far) = (high + reach) * self.reciprocal;
        (near[0].max(near[1]).max(near[2].max(enter)), far[0].min(far[1]).min(far[2].min(exit)))
    }

    /// From the sharp box, when it has gone `distance`, to `point` by the shortest way.
    #[inline(always)]
    fn beyond_box(&self, point: Vectors, distance: Vec4) -> Vectors {
        let offset = point - self.direction * distance;
        offset - offset.zip(self.half_extents, |offset, half| offset.min(half).max(-half))
    }
}

/// How far the box must go, at least, to close a gap at this speed.
#[inline(always)]
fn travel(gap: Vec4, speed: Vec4) -> Vec4 {
    gap.max(Vec4::ZERO) / (speed + F32_ROUNDING).max(Vec4::splat(f32::MIN_POSITIVE))
}

impl Probe for BoxSweepProbe {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        let (passed, enter) = self.padded.test(boxes, limit);
        if passed == 0 {
            return (0, enter);
        }
        let half_scale = self.scale * Vec4::splat(0.5);
        let half = ((boxes.upper_corners() - boxes.lower_corners()) * half_scale).abs();
        let center = self.along_axes((boxes.upper_corners() + boxes.lower_corners()) * half_scale - self.origin);
        let reach = Vectors([self.axes[0].abs().dot(half), self.axes[1].abs().dot(half), self.axes[2].abs().dot(half)]);
        let radius = self.radius + (center.abs() + reach).sum() * (4.0 * F32_ROUNDING);
        let (mut enter, exit) = self.slabs(center - reach, center + reach, radius, enter, Vec4::splat(limit));

        // Slabs give a round shape corners that it does not have. The sphere around each box cuts those off.
        if self.is_round {
            let toward = self.beyond_box(center, enter);
            let length = lengths(toward);
            enter += travel(length - lengths(half) - radius, toward.dot(self.direction) / length);
        }
        (passed & enter.cmple(exit).bitmask(), enter)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        self.padded.limit(distance)
    }
}
