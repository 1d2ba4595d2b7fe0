//! Where a moving capsule first touches each of four triangles, in f32, and never too late.

use glam::{DVec3, Vec4};

use super::sphere_sweep::Edge;
use super::{F32_ROUNDING, MIN_LENGTH, Touches, Vectors, lengths, roots, rounded};
use crate::math::Ray;

/// A capsule whose axis is within this angle of its path, in radians, is seen end on.
const END_ON: f64 = 1e-8;

/// A capsule whose middle starts at the origin of its own frame, and moves along z. Its axis lies in the plane x = 0.
///
/// It touches a triangle when the sphere at its middle touches a copy of the triangle that is slid along the axis.
pub struct CapsuleSweep {
    /// The axes of that frame, times the mesh's scale.
    axes: [Vectors; 3],
    /// The middle's start, along those axes.
    origin: Vectors,
    /// The unit vector along the capsule, whose y is never negative.
    axis_y: Vec4,
    axis_z: Vec4,
    per_axis_y: Vec4,
    half_height: Vec4,
    radius: Vec4,
    min_error: Vec4,
}

/// A point of each triangle's rim.
#[derive(Clone, Copy)]
struct RimPoint {
    /// The way to it from the capsule's axis, when the capsule touches it or passes it.
    toward: Vectors,
    /// How far the capsule has gone by then.
    touch: Vec4,
    /// 0 for a touch, and the larger the wider the miss.
    miss: Vec4,
}

impl RimPoint {
    /// The one that is touched first, or else passed nearest.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let is_better = self.miss.cmplt(other.miss) | (self.miss.cmpeq(other.miss) & self.touch.cmplt(other.touch));
        Self {
            toward: Vectors::select(is_better, self.toward, other.toward),
            touch: Vec4::select(is_better, self.touch, other.touch),
            miss: self.miss.min(other.miss),
        }
    }
}

impl CapsuleSweep {
    /// The middle starts at the origin of `ray`, which is in scaled space. `axis` is a unit vector.
    #[inline(always)]
    pub fn new(ray: &Ray, axis: DVec3, half_height: f64, radius: f64, scale: DVec3) -> Self {
        let z = ray.direction;
        let across = axis.cross(z);
        let sine = across.length();
        let x = if sine > END_ON { across * sine.recip() } else { z.any_orthonormal_vector() };
        let y = z.cross(x);
        let scaled = |axis: DVec3| Vectors::splat(rounded(axis * scale));
        let origin = DVec3::new(x.dot(ray.origin), y.dot(ray.origin), z.dot(ray.origin));
        let size = ray.origin.abs().element_sum() + half_height + radius;
        Self {
            axes: [scaled(x), scaled(y), scaled(z)],
            origin: Vectors::splat(rounded(origin)),
            axis_y: Vec4::splat(sine as f32),
            axis_z: Vec4::splat(axis.dot(z) as f32),
            per_axis_y: Vec4::splat((sine as f32 + f32::MIN_POSITIVE).recip()),
            half_height: Vec4::splat(half_height as f32),
            radius: Vec4::splat(radius as f32),
            min_error: Vec4::splat(size as f32 * (2.0 * F32_ROUNDING) + MIN_LENGTH),
        }
    }

    /// A triangle that the capsule's line may touch at or behind its start is given 0.
    ///
    /// The touch is found in closed form, but only its plane is trusted. Any plane gives a bound, so rounding in the
    /// search for the best one can make the bound loose, and never wrong.
    #[inline(always)]
    pub fn touches(&self, [a, b, c]: [Vectors; 3]) -> Touches {
        let seen = |corner: Vectors| corner.along(&self.axes) - self.origin;
        let corners = [seen(a), seen(b), seen(c)];
        let [a, b, c] = corners;
        let reach = roots(a.dot(a).max(b.dot(b)).max(c.dot(c)));
        let error_bound = self.min_error + reach * (2.0 * F32_ROUNDING);
        let radius = self.radius + error_bound;

        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - b);
        let normal = normal * lengths(normal).recip().copysign(normal.0[2]);
        let on_plane = self.reaches_plane(corners, normal, radius);

