//! Tests of four triangles at once. They are in f32, and only rule out what is clearly out of reach.

use glam::{Vec3A, Vec3Swizzles, Vec4};

use super::Leaf;
use crate::bvh::{F32_ROUNDING, Vectors, bits, lengths, nearest_on_rim, splat};
use crate::shape::tree_space::TreeRay;

/// The square root of the least normal f32.
const ROOT_OF_MIN_POSITIVE: f32 = 1.0 / (1u64 << 63) as f32;

/// Shearing a ray's view stretches its margin by a few times at most. This is a generous bound on that.
const ERROR_PER_MARGIN: f32 = 32.0;

/// The edge test of `ray_triangle`, for four triangles.
#[derive(Clone, Copy)]
pub struct RayCull {
    origin: Vec4,
    shear: Vec4,
    /// The ray runs mostly along the last.
    axes: [usize; 3],
    min_error: f32,
}

impl RayCull {
    /// One to fill an empty slot.
    pub const IDLE: Self = Self { origin: Vec4::ZERO, shear: Vec4::ZERO, axes: [0; 3], min_error: 0.0 };

    /// A triangle that comes within the ray's margin is let through too.
    #[inline(always)]
    pub fn new(ray: &TreeRay) -> Self {
        let TreeRay { origin, direction, margin, .. } = *ray;
        let size = direction.abs();
        let direction = direction.xyzz();
        let is_largest = size.cmpge(size.yzx().max(size.zxy())).bitmask();
        let z = (is_largest | 0b100).trailing_zeros() as usize;
        Self {
            origin: origin.xyzz(),
            shear: direction / direction.as_ref()[z],
            // The other two axes are read from constants that hold two bits for each z. A `match` would branch.
            axes: [0b00_10_01 >> (2 * z) & 3, 0b01_00_10 >> (2 * z) & 3, z],
            min_error: ray_error_bound(origin, margin),
        }
    }

    /// A bit for each triangle that the ray's line may pass through. A spare lane repeats the first triangle's bit.
    #[inline(always)]
    pub fn cull(&self, leaf: &Leaf) -> u32 {
        let [ax, ay, az] = self.view(leaf, 0);
        let [bx, by, bz] = self.view(leaf, 1);
        let [cx, cy, cz] = self.view(leaf, 2);
        let bc = bx * cy - by * cx;
        let ca = cx * ay - cy * ax;
        let ab = ax * by - ay * bx;

        // Each side is a difference of two products of coordinates. So it is off by at most their error times their
        // spread, which is within twice the largest.
        let largest = |a, b, c| bits::max(bits::max(bits::abs(a), bits::abs(b)), bits::abs(c));
        let reach = bits::max(largest(ax, bx, cx), largest(ay, by, cy));
        let depth_error = largest(az, bz, cz) * splat!(Vec4, 8.0 * F32_ROUNDING) + self.min_error;
        let error_bound = reach * splat!(Vec4, 16.0 * F32_ROUNDING) + depth_error;
        let area_error = error_bound * (reach + reach + error_bound);
        let misses = (Vec4::ZERO - bc.min(ca).min(ab)).cmpgt(area_error) & bc.max(ca).max(ab).cmpgt(area_error);
        misses.bitmask() ^ 0b1111
    }

    /// One corner of each triangle, as it looks down the ray.
    #[inline(always)]
    fn view(&self, leaf: &Leaf, corner: usize) -> [Vec4; 3] {
        let [x, y, z] = self.axes.map(|axis| {
            // SAFETY: `new` makes each axis 0, 1 or 2.
            unsafe { std::hint::assert_unchecked(axis < 3) };
            axis
        });
        let offset = |axis: usize| leaf.coordinates[axis][corner] - self.origin.as_ref()[axis];
        let depth = offset(z);
        let shear = self.shear.as_ref();
        [offset(x) - shear[x] * depth, offset(y) - shear[y] * depth, depth]
    }
}

/// How far a ray from `origin` may pass from a triangle, on any axis, and still have to be tested against it.
#[inline(always)]
pub fn ray_error_bound(origin: Vec3A, margin: Vec3A) -> f32 {
    let bound = origin.abs() * splat!(Vec3A, 2.0 * F32_ROUNDING) + margin * splat!(Vec3A, ERROR_PER_MARGIN);
    // The last term keeps the product of two error bounds from vanishing.
    (bound + splat!(Vec3A, ROOT_OF_MIN_POSITIVE)).max_element()
}

/// For each of four triangles, a plane with all of the triangle beyond it, as seen from some point.
///
/// No part of a triangle is nearer, in any direction, than its nearest corner. So whatever direction is chosen, and
/// however it is rounded, the gap is never too large. The better the direction, the nearer it is to the true one.
#[derive(Clone, Copy)]
pub struct BoundingPlanes {
    /// Unit vectors from the point to the planes.
    pub toward: Vectors,
    pub gap: Vec4,
}

/// Four triangles, scaled, as seen from a point for each.
pub struct Corners {
    offsets: [Vectors; 3],
    /// The most that rounding can have moved a corner.
    error_bound: Vec4,
}

impl Corners {
    /// `size` is that of the largest coordinate of `point`.
    #[inline(always)]
    pub fn new(leaf: &Leaf, scale: Vectors, point: Vectors, size: Vec4) -> Self {
        let [x, y, z] = leaf.coordinates;
        let offset = |corner: usize| Vectors([x[corner], y[corner], z[corner]]) * scale - point;
        Self::of([offset(0), offset(1), offset(2)], size)
    }

    /// The same from the corners' offsets.
    #[inline(always)]
    pub fn of([a, b, c]: [Vectors; 3], size: Vec4) -> Self {
        let Vectors(most) = a.zip(b, Vec4::max).zip(c, Vec4::max);
        let Vectors(least) = a.zip(b, Vec4::min).zip(c, Vec4::min);
        let reach = (most[0].max(most[1]).max(most[2]) + size).max(size - least[0].min(least[1]).min(least[2]));
        Self { offsets: [a, b, c], error_bound: reach * (4.0 * F32_ROUNDING) }
    }

    /// Toward each triangle's middle. That is nearly the best way when the triangle is small beside its distance.
    #[inline(always)]
    pub fn rough_planes(&self) -> BoundingPlanes {
        let [a, b, c] = self.offsets;
        self.planes_along(a + b + c)
    }

    /// Toward each triangle's nearest point: on its rim, or straight down on its face.
    #[inline(always)]
    pub fn tight_planes(&self) -> BoundingPlanes {
        let [a, b, c] = self.offsets;
        let rim = self.planes_along(nearest_on_rim(a, b, c));

        // Dividing by the length keeps the square of an area from overflowing or vanishing.
        let normal = ((b - a) * lengths(b - a).recip()).cross(c - a);
        let face = self.planes_along(normal * Vec4::ONE.copysign(normal.dot(a)));
        let toward = Vectors::select(face.gap.cmpgt(rim.gap), face.toward, rim.toward);
        BoundingPlanes { toward, gap: rim.gap.max(face.gap) }
    }

    #[inline(always)]
    fn planes_along(&self, direction: Vectors) -> BoundingPlanes {
        let [a, b, c] = self.offsets;
        let length = lengths(direction);
        let gap = a.dot(direction).min(b.dot(direction)).min(c.dot(direction)) / length - self.error_bound;
        BoundingPlanes { toward: direction * length.recip(), gap }
    }
}
