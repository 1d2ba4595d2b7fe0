//! Builds a tree from the top down. Long runs of items are cut in `binned`, and short ones in `sorted`.

use std::hint::select_unpredictable;

use super::binned::{Bins, bounds_of, cut_in_half};
use super::sorted::{MAX_SORTED, Members, Prices, SortedRun};
use super::{Bounds, Boxes, Child, Item, Node};
use crate::IS_FIGURE;
use crate::error::{Result, try_vec};

/// Below this depth every cut is even, which leaves room under `MAX_DEPTH` for the most items that a tree holds.
const MAX_UNEVEN_DEPTH: usize = 20;

/// How many items a leaf holds.
#[derive(Clone, Copy, PartialEq)]
pub enum LeafSize {
    /// A leaf's index is its item's number.
    One = 1,
    /// A leaf's index is its place in [`Built::leaves`].
    Four = 4,
}

/// A tree over some items.
pub struct Built {
    /// The root is first, and every node comes before its children.
    pub nodes: Vec<Node>,
    /// The numbers of the items in each leaf of four, with [`Item::NO_NUMBER`] in a lane to spare.
    pub leaves: Vec<[u32; 4]>,
}

/// Builds a tree. `depth` is how deep its root will lie.
pub fn build(items: Vec<Item>, leaf_size: LeafSize, depth: usize) -> Result<Built> {
    // Not every leaf is full, so allow an eighth more.
    let likely_leaves = items.len() / leaf_size as usize * 9 / 8 + 1;
    let whole = Run::unsorted(0, items.len(), &bounds_of(&items));
    let mut builder = Builder {
        nodes: try_vec(likely_leaves / 2 + 1)?,
        leaves: try_vec(if leaf_size == LeafSize::One { 0 } else { likely_leaves })?,
        items,
        leaf_size,
        sorted: Vec::new(),
        sorted_count: 0,
        bins: Bins::new(),
        prices: Prices::new(),
    };
    builder.node(&whole, depth)?;
    Ok(Built { nodes: builder.nodes, leaves: builder.leaves })
}

/// Some items, and the box around them.
struct Run {
    bounds: Bounds,
    len: usize,
    /// Where it starts among the items or, if it has members, which sorted run they are in.
    at: usize,
    members: Members,
}

impl Run {
    #[inline(always)]
    fn unsorted(at: usize, len: usize, bounds: &Bounds) -> Self {
        Self { at, len, bounds: bounds.copied(), members: [0; 3] }
    }

    #[inline(always)]
    fn sorted(at: usize, members: Members, bounds: &Bounds) -> Self {
        Self { at, len: members[0].count_ones() as usize, bounds: bounds.copied(), members }
    }

    #[inline(always)]
    fn is_sorted(&self) -> bool {
        !IS_FIGURE && self.members[0] != 0
    }
}

struct Builder {
    nodes: Vec<Node>,
    leaves: Vec<[u32; 4]>,
    items: Vec<Item>,
    leaf_size: LeafSize,
    /// A stack. The first `sorted_count` belong to the nodes that are being built, and the rest are spare.
    sorted: Vec<SortedRun>,
    sorted_count: usize,
    bins: Bins,
    prices: Prices,
}

impl Builder {
    fn node(&mut self, whole: &Run, depth: usize) -> Result<Child> {
        let sorted_count = self.sorted_count;
        let none = || Run::unsorted(0, 0, &Bounds::EMPTY);
        // The box is copied by itself, for the reason that `Bounds::copied` gives.
        let mut runs = [Run { bounds: whole.bounds.copied(), ..*whole }, none(), none(), none()];
        self.cut_in_four(&mut runs, depth >= MAX_UNEVEN_DEPTH)?;

        let index = self.nodes.len();
        self.nodes.try_reserve(1)?;
        let boxes = Boxes::from_lanes([runs[0].bounds, runs[1].bounds, runs[2].bounds, runs[3].bounds]);
        self.nodes.push(Node { boxes, ..Node::EMPTY });
        for (lane, run) in runs.iter().enumerate().filter(|(_, run)| run.len > 0) {
            let is_leaf = run.len <= self.leaf_size as usize;
            self.nodes[index].children[lane] = if is_leaf { self.leaf(run)? } else { self.node(run, depth + 1)? };
        }
        self.sorted_count = sorted_count;
        Ok(Child::node(index))
    }

