//! Cuts short runs of items. A run is sorted once along each axis, and any part of it is then a bit mask over each of
//! the three orders. So cuts are priced exactly, and no item moves again.

use glam::Vec3A;

use super::axes::{ByAxis, Cheapest, ROUNDING_BIAS};
use super::{Bounds, Item, LeafSize};

/// The longest run that is sorted: one item for each bit of a mask.
pub const MAX_SORTED: usize = 64;

/// The most items under a node whose children are all leaves of four.
const ITEMS_PER_NODE: u32 = 16;

/// A run that is flat along an axis is taken to be this wide, so that dividing by its width cannot overflow.
const MIN_WIDTH: f32 = 1e-30;

/// A sort key is a centre in this many steps, and then the item's place in the run, which makes it unique.
const KEY_STEPS: usize = (1 << 16) / MAX_SORTED;

/// What a side costs for each unit of its area, by how many leaves it needs. It rises a hair faster than they do, so
/// that among boxes that are all alike the middle cut wins, and the tree stays shallow.
static WEIGHTS: [f32; MAX_SORTED + 1] = {
    let mut weights = [0.0; _];
    let mut leaves = 0;
    while leaves <= MAX_SORTED {
        weights[leaves] = leaves as f32 + (leaves * leaves) as f32 / 4096.0;
        leaves += 1;
    }
    weights
};

/// Some of the items of a sorted run: for each axis, a bit for each of their ranks.
pub type Members = [u64; 3];

/// Some members in two parts.
pub struct Cut {
    pub sides: [Bounds; 2],
    pub first: Members,
}

/// A run of items in their order along each axis.
pub struct SortedRun {
    /// After each order comes [`Item::NONE`], which is what an empty mask leads to. So a short leaf needs no branch.
    items: [[Item; MAX_SORTED + 1]; 3],
    /// For each item in each order, its ranks along all three axes.
    ranks: [[[u8; 4]; MAX_SORTED + 1]; 3],
}

/// Scratch space, which every cut uses again.
pub struct Prices {
    /// The boxes of the items between one place that may be cut and the next, along each axis.
    stretches: [ByAxis; MAX_SORTED],
    /// The cost of all up to the end of each.
    costs_below: [Vec3A; MAX_SORTED],
}

impl Prices {
    #[inline(always)]
    pub fn new() -> Self {
        Self { stretches: [ByAxis::ZERO; _], costs_below: [Vec3A::ZERO; _] }
    }
}

