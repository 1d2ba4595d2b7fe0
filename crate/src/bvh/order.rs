//! Sorts four lanes without a branch: six comparisons pick one of the shuffles in a table.

use glam::{Vec4, Vec4Swizzles};

/// For each byte of four sorted lanes, the byte that it comes from.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct LaneOrder([u8; 16]);

/// The lanes that each bit of an index into the table compares.
const PAIRS: [(usize, usize); 6] = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)];

static ORDERS: [LaneOrder; 64] = {
    let mut orders = [LaneOrder([0; 16]); 64];
    let mut index = 0;
    while index < 64 {
        orders[index] = LaneOrder::of_comparisons(index);
        index += 1;
    }
    orders
};

/// For each set of lanes, a mask of the comparisons between two of its lanes, and the results to force on the others.
static AMONG: [(u8, u8); 16] = {
    let mut table = [(0, 0); 16];
    let mut index = 0;
    while index < 16 * PAIRS.len() {
        let lanes = index % 16;
        let pair = index / 16;
        let has_first = lanes >> PAIRS[pair].0 & 1 == 1;
        let has_second = lanes >> PAIRS[pair].1 & 1 == 1;
        table[lanes].0 |= ((has_first && has_second) as u8) << pair;
        table[lanes].1 |= (!has_first as u8) << pair;
        index += 1;
    }
    table
};

/// A bit for each of the [`PAIRS`] whose first key is the less.
#[inline(always)]
fn comparisons(keys: Vec4) -> u8 {
    (keys.cmplt(keys.yzwx()).bitmask() | (keys.cmplt(keys.zwxy()).bitmask() & 0b11) << 4) as u8
}

impl LaneOrder {
    /// The order that puts the largest key first. Equal keys come in any order.
    #[inline(always)]
    pub fn descending(keys: Vec4) -> Self {
        ORDERS[usize::from(comparisons(keys))]
    }

    /// The same for the keys whose bits are set in `lanes`. The others come last.
    #[inline(always)]
    pub fn descending_among(lanes: u32, keys: Vec4) -> Self {
        // A lane that is left out loses to each lane that is not, whatever the keys are.
        let (kept, forced) = AMONG[lanes as usize % 16];
        ORDERS[(comparisons(keys) & kept | forced) as usize % 64]
    }

    /// A lane's rank is the number of comparisons that it lost. Equal keys can give two lanes one rank, so the lane's
    /// number breaks ties.
    const fn of_comparisons(bits: usize) -> Self {
        let mut ranks = [0, 1, 2, 3];
        let mut pair = 0;
        while pair < PAIRS.len() {
            ranks[if bits >> pair & 1 == 1 { PAIRS[pair].0 } else { PAIRS[pair].1 }] += 4;
            pair += 1;
        }
        let mut bytes = [0; 16];
        let mut byte = 0;
        while byte < 16 {
            let [a, b, c, d] = ranks;
            let rank = ranks[byte / 4];
            let place = (a < rank) as usize + (b < rank) as usize + (c < rank) as usize + (d < rank) as usize;
            bytes[4 * place + byte % 4] = byte as u8;
            byte += 1;
        }
        Self(bytes)
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    pub fn apply(self, lanes: [u32; 4]) -> [u32; 4] {
        use std::arch::wasm32::{i8x16_swizzle, v128};
        use std::mem::transmute;
        // SAFETY: all three types are 16 bytes, of which any pattern is a value.
        unsafe {
            transmute::<v128, [u32; 4]>(i8x16_swizzle(
                transmute::<[u32; 4], v128>(lanes),
                transmute::<[u8; 16], v128>(self.0),
            ))
        }
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    pub fn apply(self, lanes: [u32; 4]) -> [u32; 4] {
        [0, 4, 8, 12].map(|byte| lanes[usize::from(self.0[byte]) / 4 % 4])
    }
}
