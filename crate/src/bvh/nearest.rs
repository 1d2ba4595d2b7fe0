//! The search for what is nearest to a point. It takes children in waves of many at a time.
//!
//! Once it has come to one leaf, it knows nearly how far to look, and the order of the rest hardly matters. So they are
//! tested in runs with no branches, where loads from memory can overlap.

use std::mem::MaybeUninit;

use glam::Vec4;

use super::order::LaneOrder;
use super::traverse::STACK_SIZE;
use super::{Child, Node, PointProbe, Probe, Tree};

/// The most children in a wave. With many more, it goes on into boxes that a find in the same wave rules out.
pub const WAVE: usize = 16;

/// With more children waiting than this, it takes one at a time, which needs no more room than a traversal.
const CROWDED: usize = 8 * WAVE;

/// Calls `visit` with runs of the leaves that could hold something within `distance`, the likeliest last.
///
/// `visit` returns the distance that still matters.
#[inline(never)]
pub fn search_nearest(tree: Tree, probe: &PointProbe, distance: f64, visit: &mut dyn FnMut(&[Child]) -> f64) {
    // Hidden from the optimiser: when it sees how the probe was made, it spends three instructions on each `max`.
    let probe = std::hint::black_box(probe);
    let mut waiting = Waiting { children: [MaybeUninit::uninit(); _], scores: [MaybeUninit::uninit(); _], len: 0 };
    waiting.push([Child::ROOT.0; 4], [0; 4], 1);
    let mut limit = probe.limit(distance);
    let mut has_reached_a_leaf = false;
    let (mut branches, mut leaves) = ([Child::NONE; WAVE], [Child::NONE; WAVE]);
    while waiting.len > 0 {
        // Take a wave, and drop the children that are beyond what has been found since they began to wait.
        let width = if has_reached_a_leaf && waiting.len < CROWDED { WAVE } else { 1 };
        let mut branch_count = 0;
        let mut leaf_count = 0;
        for (child, score) in waiting.take(width) {
            // Write to both lists, and count it in at most one. That needs no branch, and `%` spares a bounds check.
            branches[branch_count % WAVE] = child;
            leaves[leaf_count % WAVE] = child;
            branch_count += usize::from((score <= limit) & child.is_node());
            leaf_count += usize::from((score <= limit) & !child.is_node());
        }

        if leaf_count > 0 {
            tree.fetch_leaves(leaves[..leaf_count].iter().copied());
            limit = probe.limit(visit(&leaves[..leaf_count]));
            has_reached_a_leaf = true;
        }
        tree.fetch_nodes(branches[..branch_count].iter().copied());
        open(tree.nodes, &branches[..branch_count], probe, limit, &mut waiting);
    }
}

/// Pushes those children of these nodes that are within `limit`, with the nearest of each node on top.
#[inline(always)]
fn open(nodes: &[Node], branches: &[Child], probe: &PointProbe, limit: f32, waiting: &mut Waiting) {
    for branch in branches {
        let node = &nodes[branch.index()];
        let (passed, scores) = probe.test(&node.boxes, limit);
        let order = LaneOrder::descending(Vec4::select(scores.cmple(Vec4::splat(limit)), scores, Vec4::NEG_ONE));
        let children = node.children.map(|child| child.0);
        let scores = scores.to_array().map(f32::to_bits);
        waiting.push(order.apply(children), order.apply(scores), passed.count_ones() as usize);
    }
}

const ROOM: usize = CROWDED + 4 * WAVE + STACK_SIZE + 4;

/// The children still to visit. Clearing its storage would cost as much as a short search, so that is left unset.
struct Waiting {
    children: [MaybeUninit<u32>; ROOM],
    scores: [MaybeUninit<u32>; ROOM],
    /// The entries below this are set.
    len: usize,
}

impl Waiting {
    /// Keeps the first `count` of four.
    #[inline(always)]
    fn push(&mut self, children: [u32; 4], scores: [u32; 4], count: usize) {
        self.children[self.len..][..4].copy_from_slice(&children.map(MaybeUninit::new));
        self.scores[self.len..][..4].copy_from_slice(&scores.map(MaybeUninit::new));
        self.len += count.min(4);
    }

    /// Removes the top `count`, or all if there are fewer.
    #[inline(always)]
    fn take(&mut self, count: usize) -> impl Iterator<Item = (Child, f32)> {
        let top = self.len.saturating_sub(count)..self.len;
        self.len = top.start;
        self.children[top.clone()].iter().zip(&self.scores[top]).map(|(child, score)| {
            // SAFETY: these entries were below `len`, so they are set.
            unsafe { (Child(child.assume_init()), f32::from_bits(score.assume_init())) }
        })
    }
}