impl SortedRun {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: [[Item::ZERO; _]; 3], ranks: [[[0; 4]; _]; 3] }
    }

    /// Takes these items, which lie in `bounds`, and returns them all as members.
    #[inline(always)]
    pub fn sort(&mut self, items: &[Item], bounds: &Bounds) -> Members {
        assert!(items.len() <= MAX_SORTED);
        let lowest = bounds.min * 2.0;
        let steps_per_unit = (KEY_STEPS - 1) as f32 / (bounds.max * 2.0 - lowest).max(Vec3A::splat(MIN_WIDTH));
        let mut keys = [[i16::MAX; MAX_SORTED]; 3];
        for (place, item) in items.iter().enumerate() {
            // Adding half the steps flips the key's top bit, so that the keys sort rightly as signed numbers.
            let steps =
                ((item.center() - lowest) * steps_per_unit + (ROUNDING_BIAS + (KEY_STEPS / 2) as f32)).to_array();
            for axis in 0..3 {
                keys[axis][place] = ((steps[axis].to_bits() as usize % KEY_STEPS) * MAX_SORTED + place) as i16;
            }
        }

        let mut ranks = [[0; MAX_SORTED]; 3];
        keys.iter().zip(&mut ranks).for_each(|(keys, ranks)| rank(keys, items.len(), ranks));
        for (place, item) in items.iter().enumerate() {
            let along = |axis: usize| ranks[axis][place] as usize % MAX_SORTED;
            let along_all = ((along(0) | along(1) << 8 | along(2) << 16) as u32).to_le_bytes();
            let item = item.copied();
            for axis in 0..3 {
                self.items[axis][along(axis)] = item;
                self.ranks[axis][along(axis)] = along_all;
            }
        }
        self.items.iter_mut().for_each(|order| order[MAX_SORTED] = Item::NONE);
        [u64::MAX >> (MAX_SORTED - items.len()); 3]
    }

    /// The numbers of the first four members.
    #[inline(always)]
    pub fn numbers(&self, [mut left, ..]: Members) -> [u32; 4] {
        let mut next = || self.items[0][take_lowest(&mut left)].number();
        [next(), next(), next(), next()]
    }

    /// Cuts some members in two where area × leaves, summed over both sides, is least.
    #[inline(never)]
    pub fn cut(&self, members: &Members, leaf_size: LeafSize, must_be_even: bool, prices: &mut Prices) -> Cut {
        // Items that fit one node are cut between whole leaves. More may be cut between pairs, which finds tighter
        // boxes. The step is a constant in each call, so that each gets a copy of the code with its loops unrolled.
        if leaf_size == LeafSize::One {
            self.cut_by(1, LeafSize::One, members, must_be_even, prices)
        } else if members[0].count_ones() > ITEMS_PER_NODE && !must_be_even {
            self.cut_by(2, LeafSize::Four, members, false, prices)
        } else {
            self.cut_by(4, LeafSize::Four, members, must_be_even, prices)
        }
    }

    /// The same, where the first side has a multiple of `step` items.
    #[inline(always)]
    fn cut_by(&self, step: usize, leaf_size: LeafSize, members: &Members, is_even: bool, prices: &mut Prices) -> Cut {
        let len = members[0].count_ones() as usize;
        let count = len.div_ceil(step);
        let stretches = &mut prices.stretches[..count];
        let weight = |items: usize| WEIGHTS[items.div_ceil(leaf_size as usize)];

        let mut left = *members;
        let mut side = ByAxis::EMPTY;
        for (place, stretch) in stretches.iter_mut().enumerate() {
            *stretch = self.take_boxes(&mut left, step);
            side = side.union(stretch);
            prices.costs_below[place] = side.areas() * weight((place + 1) * step);
        }
        let mut side = ByAxis::EMPTY;
        let mut cheapest = Cheapest::NONE;
        for place in (1..count).rev() {
            side = side.union(&stretches[place]);
            cheapest.add(prices.costs_below[place - 1] + side.areas() * weight(len - place * step), place);
        }
        let (axis, cost, place) = cheapest.of_all_axes();
        let place = if !is_even && cost > 0.0 && cost.is_finite() { place } else { count / 2 };

        let mut first = [0; 3];
        let mut first_bounds = Bounds::EMPTY;
        let mut left = members[axis];
        for stretch in &stretches[..place] {
            first_bounds = first_bounds.union(stretch.0[axis]);
            for _ in 0..step {
                let ranks = &self.ranks[axis][take_lowest(&mut left)];
                first[0] |= 1u64.wrapping_shl(ranks[0].into());
                first[1] |= 1u64.wrapping_shl(ranks[1].into());
                first[2] |= 1u64.wrapping_shl(ranks[2].into());
            }
        }
        let rest_bounds = stretches[place..].iter().fold(Bounds::EMPTY, |all, stretch| all.union(stretch.0[axis]));
        Cut { sides: [first_bounds, rest_bounds], first }
    }

    /// Takes the first one, two or four members along each axis, and returns the boxes around them.
    #[inline(always)]
    fn take_boxes(&self, left: &mut Members, count: usize) -> ByAxis {
        let mut boxes = self.take_box(left);
        if count >= 2 {
            boxes = boxes.union(&self.take_box(left));
        }
        if count == 4 {
            boxes = boxes.union(&self.take_box(left).union(&self.take_box(left)));
        }
        boxes
    }

    #[inline(always)]
    fn take_box(&self, [x, y, z]: &mut Members) -> ByAxis {
        let [by_x, by_y, by_z] = &self.items;
        ByAxis([by_x[take_lowest(x)].bounds(), by_y[take_lowest(y)].bounds(), by_z[take_lowest(z)].bounds()])
    }
}

/// Clears the lowest bit, and returns which it was. With none set, that is 64.
#[inline(always)]
fn take_lowest(mask: &mut u64) -> usize {
    let lowest = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    lowest
}

/// For each of the first `count` keys, counts those that are less. Comparing every pair, eight at a time, is quicker
/// than a sort with branches. The keys after `count` must be the greatest that there is.
#[cfg(target_feature = "simd128")]
#[inline(never)]
fn rank(keys: &[i16; MAX_SORTED], count: usize, ranks: &mut [i16; MAX_SORTED]) {
    use std::arch::wasm32::{i16x8_gt, i16x8_splat, i16x8_sub, v128};
    use std::mem::transmute;
    for (chunk, ranks) in keys.as_chunks().0.iter().zip(ranks.as_chunks_mut().0).take(count.div_ceil(32)) {
        // SAFETY: both types are 64 bytes, of which any pattern is a value.
        let [a, b, c, d] = unsafe { transmute::<[i16; 32], [v128; 4]>(*chunk) };
        // A comparison that holds gives −1.
        let count_in = |sums: [v128; 4], key: i16| {
            let add = |sum: v128, keys: v128| i16x8_sub(sum, i16x8_gt(keys, i16x8_splat(key)));
            [add(sums[0], a), add(sums[1], b), add(sums[2], c), add(sums[3], d)]
        };
        let pairs = keys.as_chunks().0.iter().take(count.div_ceil(2));
        let sums = pairs.fold([i16x8_splat(0); 4], |sums, &[one, other]| count_in(count_in(sums, one), other));
        // SAFETY: as above.
        *ranks = unsafe { transmute::<[v128; 4], [i16; 32]>(sums) };
    }
}

#[cfg(not(target_feature = "simd128"))]
fn rank(keys: &[i16; MAX_SORTED], count: usize, ranks: &mut [i16; MAX_SORTED]) {
    for other in &keys[..count] {
        ranks.iter_mut().zip(keys).for_each(|(rank, key)| *rank += i16::from(other < key));
    }
}
