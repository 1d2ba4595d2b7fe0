//! Boxes in f32, one at a time and four at a time.

use glam::{DVec3, Vec3A, Vec4};

use super::{Vectors, rounded};
use crate::math::Aabb;

/// One box, in the f32 that trees store.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    /// Inside out, so that it holds nothing and leaves a union unchanged.
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// The f32 box around an f64 one.
    #[inline]
    pub fn enclosing(exact: &Aabb) -> Self {
        let rounding = |corner: DVec3| corner.abs() * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
        let min = exact.min - rounding(exact.min);
        let max = exact.max + rounding(exact.max);
        Self { min: rounded(min), max: rounded(max) }
    }

    /// The box around the corners of four triangles.
    #[inline(always)]
    pub fn around(corners: [Vectors; 3]) -> Self {
        Boxes::around(corners).union()
    }

    pub fn to_aabb(self) -> Aabb {
        // Platforms disagree on the lesser of 0 and −0. Adding 0 makes both 0.
        Aabb { min: self.min.as_dvec3() + 0.0, max: self.max.as_dvec3() + 0.0 }
    }

    /// A copy that is made as two SIMD vectors. In WebAssembly a plain copy is made as four 64-bit integers, and
    /// reading a vector back from those stalls. The optimiser drops the `min` and the `max`,
    /// but keeps the vector loads and stores.
    #[inline(always)]
    pub fn copied(&self) -> Self {
        Self { min: self.min.min(self.min), max: self.max.max(self.max) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Half the surface area, which is in proportion to the chance that a random ray meets the box.
    #[inline]
    pub fn area(self) -> f32 {
        let size = self.max - self.min;
        size.x * (size.y + size.z) + size.y * size.z
    }
}

/// Four boxes, one in each lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Boxes {
    /// The lower faces on x, y and z, then the upper ones.
    pub planes: [Vec4; 6],
}

impl Boxes {
    pub const EMPTY: Self = Self::new([Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]);

    #[inline(always)]
    pub const fn new(min: [Vec4; 3], max: [Vec4; 3]) -> Self {
        Self { planes: [min[0], min[1], min[2], max[0], max[1], max[2]] }
    }

    /// The box around each of four triangles.
    #[inline(always)]
    pub fn around([a, b, c]: [Vectors; 3]) -> Self {
        Self::new(a.zip(b, Vec4::min).zip(c, Vec4::min).0, a.zip(b, Vec4::max).zip(c, Vec4::max).0)
    }

    #[inline(always)]
    pub fn from_lanes(lanes: [Bounds; 4]) -> Self {
        let transposed = |[a, b, c, d]: [Vec3A; 4]| {
            let rows = glam::Mat4::from_cols(a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)).transpose();
            [rows.x_axis, rows.y_axis, rows.z_axis]
        };
        let [a, b, c, d] = lanes;
        Self::new(transposed([a.min, b.min, c.min, d.min]), transposed([a.max, b.max, c.max, d.max]))
    }

    #[inline(always)]
    pub fn min(&self, axis: usize) -> Vec4 {
        self.planes[axis]
    }

    #[inline(always)]
    pub fn max(&self, axis: usize) -> Vec4 {
        self.planes[axis + 3]
    }

    #[inline(always)]
    pub fn lower_corners(&self) -> Vectors {
        Vectors([self.min(0), self.min(1), self.min(2)])
    }

    #[inline(always)]
    pub fn upper_corners(&self) -> Vectors {
        Vectors([self.max(0), self.max(1), self.max(2)])
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Bounds {
        let at = |plane: usize| self.planes[plane].as_ref()[lane];
        Bounds { min: Vec3A::new(at(0), at(1), at(2)), max: Vec3A::new(at(3), at(4), at(5)) }
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, bounds: Bounds) {
        let Bounds { min, max } = bounds;
        for (plane, value) in self.planes.iter_mut().zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
            plane.as_mut()[lane] = value;
        }
    }

    /// [`Bounds::area`] of each.
    #[inline(always)]
    pub fn areas(&self) -> Vec4 {
        let Vectors([x, y, z]) = self.upper_corners() - self.lower_corners();
        x * (y + z) + y * z
    }

    /// The box around all four.
    #[inline(always)]
    pub fn union(&self) -> Bounds {
        let [min_x, min_y, min_z, max_x, max_y, max_z] = self.planes;
        let low = glam::Mat4::from_cols(min_x, min_y, min_z, min_z).transpose();
        let high = glam::Mat4::from_cols(max_x, max_y, max_z, max_z).transpose();
        Bounds {
            min: Vec3A::from_vec4(low.x_axis.min(low.y_axis).min(low.z_axis.min(low.w_axis))),
            max: Vec3A::from_vec4(high.x_axis.max(high.y_axis).max(high.z_axis.max(high.w_axis))),
        }
    }
}