        // If the end that leads meets the triangle's plane inside it, that is the touch.
        let contact_x = normal.0[0] * radius;
        let contact_y = normal.0[1] * radius + self.half_height.copysign(self.along_axis(normal)) * self.axis_y;
        let from_contact = |Vectors([x, y, _]): Vectors| [x - contact_x, y - contact_y];
        let side = |[ax, ay]: [Vec4; 2], [bx, by]: [Vec4; 2]| ax * by - ay * bx;
        let to_a = from_contact(a);
        let to_b = from_contact(b);
        let to_c = from_contact(c);
        let ab = side(to_a, to_b);
        let bc = side(to_b, to_c);
        let ca = side(to_c, to_a);
        let is_on_face = ab.min(bc).min(ca).cmpgt(Vec4::ZERO) | ab.max(bc).max(ca).cmplt(Vec4::ZERO);

        // Otherwise the rim comes first. Of edges that it misses, the one that it passes nearest has the separating
        // plane. Each edge is a long chain of dependent steps.
        // Unrolled, the processor runs the three chains side by side.
        let rim = self.first_point(a, b).or(self.first_point(b, c)).or(self.first_point(c, a));
        let soonest = on_plane.max(self.reaches_plane(corners, rim.toward, radius * lengths(rim.toward)));

        let on_rim = Vec4::select(rim.miss.cmpeq(Vec4::ZERO), rim.touch, Vec4::INFINITY);
        Touches { soonest, likely: soonest.max(Vec4::select(is_on_face, on_plane, on_rim)), error_bound }
    }

    /// The point of an edge that is touched first, or passed nearest.
    ///
    /// The distance to go is convex in both points, so the steps are those for the nearest points of two segments
    /// (Ericson, section 5.1.9).
    #[inline(always)]
    fn first_point(&self, from: Vectors, to: Vectors) -> RimPoint {
        let edge = to - from;
        let radius = self.radius;

        // Two whole lines touch along the direction that is square to both.
        let Vectors([x, y, z]) = edge;
        let across = Vectors([y * self.axis_z - z * self.axis_y, -x * self.axis_z, x * self.axis_y]);
        let contact = across * (radius / lengths(across)).copysign(x) - from;
        let slide = (contact.0[1] * x - contact.0[0] * y) / (across.0[2].abs() + f32::MIN_POSITIVE).copysign(x);

        // Keep that on the axis, and find the edge's best point for it.
        let point = from + edge * Edge::new(self.slid(from, slide), edge, radius).fraction;

        // Then find the axis's best point for that. The steeper the axis, the nearer to the end of the chord it is.
        let Vectors([x, y, _]) = point;
        let half_chord = roots((radius * radius - x * x).max(Vec4::ZERO));
        let Vectors([x, y, z]) = self.slid(point, (-y - half_chord * self.axis_z) * self.per_axis_y);
        let depth_squared = radius * radius - x * x - y * y;
        let depth = roots(depth_squared.max(Vec4::ZERO));
        RimPoint { toward: Vectors([x, y, depth]), touch: z - depth, miss: (-depth_squared).max(Vec4::ZERO) }
    }

    /// A point that is moved along the axis by `distance`, or by half the height if that is less.
    #[inline(always)]
    fn slid(&self, Vectors([x, y, z]): Vectors, distance: Vec4) -> Vectors {
        let distance = distance.max(-self.half_height).min(self.half_height);
        Vectors([x, y + self.axis_y * distance, z + self.axis_z * distance])
    }

    #[inline(always)]
    fn along_axis(&self, Vectors([_, y, z]): Vectors) -> Vec4 {
        y * self.axis_y + z * self.axis_z
    }

    /// Whatever the vector `toward`, whose z is not negative, the capsule cannot touch a triangle before it reaches the
    /// nearest corner's plane. `radius` is times that vector's length.
    #[inline(always)]
    fn reaches_plane(&self, [a, b, c]: [Vectors; 3], toward: Vectors, radius: Vec4) -> Vec4 {
        let nearest = a.dot(toward).min(b.dot(toward)).min(c.dot(toward));
        let gap = nearest - self.along_axis(toward).abs() * self.half_height - radius;
        Vec4::select(gap.cmpgt(Vec4::ZERO), gap / toward.0[2].abs(), Vec4::ZERO)
    }
}
