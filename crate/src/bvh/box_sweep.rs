//! A moving box with rounded edges, against four boxes or four triangles at once. A capsule is one with no width.

use glam::{DMat3, DVec3, Vec4};

use super::{
    Boxes, F32_ROUNDING, MIN_LENGTH, SweepQuery, Touches, TreeQuery, Vectors, lengths, nearest_on_rim, rounded,
};
use crate::math::{Ray, magnitude};

/// A box is fitted well enough by the tree's own axes if they make it larger by less than this fraction.
const ALIGNED_ENOUGH: f64 = 1e-6;

/// How many planes a round shape tries for a leaf. With fewer, more triangles get through to the test in f64.
const MAX_PLANES: usize = 2;

/// A round shape that is within this fraction of its radius of a face has landed on it.
const CONVERGED: f32 = 1e-3;

/// A gap is narrow enough to estimate the touch from if this many times it is under the radius times the speed squared.
const NARROW_GAP: f32 = 4.0;

/// The score is where the moving box could first touch.
///
/// The tree's own axes fit a turned box badly, so what passes along those is tested again along the box's axes.
#[derive(Clone, Copy)]
pub struct BoxSweepQuery {
    /// The query of the box around this one, along the tree's axes.
    aligned: SweepQuery,
    /// The box's axes, times the scale. Each is turned so that the box moves along it and not against it.
    axes: [Vectors; 3],
    /// The rest is along those axes.
    origin: Vectors,
    direction: Vectors,
    reciprocal: Vectors,
    half_extents: Vectors,
    radius: Vec4,
    min_error: Vec4,
    /// Whether its axes are the tree's, so that `aligned` says all that there is to say about a tree's boxes.
    is_aligned: bool,
}

impl BoxSweepQuery {
    /// The box's middle follows `ray` from the distance `start`, in scaled space.
    #[inline(always)]
    pub fn new(ray: &Ray, start: f64, axes: &DMat3, half_extents: DVec3, radius: f64, scale: DVec3) -> Self {
        let splat = |vector: DVec3| Vectors::splat(rounded(vector));
        let around = axes.abs() * half_extents;
        let is_aligned = around.element_sum() <= half_extents.element_sum() * (1.0 + ALIGNED_ENOUGH);
        let axes = if is_aligned { &DMat3::IDENTITY } else { axes };
        let direction = axes.transpose() * ray.direction;
        let mirror = DVec3::ONE.copysign(direction);
        let forward = |axis: usize| splat(axes.col(axis) * scale * mirror[axis]);
        let origin = ray.at(start);
        let size = magnitude(origin) + half_extents.element_sum() + radius;
        let speeds = rounded(direction).abs();
        Self {
            aligned: SweepQuery::new(ray, start, around, radius, scale),
            axes: [forward(0), forward(1), forward(2)],
            origin: splat(axes.transpose() * origin * mirror),
            direction: Vectors::splat(speeds),
            // Kept finite, since 0 × ∞ on a face would be NaN.
            reciprocal: Vectors::splat((speeds + f32::MIN_POSITIVE).recip()),
            half_extents: splat(if is_aligned { around } else { half_extents }),
            radius: Vec4::splat(radius as f32),
            min_error: Vec4::splat(size as f32 * (2.0 * F32_ROUNDING) + MIN_LENGTH),
            is_aligned,
        }
    }

    /// The distance along the caller's ray that a score of 0 stands for.
    #[inline(always)]
    pub fn start(&self) -> f64 {
        self.aligned.start
    }

    /// Where the box can first touch each of four triangles. It may give up early on those beyond `limit`.
    #[inline(always)]
    pub fn touches(&self, [a, b, c]: [Vectors; 3], limit: f32) -> Touches {
        let [a, b, c] = if self.is_aligned {
            let scale = Vectors([self.axes[0].0[0], self.axes[1].0[1], self.axes[2].0[2]]);
            [a * scale, b * scale, c * scale]
        } else {
            [a.along(&self.axes), b.along(&self.axes), c.along(&self.axes)]
        };
        let [a, b, c] = [a - self.origin, b - self.origin, c - self.origin];
        let low = a.zip(b, Vec4::min).zip(c, Vec4::min);
        let high = a.zip(b, Vec4::max).zip(c, Vec4::max);
        let error_bound = self.min_error + high.zip(low, |high, low| high.max(-low)).sum() * (2.0 * F32_ROUNDING);
        let radius = self.radius + error_bound;
        let mut path = self.slabs(low, high, radius, Vec4::ZERO, Vec4::splat(limit));
        if !path.0.cmple(path.1).any() {
            return Touches::NONE;
        }

        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - a);
        let normal = normal * lengths(normal).recip().copysign(normal.dot(a - self.direction * path.0));
        path.0 = self.advance([a, b, c], normal, radius, path.0);
        if !path.0.cmple(path.1).any() {
            return Touches::NONE;
        }

