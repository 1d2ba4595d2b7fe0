//! Where a moving sphere first touches each of four triangles, in f32, and never too late.

use glam::{DVec3, Vec4};

use super::{F32_ROUNDING, MIN_LENGTH, Touches, Vectors, lengths, roots, rounded};
use crate::math::Ray;

/// A sphere that starts at the origin of its own frame, and moves along z.
pub struct SphereSweep {
    /// The axes of that frame, times the mesh's scale.
    axes: [Vectors; 3],
    /// The sphere's start, along those axes.
    origin: Vectors,
    radius: Vec4,
    min_error: Vec4,
}

/// An edge of each triangle, in the sphere's frame.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Seen down the path: the unit vector along the edge, and how far to one side of its line the path is.
    heading: [Vec4; 2],
    offset: Vec4,
    /// How far along it the point is that the sphere touches first, or passes nearest.
    pub fraction: Vec4,
}

impl SphereSweep {
    /// The sphere starts at the origin of `ray`, which is in scaled space.
    #[inline(always)]
    pub fn new(ray: &Ray, radius: f64, scale: DVec3) -> Self {
        let (x, y) = ray.direction.any_orthonormal_pair();
        let axis = |axis: DVec3| Vectors::splat(rounded(axis * scale));
        let origin = DVec3::new(x.dot(ray.origin), y.dot(ray.origin), ray.direction.dot(ray.origin));
        let size = ray.origin.abs().element_sum() + radius;
        Self {
            axes: [axis(x), axis(y), axis(ray.direction)],
            origin: Vectors::splat(rounded(origin)),
            radius: Vec4::splat(radius as f32),
            min_error: Vec4::splat(size as f32 * F32_ROUNDING + MIN_LENGTH),
        }
    }

    /// The touches of the sphere's whole line, behind its start too.
    ///
    /// Each step here is exact for a triangle that is moved by no more than the error bound. So points are chosen for
    /// a sphere that is larger by that bound, and measured for one that is larger by twice as much, which reaches them
    /// no later than the true sphere reaches the true triangle.
    #[inline(always)]
    pub fn touches(&self, [a, b, c]: [Vectors; 3]) -> Touches {
        let seen = |corner: Vectors| corner.along(&self.axes) - self.origin;
        let [a, b, c] = [seen(a), seen(b), seen(c)];
        let reach = roots(a.dot(a).max(b.dot(b)).max(c.dot(c)));
        let error_bound = self.min_error + reach * (2.0 * F32_ROUNDING);
        let larger = self.radius + error_bound;
        let largest = larger + error_bound;

        // The sphere cannot touch a triangle before it reaches the nearest corner's plane, however rough the normal is.
        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - b);
        let normal = normal * lengths(normal).recip().copysign(normal.0[2]);
        let height = a.dot(normal).min(b.dot(normal)).min(c.dot(normal));
        let on_plane = (height - largest) / (normal.0[2] + f32::MIN_POSITIVE);

        // If it meets that plane inside the triangle, that is the touch. Otherwise the rim comes first.
        let contact = [normal.0[0] * larger, normal.0[1] * larger];
        let (ab, on_ab) = side_and_touch(a, b, contact, larger, largest);
        let (bc, on_bc) = side_and_touch(b, c, contact, larger, largest);
        let (ca, on_ca) = side_and_touch(c, a, contact, larger, largest);
        let sooner = |first: Vec4, touch: Vec4| Vec4::select(touch.cmplt(first), touch, first);
        let on_rim = sooner(sooner(sooner(Vec4::INFINITY, on_ab), on_bc), on_ca);
        let is_outside = ab.min(bc).min(ca).cmplt(-error_bound) & ab.max(bc).max(ca).cmpgt(error_bound);
        let soonest = Vec4::select(is_outside, on_rim, on_plane);
        Touches { soonest, likely: soonest, error_bound }
    }
}

/// Seen down the path, how far to one side of an edge `contact` is. With it comes where the sphere first touches the
/// edge or one of its ends, which is NaN for a miss.
#[inline(always)]
fn side_and_touch(from: Vectors, to: Vectors, contact: [Vec4; 2], larger: Vec4, largest: Vec4) -> (Vec4, Vec4) {
    let edge = to - from;
    let Edge { heading, offset, fraction } = Edge::new(from, edge, larger);
    let side = offset - (contact[0] * heading[1] - contact[1] * heading[0]);
    let Vectors([x, y, z]) = from + edge * fraction;
    (side, z - roots(largest * largest - (x * x + y * y)))
}

impl Edge {
    #[inline(always)]
    pub fn new(from: Vectors, edge: Vectors, radius: Vec4) -> Self {
        // Seen down the path the sphere is a disc, and the edge's line cuts a chord from it.
        let Vectors([from_x, from_y, _]) = from;
        let Vectors([x, y, z]) = edge;
        let width_squared = x * x + y * y + f32::MIN_POSITIVE;
        let per_width = roots(width_squared).recip();
        let heading = [x * per_width, y * per_width];
        let offset = from_x * heading[1] - from_y * heading[0];
        let half_chord_squared = (radius * radius - offset * offset).max(Vec4::ZERO);

        // The first point to be touched is on that chord, and the steeper the line, the nearer to its near end. Past
        // an end of the edge, it is that corner.
        let shift = z / roots(width_squared + z * z) * roots(half_chord_squared);
        let fraction = -(from_x * heading[0] + from_y * heading[1] + shift) * per_width;
        Self { heading, offset, fraction: fraction.max(Vec4::ZERO).min(Vec4::ONE) }
    }
}
