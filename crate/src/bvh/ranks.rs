//! Picks the nearest of a node's four children without a branch.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::*;

use glam::{BVec4A, Vec4};

/// The bits of a score, which sort as it does, with its lane's number in the lowest two. So no two ranks are equal,
/// and the least of them says where it came from.
#[derive(Clone, Copy)]
pub struct Rank(u32);

impl Rank {
    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % 4
    }

    /// Whether its score is clearly over `limit`, as every score is over a negative one.
    #[inline(always)]
    pub fn is_beyond(self, limit: f32) -> bool {
        self.0 as i32 > (limit.to_bits() | 3) as i32
    }
}

/// A [`Rank`] for each lane. That of a lane that is ruled out is all ones, and so above all others.
#[derive(Clone, Copy)]
pub struct Ranks(#[cfg(target_feature = "simd128")] v128, #[cfg(not(target_feature = "simd128"))] [u32; 4]);

#[cfg(target_feature = "simd128")]
impl Ranks {
    /// No score may be negative.
    #[inline(always)]
    pub fn new(scores: Vec4, is_out: BVec4A) -> Self {
        // SAFETY: a `BVec4A` is a `v128`, with all ones in the lanes that are set.
        let outs = unsafe { std::mem::transmute::<BVec4A, v128>(is_out) };
        let high_bits = v128_and(scores.into(), super::loaded(&const { u32x4(!3, !3, !3, !3) }));
        Self(v128_or(v128_or(high_bits, super::loaded(&const { u32x4(0, 1, 2, 3) })), outs))
    }

    /// The least rank, and the ranks with that one out.
    #[inline(always)]
    pub fn take_least(self) -> (Rank, Self) {
        let pairs = u32x4_min(self.0, u32x4_shuffle::<2, 3, 0, 1>(self.0, self.0));
        let least = u32x4_min(pairs, u32x4_shuffle::<1, 0, 3, 2>(pairs, pairs));
        (Rank(u32x4_extract_lane::<0>(least)), Self(v128_or(self.0, u32x4_eq(self.0, least))))
    }

    #[inline(always)]
    pub fn are_all_out(self) -> bool {
        u32x4_bitmask(self.0) == 0b1111
    }
}

#[cfg(not(target_feature = "simd128"))]
impl Ranks {
    #[inline(always)]
    pub fn new(scores: Vec4, is_out: BVec4A) -> Self {
        let scores = scores.abs().to_array();
        let outs = <[u32; 4]>::from(is_out);
        Self([0, 1, 2, 3].map(|lane| scores[lane].to_bits() & !3 | lane as u32 | outs[lane]))
    }

    #[inline(always)]
    pub fn take_least(self) -> (Rank, Self) {
        let [a, b, c, d] = self.0;
        let least = a.min(b).min(c.min(d));
        (Rank(least), Self(self.0.map(|rank| if rank == least { u32::MAX } else { rank })))
    }

    #[inline(always)]
    pub fn are_all_out(self) -> bool {
        self.0 == [u32::MAX; 4]
    }
}
