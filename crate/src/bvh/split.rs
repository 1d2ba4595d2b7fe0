//! The two ways to cut a run of items in two. Each reorders them, and returns how many come first.

use glam::{Mat3A, Vec3A};

use super::build::FEW_LEAVES;
use super::{Bounds, Item};

const BINS: usize = 16;

/// The most items that an even split sorts: a few leaves of four.
const MAX_SORTED: usize = FEW_LEAVES * 4;

/// Cuts where area × count, summed over both sides, is least: the binned surface area heuristic (Wald 2007).
///
/// Returns `None` when the items' centres are too alike to be parted.
pub fn split_by_area(items: &mut [Item], bounds: Bounds, leaf_size: usize) -> Option<usize> {
    // A sample finds nearly as good a cut, unless it has missed something huge such as a floor.
    let mut stride = (items.len() / 16).isqrt().max(1);
    let (mut centers, sampled) = survey(items, stride);
    if stride > 1 && sampled.area() <= 0.5 * bounds.area() {
        stride = 1;
        centers = survey(items, stride).0;
    }

    // A leaf costs the same however full it is. Only a count of every item can tell how many leaves a side needs.
    let lanes = if stride == 1 { leaf_size as f32 } else { 1.0 };
    let (axis, plane) = cheapest_cut(items, stride, centers, lanes)?;
    let plane = Vec3A::splat(plane);
    let count = partition(items, |_, item| item.center().cmplt(plane).bitmask() >> axis & 1);
    (count > 0 && count < items.len()).then_some(count)
}

/// The boxes around the centres, and around the whole, of every `stride`th item.
fn survey(items: &[Item], stride: usize) -> (Bounds, Bounds) {
    items.iter().step_by(stride).fold((Bounds::EMPTY, Bounds::EMPTY), |(centers, whole), item| {
        (centers.union(Bounds { min: item.center(), max: item.center() }), whole.union(item.bounds()))
    })
}

#[inline(never)]
fn cheapest_cut(items: &[Item], stride: usize, centers: Bounds, lanes: f32) -> Option<(usize, f32)> {
    // Drop each item in a bin on all three axes at once. Adding 2²³ rounds, and leaves the bin in the lowest bits.
    let width = ((centers.max - centers.min) / (BINS - 1) as f32).max(Vec3A::splat(f32::MIN_POSITIVE));
    let bins_per_unit = width.recip();
    let mut bins = [Bins::EMPTY; BINS];
    for item in items.iter().step_by(stride) {
        let rounded = ((item.center() - centers.min) * bins_per_unit + 8_388_608.0).to_array();
        for axis in 0..3 {
            let bin = &mut bins[rounded[axis].to_bits() as usize % BINS];
            bin.boxes[axis] = bin.boxes[axis].union(item.bounds());
            bin.counts += Vec3A::AXES[axis];
        }
    }

    // Price each cut between bins. An empty side costs ∞ × 0, which is NaN and never the least.
    let cost = |side: &Bins| areas(side.boxes) * (side.counts / lanes).ceil();
    let (mut side, mut cost_above) = (Bins::EMPTY, [Vec3A::ZERO; BINS]);
    for bin in (1..BINS).rev() {
        side.absorb(&bins[bin]);
        cost_above[bin] = cost(&side);
    }
    let mut side = Bins::EMPTY;
    let mut least = Vec3A::INFINITY;
    let mut cuts = Vec3A::ZERO;
    for bin in 0..BINS - 1 {
        side.absorb(&bins[bin]);
        let cost = cost(&side) + cost_above[bin + 1];
        let is_less = cost.cmplt(least);
        least = Vec3A::select(is_less, cost, least);
        cuts = Vec3A::select(is_less, Vec3A::splat(bin as f32), cuts);
    }
    let axis = least.min_position();
    // Along a line nothing has area, and every cut is free. The middle keeps the tree shallow.
    let cut = if least[axis] > 0.0 { cuts[axis] } else { (BINS / 2 - 1) as f32 };
    least[axis].is_finite().then(|| (axis, centers.min[axis] + width[axis] * (cut + 0.5)))
}

/// A bin on each axis.
#[derive(Clone, Copy)]
struct Bins {
    boxes: [Bounds; 3],
    counts: Vec3A,
}

impl Bins {
    const EMPTY: Self = Self { boxes: [Bounds::EMPTY; 3], counts: Vec3A::ZERO };

    #[inline(always)]
    fn absorb(&mut self, other: &Self) {
        let [a, b, c] = self.boxes;
        let [d, e, f] = other.boxes;
        *self = Self { boxes: [a.union(d), b.union(e), c.union(f)], counts: self.counts + other.counts };
    }
}

/// Moves to the front the items for which `is_first` is 1. It always swaps, because a branch here cannot be predicted.
#[inline(never)]
fn partition(items: &mut [Item], is_first: impl Fn(usize, &Item) -> u32) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let item = items[index];
        items.swap(index, count);
        count += is_first(index, &item) as usize;
    }
    count
}

/// Cuts near the middle, leaving a whole number of leaves first. A few items are cut across the axis that leaves the
/// least area.
#[inline(never)]
pub fn split_evenly(items: &mut [Item], leaf_size: usize) -> usize {
    let count = leaf_size * (items.len().div_ceil(leaf_size) / 2);
    if items.len() > MAX_SORTED {
        return count;
    }

    // An item's rank on each axis is the count of those before it, which takes no branches.
    let mut ranks = [Vec3A::ZERO; MAX_SORTED];
    for (index, item) in items.iter().enumerate() {
        let center = item.center();
        let mut rank = Vec3A::ZERO;
        for (earlier, earlier_rank) in items[..index].iter().zip(&mut ranks) {
            let is_before = Vec3A::select(earlier.center().cmple(center), Vec3A::ONE, Vec3A::ZERO);
            rank += is_before;
            *earlier_rank += Vec3A::ONE - is_before;
        }
        ranks[index] = rank;
    }
    let is_first = |index: usize| ranks[index % MAX_SORTED].cmplt(Vec3A::splat(count as f32)).bitmask();

    let mut sides = [[Bounds::EMPTY; 2]; 3];
    for (index, item) in items.iter().enumerate() {
        for (axis, sides) in sides.iter_mut().enumerate() {
            let side = &mut sides[is_first(index) as usize >> axis & 1];
            *side = side.union(item.bounds());
        }
    }
    let [x, y, z] = sides;
    let axis = (areas([x[0], y[0], z[0]]) + areas([x[1], y[1], z[1]])).min_position();
    partition(items, |index, _| is_first(index) >> axis & 1)
}

/// [`Bounds::area`] of three boxes at once.
#[inline(always)]
fn areas([a, b, c]: [Bounds; 3]) -> Vec3A {
    let sizes = Mat3A::from_cols(a.max - a.min, b.max - b.min, c.max - c.min).transpose();
    sizes.x_axis * (sizes.y_axis + sizes.z_axis) + sizes.y_axis * sizes.z_axis
}
