//! The small values that every other module passes around.

mod aabb;
mod array_vec;
pub(crate) mod check;
mod frame;
mod ray;
mod shear;
mod sort;
pub mod tolerance;
mod triangle;

pub use aabb::Aabb;
pub(crate) use array_vec::ArrayVec;
pub use frame::Frame;
pub use ray::{Ray, Span};
pub(crate) use shear::{inverse_shear, shear_matrix};
pub(crate) use sort::sort_by_key;
pub use triangle::Triangle;

/// Squared lengths in this range are far from overflow and underflow.
const SAFE_SQUARES: std::ops::Range<f64> = 1e-200..1e200;

/// The smaller of two numbers. `f64::min` handles NaN, which costs a call in WebAssembly, and no NaN gets this far.
///
/// V8 compiles the plain comparison to a branch, which is often mispredicted.
/// The vector instruction gives the same bits.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    #[cfg(target_feature = "simd128")]
    if !crate::IS_FIGURE {
        use std::arch::wasm32::{f64x2_extract_lane, f64x2_pmin, f64x2_splat};
        return f64x2_extract_lane::<0>(f64x2_pmin(f64x2_splat(a), f64x2_splat(b)));
    }
    if b < a { b } else { a }
}

/// The larger of two numbers. See [`min`].
#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    #[cfg(target_feature = "simd128")]
    if !crate::IS_FIGURE {
        use std::arch::wasm32::{f64x2_extract_lane, f64x2_pmax, f64x2_splat};
        return f64x2_extract_lane::<0>(f64x2_pmax(f64x2_splat(a), f64x2_splat(b)));
    }
    if b > a { b } else { a }
}

/// `value`, kept from `low` to `high`. `f64::clamp` can panic,
/// and its message would add float printing to the download.
#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// The size of a vector's largest component, which sets how much rounding it carries.
#[inline(always)]
pub(crate) fn magnitude(vector: glam::DVec3) -> f64 {
    // Sizes sort as their bits do, and in WebAssembly only integers are compared without a branch.
    let size = |component: f64| component.to_bits() << 1;
    f64::from_bits(size(vector.x).max(size(vector.y)).max(size(vector.z)) >> 1)
}

/// The unit vector along one that is finite and not zero.
#[inline(always)]
pub(crate) fn unit(vector: glam::DVec3) -> glam::DVec3 {
    let vector = if has_safe_length(vector) { vector } else { vector / magnitude(vector) };
    vector / vector.length()
}

/// Whether a vector's squared length neither overflows nor underflows.
#[inline(always)]
fn has_safe_length(vector: glam::DVec3) -> bool {
    SAFE_SQUARES.contains(&vector.length_squared())
}
