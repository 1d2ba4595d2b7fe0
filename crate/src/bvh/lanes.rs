//! Four vectors at once.

use std::ops::{Add, Mul, Sub};

use glam::{BVec4A, DVec3, Vec3A, Vec4};

/// A vector in each of four lanes, kept as all the x, all the y and all the z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vectors(pub [Vec4; 3]);

impl Vectors {
    /// The same vector in every lane.
    #[inline(always)]
    pub fn splat(vector: Vec3A) -> Self {
        Self([Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Vec4 {
        (self * other).sum()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    /// The sum of each vector's components.
    #[inline(always)]
    pub fn sum(self) -> Vec4 {
        self.0[0] + self.0[1] + self.0[2]
    }

    /// The largest of each vector's components.
    #[inline(always)]
    pub fn largest(self) -> Vec4 {
        self.0[0].max(self.0[1]).max(self.0[2])
    }

    /// The smallest of each vector's components.
    #[inline(always)]
    pub fn smallest(self) -> Vec4 {
        self.0[0].min(self.0[1]).min(self.0[2])
    }

    /// Each vector's components along three other axes.
    #[inline(always)]
    pub fn along(self, axes: &[Self; 3]) -> Self {
        Self([axes[0].dot(self), axes[1].dot(self), axes[2].dot(self)])
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let Self([ax, ay, az]) = self;
        let Self([bx, by, bz]) = other;
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// In each lane, the vector of `chosen` where `mask` is set, and of `otherwise` where it is not.
    #[inline(always)]
    pub fn select(mask: BVec4A, chosen: Self, otherwise: Self) -> Self {
        chosen.zip(otherwise, |chosen, otherwise| Vec4::select(mask, chosen, otherwise))
    }

    /// Applies `combine` to each axis of the two.
    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1]), combine(self.0[2], other.0[2])])
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Vec4::add)
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Vec4::sub)
    }
}

impl Mul for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, Vec4::mul)
    }
}

impl Mul<Vec4> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: Vec4) -> Self {
        self * Self([factors; 3])
    }
}

/// A vector rounded to f32.
#[inline(always)]
pub fn rounded(vector: DVec3) -> Vec3A {
    Vec3A::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

/// The lanes whose bits are set in `mask`, lowest first.
#[inline(always)]
pub fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize & 3);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The square root of each lane. glam takes them one at a time.
#[inline(always)]
pub fn roots(lanes: Vec4) -> Vec4 {
    #[cfg(target_feature = "simd128")]
    return std::arch::wasm32::f32x4_sqrt(lanes.into()).into();
    #[cfg(not(target_feature = "simd128"))]
    lanes.sqrt()
}

/// A hair more than each length, so that it can be divided by.
#[inline(always)]
pub fn lengths(vectors: Vectors) -> Vec4 {
    roots(vectors.dot(vectors) + f32::MIN_POSITIVE)
}

/// The point of each triangle's rim that is nearest to the origin.
#[inline(always)]
pub fn nearest_on_rim(a: Vectors, b: Vectors, c: Vectors) -> Vectors {
    let nearer = |p: Vectors, q: Vectors| Vectors::select(p.dot(p).cmple(q.dot(q)), p, q);
    nearer(nearer(nearest_on(a, b), nearest_on(b, c)), nearest_on(c, a))
}

/// The point of each edge that is nearest to the origin.
#[inline(always)]
fn nearest_on(from: Vectors, to: Vectors) -> Vectors {
    let edge = to - from;
    let fraction = -from.dot(edge) / (edge.dot(edge) + f32::MIN_POSITIVE);
    from + edge * fraction.max(Vec4::ZERO).min(Vec4::ONE)
}
