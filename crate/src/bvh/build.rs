//! Builds a tree from the top down.

use glam::{Vec3A, Vec4};

use super::split::{split_by_area, split_evenly};
use super::{Bounds, Boxes, Child, Node};
use crate::error::{Result, try_vec};

/// Below this depth every split is even, which leaves room under `MAX_DEPTH` for the most items that a tree holds.
const MAX_UNEVEN_DEPTH: usize = 20;

/// Ranges of up to this many leaves are split into whole leaves, so that few lanes are left empty.
pub(super) const FEW_LEAVES: usize = 4;

/// A box and the number of what is in it.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// The number rides in the spare lane, which keeps an item to 32 bytes.
    min: Vec4,
    max: Vec4,
}

impl Item {
    /// Set in the number's bits, so that they read as an ordinary float. Arithmetic on a subnormal one is slow.
    const ORDINARY: u32 = 1 << 30;

    #[inline]
    pub fn new(bounds: Bounds, number: usize) -> Self {
        Self { min: bounds.min.extend(f32::from_bits(number as u32 | Self::ORDINARY)), max: bounds.max.extend(0.0) }
    }

    #[inline]
    pub fn number(&self) -> usize {
        (self.min.w.to_bits() & !Self::ORDINARY) as usize
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: Vec3A::from_vec4(self.min), max: Vec3A::from_vec4(self.max) }
    }

    /// Twice the centre, which sorts as the centre does.
    #[inline]
    pub(super) fn center(&self) -> Vec3A {
        Vec3A::from_vec4(self.min + self.max)
    }
}

/// A tree over items that have been put in the order of its leaves.
pub struct Built {
    /// The root is first, and every node comes before its children.
    pub nodes: Vec<Node>,
    /// Each leaf's items, as a start and an end.
    pub leaves: Vec<(u32, u32)>,
}

/// Builds a tree whose leaves hold at most `leaf_size` items. `depth` is how deep its root will lie.
pub fn build(items: &mut [Item], leaf_size: usize, depth: usize) -> Result<Built> {
    let likely_leaves = items.len() / leaf_size * 9 / 8 + 1;
    let built = Built { nodes: try_vec(likely_leaves / 2 + 1)?, leaves: try_vec(likely_leaves)? };
    let mut builder = Builder { items, leaf_size, built };
    let whole = builder.run(0, builder.items.len());
    builder.node(whole, depth)?;
    Ok(builder.built)
}

/// A run of items, and the box around them.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    bounds: Bounds,
}

struct Builder<'a> {
    items: &'a mut [Item],
    leaf_size: usize,
    built: Built,
}

impl Builder<'_> {
    fn run(&self, start: usize, end: usize) -> Run {
        let bounds = self.items[start..end].iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds()));
        Run { start, end, bounds }
    }

    fn node(&mut self, whole: Run, depth: usize) -> Result<Child> {
        let index = self.built.nodes.len();
        self.built.nodes.try_reserve(1)?;
        self.built.nodes.push(Node::EMPTY);

        let runs = self.split_in_four(whole, depth);
        let mut children = [Child::NONE; 4];
        for (child, run) in children.iter_mut().zip(runs) {
            if run.end - run.start > self.leaf_size {
                *child = self.node(run, depth + 1)?;
            } else if run.end > run.start {
                *child = Child::leaf(self.built.leaves.len());
                self.built.leaves.try_reserve(1)?;
                self.built.leaves.push((run.start as u32, run.end as u32));
            }
        }
        self.built.nodes[index] =
            Node { boxes: Boxes::from_lanes(runs.map(|run| run.bounds)), children, ..Node::EMPTY };
        Ok(Child::node(index))
    }

    /// Splits the largest run, again and again, until there are four or all are leaves.
    fn split_in_four(&mut self, whole: Run, depth: usize) -> [Run; 4] {
        let must_be_even = depth >= MAX_UNEVEN_DEPTH;
        let mut runs = [Run { start: 0, end: 0, bounds: Bounds::EMPTY }; 4];
        runs[0] = whole;
        for free in 1..4 {
            // Runs of many leaves are split first: by area, and then by count. Among runs of few leaves the smallest is
            // split first, since its leaves then fit in this node and it needs none of its own.
            let size = |run: &Run| match run.end - run.start {
                count if count <= FEW_LEAVES * self.leaf_size => (-(count.div_ceil(self.leaf_size) as f32), count),
                count => (if must_be_even { 0.0 } else { run.bounds.area() }, count),
            };
            let splittable = (0..free).filter(|&lane| runs[lane].end - runs[lane].start > self.leaf_size);
            let Some(largest) = splittable.reduce(|a, b| if size(&runs[b]) > size(&runs[a]) { b } else { a }) else {
                break;
            };

            let Run { start, end, bounds } = runs[largest];
            let items = &mut self.items[start..end];
            let is_many = items.len() > FEW_LEAVES * self.leaf_size;
            let by_area = if is_many && !must_be_even { split_by_area(items, bounds, self.leaf_size) } else { None };
            let middle = start + by_area.unwrap_or_else(|| split_evenly(items, self.leaf_size));
            runs[largest] = self.run(start, middle);
            runs[free] = self.run(middle, end);
        }
        runs
    }
}
