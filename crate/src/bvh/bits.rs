//! Compares floats as integers, which takes one cycle where a comparison of floats takes four. Embree does the same.
//!
//! Floats that are not negative sort as their bits do, and negative ones are negative integers. So a comparison is
//! right unless both are negative, or one is −0. Natively these stay floats, since SSE2 has no minimum of integers.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::{i32x4_lt, i32x4_max, i32x4_min, v128, v128_and};

use glam::{BVec4A, Vec4};

#[inline(always)]
pub fn max(a: Vec4, b: Vec4) -> Vec4 {
    #[cfg(target_feature = "simd128")]
    return i32x4_max(a.into(), b.into()).into();
    #[cfg(not(target_feature = "simd128"))]
    a.max(b)
}

#[inline(always)]
pub fn min(a: Vec4, b: Vec4) -> Vec4 {
    #[cfg(target_feature = "simd128")]
    return i32x4_min(a.into(), b.into()).into();
    #[cfg(not(target_feature = "simd128"))]
    a.min(b)
}

/// Clears each sign. The mask is read from memory, since V8 would build it again for each `abs`.
#[inline(always)]
pub fn abs(a: Vec4) -> Vec4 {
    #[cfg(target_feature = "simd128")]
    return v128_and(a.into(), super::splat!(Vec4, f32::from_bits(0x7fff_ffff)).into()).into();
    #[cfg(not(target_feature = "simd128"))]
    a.abs()
}

#[inline(always)]
pub fn less(a: Vec4, b: Vec4) -> BVec4A {
    #[cfg(target_feature = "simd128")]
    // SAFETY: a `BVec4A` is a `v128` whose lanes are all ones or all zeros, which is what a comparison gives.
    return unsafe { std::mem::transmute::<v128, BVec4A>(i32x4_lt(a.into(), b.into())) };
    #[cfg(not(target_feature = "simd128"))]
    a.cmplt(b)
}
