//! Cuts a long run of items in two.

use std::hint::{assert_unchecked, black_box};

use glam::Vec3A;

use super::axes::{ByAxis, Cheapest, ROUNDING_BIAS};
use super::{Bounds, Item, LeafSize};
use crate::IS_FIGURE;

const BINS: usize = 16;

/// An item with this share of the area of its whole run is huge.
const HUGE: f32 = 0.25;

/// A run of n items is priced on a sample of about √(n × this) of them.
const SAMPLING: usize = 16;

/// A sample whose box has no more than this share of the area of its run's box has missed something.
const POOR_SAMPLE: f32 = 0.5;

/// Scratch space, which every cut uses again.
pub struct Bins {
    bins: [Bin; BINS],
    costs_above: [Vec3A; BINS],
}

impl Bins {
    #[inline(always)]
    pub fn new() -> Self {
        Self { bins: [Bin { boxes: ByAxis::ZERO, counts: Vec3A::ZERO }; _], costs_above: [Vec3A::ZERO; _] }
    }

    /// Cuts where area × count, summed over both sides, is least: the binned surface area heuristic (Wald 2007).
    ///
    /// Moves each item to its side, and returns how many come first, unless their centres are too alike to be split.
    #[inline(never)]
    pub fn cut_by_area(&mut self, items: &mut [Item], bounds: &Bounds) -> Option<usize> {
        let len = items.len();
        let if_split = |count: usize| (count > 0 && count < len).then_some(count);

        // A sample finds nearly as good a cut, unless it has missed something far away, or huge such as a floor.
        let mut stride = if IS_FIGURE { 1 } else { (len / SAMPLING).isqrt().max(1) };
        let (mut centers, sampled) = sample_bounds(items, stride);
        if !IS_FIGURE && sampled.area() <= POOR_SAMPLE * bounds.area() {
            // What is huge would swell every box above it, so it is set apart now, wherever its centre is.
            let huge = HUGE * bounds.area();
            if let Some(count) = if_split(partition(items, |item| item.bounds().area() > huge)) {
                return Some(count);
            }
            stride = 1;
            centers = sample_bounds(items, stride).0;
        }

        // On the other axes nothing is below the plane, so the same test serves for any axis.
        let (axis, level) = self.cheapest_plane(items, stride, &centers)?;
        let plane = Vec3A::select(Vec3A::AXES[axis].cmpgt(Vec3A::ZERO), Vec3A::splat(level), Vec3A::NEG_INFINITY);
        if_split(partition(items, |item| item.center().cmplt(plane).any()))
    }

    #[inline(never)]
    fn cheapest_plane(&mut self, items: &[Item], stride: usize, centers: &Bounds) -> Option<(usize, f32)> {
        // Hidden from the optimiser, which in WebAssembly would copy a constant into each bin with a slow call.
        let empty = black_box(&Bounds::EMPTY).copied();
        self.bins.iter_mut().for_each(|bin| *bin = Bin { boxes: ByAxis([empty, empty, empty]), counts: Vec3A::ZERO });

        // Drop each item in a bin on all three axes at once.
        let width = ((centers.max - centers.min) / (BINS - 1) as f32).max(Vec3A::splat(f32::MIN_POSITIVE));
        let bins_per_unit = width.recip();
        let mut index = 0;
        while let Some(item) = items.get(index) {
            let rounded = ((item.center() - centers.min) * bins_per_unit + ROUNDING_BIAS).to_array();
            for (axis, rounded) in rounded.iter().enumerate() {
                let bin = &mut self.bins[rounded.to_bits() as usize % BINS];
                bin.boxes.0[axis] = bin.boxes.0[axis].union(item.bounds());
                bin.counts += Vec3A::AXES[axis];
            }
            index += stride;
        }

        // Price each cut between bins. An empty side costs ∞ × 0, which is NaN and never the least.
        let mut side = Bin::EMPTY;
        for bin in (1..BINS).rev() {
            self.costs_above[bin] = side.add(&self.bins[bin]);
        }
        let mut side = Bin::EMPTY;
        let mut cheapest = Cheapest::NONE;
        for bin in 1..BINS {
            cheapest.add(side.add(&self.bins[bin - 1]) + self.costs_above[bin], bin);
        }
        let (axis, cost, bin) = cheapest.of_all_axes();
        // Along a line nothing has area, and every cut is free. The middle keeps the tree shallow.
        let bin = if cost > 0.0 { bin } else { BINS / 2 };
        cost.is_finite().then(|| (axis, centers.min[axis] + width[axis] * (bin as f32 - 0.5)))
    }
}

/// How many of `len` items come first in a cut near the middle that leaves a whole number of leaves there.
pub fn cut_in_half(len: usize, leaf_size: LeafSize) -> usize {
    leaf_size as usize * (len.div_ceil(leaf_size as usize) / 2)
}

/// The box around some items. The loop is unrolled by four, since in WebAssembly its overhead costs as much as an item.
#[inline(never)]
pub fn bounds_of(items: &[Item]) -> Bounds {
    let (fours, rest) = if IS_FIGURE { (&[][..], items) } else { items.as_chunks() };
    let of_four = |[a, b, c, d]: &[Item; 4]| a.bounds().union(b.bounds()).union(c.bounds().union(d.bounds()));
    let most = fours.iter().fold(Bounds::EMPTY, |all, four| all.union(of_four(four)));
    rest.iter().fold(most, |all, item| all.union(item.bounds()))
}

/// The boxes around the centres, and around the whole, of every `stride`th item.
#[inline(never)]
fn sample_bounds(items: &[Item], stride: usize) -> (Bounds, Bounds) {
    let mut centers = Bounds::EMPTY;
    let mut whole = Bounds::EMPTY;
    let mut index = 0;
    while let Some(item) = items.get(index) {
        centers = centers.union(Bounds { min: item.center(), max: item.center() });
        whole = whole.union(item.bounds());
        index += stride;
    }
    (centers, whole)
}

/// A bin on each axis.
#[derive(Clone, Copy)]
struct Bin {
    boxes: ByAxis,
    counts: Vec3A,
}

impl Bin {
    const EMPTY: Self = Self { boxes: ByAxis::EMPTY, counts: Vec3A::ZERO };

    /// Takes in the items of another, and returns the cost of them all.
    #[inline(always)]
    fn add(&mut self, other: &Self) -> Vec3A {
        *self = Self { boxes: self.boxes.union(&other.boxes), counts: self.counts + other.counts };
        self.boxes.areas() * self.counts
    }
}

/// Moves to the front the items that pass `is_first`. It always swaps, because a branch here cannot be predicted.
#[inline(never)]
fn partition(items: &mut [Item], is_first: impl Fn(&Item) -> bool) -> usize {
    let len = items.len();
    let mut count = 0;
    let mut step = |index: usize| {
        // SAFETY: the loops below take each index under `len` in turn, and `count` grows by at most one for each.
        unsafe { assert_unchecked(count < items.len() && index < items.len()) };
        let item = items[index].copied();
        items[index] = items[count].copied();
        items[count] = item;
        count += usize::from(is_first(&item));
    };
    // Unrolled by hand, as in `bounds_of`.
    for four in 0..len / 4 {
        step(4 * four);
        step(4 * four + 1);
        step(4 * four + 2);
        step(4 * four + 3);
    }
    (len / 4 * 4..len).for_each(step);
    count
}