    #[inline(always)]
    fn leaf(&mut self, run: &Run) -> Result<Child> {
        let mut numbers = [Item::NO_NUMBER; 4];
        if run.is_sorted() {
            numbers = self.sorted[run.at].numbers(run.members);
        } else {
            numbers.iter_mut().zip(&self.items[run.at..][..run.len]).for_each(|(number, item)| *number = item.number());
        }
        if self.leaf_size == LeafSize::One {
            return Ok(Child::leaf(numbers[0] as usize));
        }
        self.leaves.try_reserve(1)?;
        self.leaves.push(numbers);
        Ok(Child::leaf(self.leaves.len() - 1))
    }

    /// Cuts the run of highest priority in two, again and again, until there are four or all are leaves.
    #[inline(always)]
    fn cut_in_four(&mut self, runs: &mut [Run; 4], must_be_even: bool) -> Result<()> {
        let leaf_size = self.leaf_size as usize;
        let mut priorities = [priority(&runs[0], leaf_size, must_be_even), 0, 0, 0];
        for free in 1..4 {
            // The lane is kept in the low bits, so that finding the highest priority takes no branch.
            let most = (4 * priorities[0]).max(4 * priorities[1] + 1).max(4 * priorities[2] + 2);
            if most < 4 {
                break;
            }
            let lane = most as usize % 4;
            runs[free] = self.cut(&mut runs[lane], must_be_even)?;
            priorities[lane] = priority(&runs[lane], leaf_size, must_be_even);
            priorities[free] = priority(&runs[free], leaf_size, must_be_even);
        }
        Ok(())
    }

    /// Cuts a run in two. It becomes the first part, and the second is returned.
    #[inline(always)]
    fn cut(&mut self, run: &mut Run, must_be_even: bool) -> Result<Run> {
        // A basic figure has only small meshes, and does with bins alone.
        if run.len > MAX_SORTED || IS_FIGURE {
            let items = &mut self.items[run.at..][..run.len];
            let by_area = if must_be_even { None } else { self.bins.cut_by_area(items, &run.bounds) };
            let (first, rest) = items.split_at(by_area.unwrap_or_else(|| cut_in_half(run.len, self.leaf_size)));
            *run = Run::unsorted(run.at, first.len(), &bounds_of(first));
            return Ok(Run::unsorted(run.at + first.len(), rest.len(), &bounds_of(rest)));
        }
        if !run.is_sorted() {
            self.sort(run)?;
        }
        let cut = self.sorted[run.at].cut(&run.members, self.leaf_size, must_be_even, &mut self.prices);
        let rest = [run.members[0] ^ cut.first[0], run.members[1] ^ cut.first[1], run.members[2] ^ cut.first[2]];
        *run = Run::sorted(run.at, cut.first, &cut.sides[0]);
        Ok(Run::sorted(run.at, rest, &cut.sides[1]))
    }

    #[inline(never)]
    fn sort(&mut self, run: &mut Run) -> Result<()> {
        if self.sorted_count == self.sorted.len() {
            self.sorted.try_reserve(1)?;
            self.sorted.push(SortedRun::new());
        }
        run.members = self.sorted[self.sorted_count].sort(&self.items[run.at..][..run.len], &run.bounds);
        run.at = self.sorted_count;
        self.sorted_count += 1;
        Ok(())
    }
}

/// Runs of many leaves are cut first, the largest before the rest. Among runs of few leaves the shortest is cut first,
/// since its leaves then fit in this node and it needs none of its own. A leaf gets 0.
#[inline(always)]
fn priority(run: &Run, leaf_size: usize, must_be_even: bool) -> u32 {
    // Above the length of any run of few leaves.
    const BASE: u32 = 32;
    // The bits of an area sort as it does. Among areas that are alike, the length decides.
    let area = if must_be_even { 0 } else { run.bounds.area().abs().to_bits() / 4 };
    let of_many = BASE + area + run.len as u32;
    let of_few = select_unpredictable(run.len <= leaf_size, 0, BASE.wrapping_sub(run.len as u32));
    select_unpredictable(run.len <= 4 * leaf_size, of_few, of_many)
}