        let mut shortfall = Vec4::ZERO;
        if self.aligned.is_round {
            (path.0, shortfall) = self.advance_to_rims([a, b, c], normal, radius, path);
        } else {
            for corners in [a, b, c, a, b].windows(3) {
                path = self.across_edge([corners[0], corners[1], corners[2]], radius, path);
            }
        }
        let (enter, exit) = path;
        let soonest = Vec4::select(enter.cmple(exit), enter, Vec4::INFINITY);
        Touches { soonest, likely: soonest + shortfall, error_bound }
    }

    /// Advances a round shape toward the nearest point of each triangle's rim. Returns how far it gets, and how far
    /// short of the touch that is likely to be.
    #[inline(always)]
    fn advance_to_rims(
        &self,
        [a, b, c]: [Vectors; 3],
        normal: Vectors,
        radius: Vec4,
        (mut enter, exit): (Vec4, Vec4),
    ) -> (Vec4, Vec4) {
        // The corner of the box that leads toward a triangle's plane may land on its face, and then that is the touch.
        let lead = self.half_extents.zip(normal, Vec4::copysign) + normal * radius;
        let contact = lead + self.direction * enter;
        let to_a = a - contact;
        let to_b = b - contact;
        let to_c = c - contact;
        let across_a = normal.cross(to_a);
        let across_b = normal.cross(to_b);
        let ab = across_a.dot(to_b);
        let bc = across_b.dot(to_c);
        let ca = -across_a.dot(to_c);
        let is_over_face = ab.min(bc).min(ca).cmpgt(Vec4::ZERO) | ab.max(bc).max(ca).cmplt(Vec4::ZERO);
        let is_on_face = is_over_face & normal.dot(to_a).abs().cmple(radius * CONVERGED);

        let mut aim = (a + b + c) * Vec4::splat(1.0 / 3.0);
        let mut is_open = enter.cmple(exit) & !is_on_face;
        // If it lands on one face, a triangle whose plane it reaches later needs no closer look.
        let landing = Vec4::select(is_on_face & enter.cmple(exit), enter, Vec4::INFINITY).min_element();
        is_open &= enter.cmple(Vec4::splat(landing) + radius * CONVERGED);
        for _ in 0..MAX_PLANES {
            if !is_open.any() {
                break;
            }
            let on_box = aim - self.beyond_box(aim, self.half_extents, enter);
            aim = on_box + nearest_on_rim(a - on_box, b - on_box, c - on_box);
            let before = enter;
            let toward = self.beyond_box(aim, self.half_extents, enter);
            enter = self.advance([a, b, c], toward * lengths(toward).recip(), radius, enter);
            is_open &= enter.cmple(exit) & enter.cmpgt(before);
        }

        // The shape reaches the point that it aims at within twice the time that its speed there would take, unless the
        // gap is wide or the approach is glancing.
        let toward = self.beyond_box(aim, self.half_extents, enter);
        let length = lengths(toward);
        let speed = toward.dot(self.direction) / length;
        let gap = (length - radius).max(Vec4::ZERO);
        let is_near = (gap * NARROW_GAP).cmplt(radius * speed * speed.abs());
        let shortfall = Vec4::select(is_near, (gap + gap) / speed, Vec4::INFINITY);
        (enter, Vec4::select(is_on_face, Vec4::ZERO, shortfall))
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
        // The last term keeps an axis of no length from separating them.
        let reach = Vectors([y * w + z * v, z * u + x * w, x * v + y * u]) + Vectors([radius * F32_ROUNDING; 3]);
        let on_edge = a.cross(edge);
        let opposite = c.cross(edge);
        let at_low = (on_edge.zip(opposite, Vec4::min) - reach) * pace;
        let at_high = (on_edge.zip(opposite, Vec4::max) + reach) * pace;
        let Vectors(near) = at_low.zip(at_high, Vec4::min);
        let Vectors(far) = at_low.zip(at_high, Vec4::max);
        (near[0].max(near[1]).max(near[2].max(enter)), far[0].min(far[1]).min(far[2].min(exit)))
    }

    /// Whatever the unit vector `toward`, the box cannot touch a triangle before it reaches the nearest corner's plane.
    #[inline(always)]
    fn advance(&self, [a, b, c]: [Vectors; 3], toward: Vectors, radius: Vec4, enter: Vec4) -> Vec4 {
        let nearest = a.dot(toward).min(b.dot(toward)).min(c.dot(toward));
        let speed = toward.dot(self.direction);
        let gap = nearest - speed * enter - toward.abs().dot(self.half_extents) - radius;
        enter + travel(gap, speed)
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

impl TreeQuery for BoxSweepQuery {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        let (passed, enter) = self.aligned.test(boxes, limit);
        if self.is_aligned || passed == 0 {
            return (passed, enter);
        }
        let half = (boxes.upper_corners() - boxes.lower_corners()) * Vec4::splat(0.5);
        let center =
            ((boxes.upper_corners() + boxes.lower_corners()) * Vec4::splat(0.5)).along(&self.axes) - self.origin;
        let reach = half.along(&[self.axes[0].abs(), self.axes[1].abs(), self.axes[2].abs()]);
        let radius = self.radius + self.min_error + (center.abs() + reach).sum() * (2.0 * F32_ROUNDING);
        let (mut enter, exit) = self.slabs(center - reach, center + reach, radius, enter, Vec4::splat(limit));

        // Slabs give a round shape corners that it does not have. The true distance between the boxes cuts those off.
        if self.aligned.is_round {
            let toward = self.beyond_box(center, self.half_extents + reach, enter);
            let length = lengths(toward);
            enter += travel(length - radius, toward.dot(self.direction) / length);
        }
        (passed & enter.cmple(exit).bitmask(), enter)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        self.aligned.limit(distance)
    }
}
