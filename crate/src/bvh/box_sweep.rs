//! A moving box with rounded edges, against four boxes or four triangles at once. A capsule is one with no width.

use glam::{DMat3, DVec3, Vec4};

use super::{Boxes, F32_ROUNDING, Probe, RayProbe, Vectors, lengths, nearest_on_rim, rounded};
use crate::math::{Ray, magnitude};

/// Below this fraction of the box's size, a radius leaves too little to cull for the tests of roundness to pay.
const ROUND_ENOUGH: f64 = 1e-3;

/// A box that is turned by less than this, in radians, is fitted well enough by the tree's own axes.
const ALIGNED_ENOUGH: f64 = 1e-6;

/// How many planes a round shape tries for a leaf. With fewer, more triangles get through to the test in f64.
const ROUNDS: usize = 2;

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
    /// Whether it is a sharp box along the tree's own axes, so that `padded` says all that there is to say.
    fits_tree: bool,
}

impl BoxSweepProbe {
    /// `padded` is the probe of the same path. The rest is in scaled space, and `ray` starts where that probe does.
    #[inline(always)]
    pub fn new(padded: RayProbe, ray: &Ray, axes: &DMat3, half_extents: DVec3, radius: f64, scale: DVec3) -> Self {
        let splat = |vector: DVec3| Vectors::splat(rounded(vector));
        let direction = axes.transpose() * ray.direction;
        let forward = |axis: usize| splat(axes.col(axis) * direction[axis].signum());
        let size = magnitude(ray.origin) + half_extents.element_sum() + radius;
        let is_round = radius > ROUND_ENOUGH * half_extents.max_element();
        let is_aligned = (axes.abs() * DVec3::ONE).max_element() < 1.0 + ALIGNED_ENOUGH;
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
            is_round,
            fits_tree: is_aligned && !is_round,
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

        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - a);
        let to_face = normal * Vec4::ONE.copysign(normal.dot(a - self.direction * enter));
        enter = self.advance([a, b, c], to_face, radius, enter);
        lanes &= !enter.cmpgt(exit).bitmask();

        if lanes == 0 {
            return (0, enter);
        }

        if !self.is_round {
            let path = self.across_edge([a, b, c], radius, (enter, exit));
            let path = self.across_edge([b, c, a], radius, path);
            let (enter, exit) = self.across_edge([c, a, b], radius, path);
            return (lanes & !enter.cmpgt(exit).bitmask(), enter);
        }

        // A round shape heads for the point of each rim that is nearest to it.
        let mut aim = (a + b + c) * Vec4::splat(1.0 / 3.0);
        for _ in 0..ROUNDS {
            let on_box = aim - self.beyond_box(aim, self.half_extents, enter);
            aim = on_box + nearest_on_rim(a - on_box, b - on_box, c - on_box);
            let before = enter;
            enter = self.advance([a, b, c], self.beyond_box(aim, self.half_extents, enter), radius, enter);
            lanes &= !enter.cmpgt(exit).bitmask();
            if lanes & enter.cmpgt(before).bitmask() == 0 {
                break;
            }
        }
        (lanes, enter)
    }

    /// Narrows a part of the path by the three axes that are square to the edge `ab` and to an edge of the box.
    #[inline(always)]
    fn across_edge(&self, [a, b, c]: [Vectors; 3], radius: Vec4, (enter, exit): (Vec4, Vec4)) -> (Vec4, Vec4) {
        // Each component of a cross product with the edge is a height along one of those axes.
        let edge = (b - a) * ((b - a).abs().sum() + f32::MIN_POSITIVE).recip();
        let speed = self.direction.cross(edge);
        let pace = speed.zip(speed, |speed, _| speed.abs().max(Vec4::splat(f32::MIN_POSITIVE)).copysign(speed).recip());
        let Vectors([x, y, z]) = self.half_extents + Vectors([radius; 3]);
        let Vectors([u, v, w]) = edge.abs();
        // The last term keeps an axis of no length from parting them.
        let reach = Vectors([y * w + z * v, z * u + x * w, x * v + y * u]) + Vectors([radius * F32_ROUNDING; 3]);
        let on_edge = a.cross(edge);
        let opposite = c.cross(edge);
        let at_low = (on_edge.zip(opposite, Vec4::min) - reach) * pace;
        let at_high = (on_edge.zip(opposite, Vec4::max) + reach) * pace;
        let Vectors(near) = at_low.zip(at_high, Vec4::min);
        let Vectors(far) = at_low.zip(at_high, Vec4::max);
        (near[0].max(near[1]).max(near[2].max(enter)), far[0].min(far[1]).min(far[2].min(exit)))
    }

    /// Whatever the way `toward`, the box cannot touch a triangle before it reaches the nearest corner's plane.
    #[inline(always)]
    fn advance(&self, [a, b, c]: [Vectors; 3], toward: Vectors, radius: Vec4, enter: Vec4) -> Vec4 {
        let toward = toward * lengths(toward).recip();
        let nearest = a.dot(toward).min(b.dot(toward)).min(c.dot(toward));
        let speed = toward.dot(self.direction);
        let gap = nearest - speed * enter - toward.abs().dot(self.half_extents) - radius;
        enter + travel(gap, speed)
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

    /// From a sharp box of `half_extents` that has gone `distance`, to `point` by the shortest way.
    #[inline(always)]
    fn beyond_box(&self, point: Vectors, half_extents: Vectors, distance: Vec4) -> Vectors {
        let offset = point - self.direction * distance;
        offset - offset.zip(half_extents, |offset, half| offset.min(half).max(-half))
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
        if passed == 0 || self.fits_tree {
            return (passed, enter);
        }
        let half_scale = self.scale * Vec4::splat(0.5);
        let half = ((boxes.upper_corners() - boxes.lower_corners()) * half_scale).abs();
        let center = self.along_axes((boxes.upper_corners() + boxes.lower_corners()) * half_scale - self.origin);
        let reach = Vectors([self.axes[0].abs().dot(half), self.axes[1].abs().dot(half), self.axes[2].abs().dot(half)]);
        let radius = self.radius + (center.abs() + reach).sum() * (4.0 * F32_ROUNDING);
        let (mut enter, exit) = self.slabs(center - reach, center + reach, radius, enter, Vec4::splat(limit));

        // Slabs give a round shape corners that it does not have. The true distance between the boxes cuts those off.
        if self.is_round {
            let toward = self.beyond_box(center, self.half_extents + reach, enter);
            let length = lengths(toward);
            enter += travel(length - radius, toward.dot(self.direction) / length);
        }
        (passed & enter.cmple(exit).bitmask(), enter)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        self.padded.limit(distance)
    }
}
