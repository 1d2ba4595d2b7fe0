//! The search for what is nearest to a point. It takes children in waves of many at a time.
//!
//! Once it has come to one leaf, it knows nearly how far to look, and the order of the rest hardly matters. So they are
//! tested in runs with no branches, where loads from memory can overlap.

use super::traverse::STACK_SIZE;
use super::waiting::Waiting;
use super::{Child, PointProbe, Probe, Tree};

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
    let mut storage = Waiting::<{ CROWDED + 4 * WAVE + STACK_SIZE + 4 }>::EMPTY;
    let mut waiting = storage.with_root();
    let mut limit = probe.limit(distance);
    let mut has_reached_a_leaf = false;
    let (mut branches, mut leaves) = ([Child::NONE; WAVE], [Child::NONE; WAVE]);
    while waiting.len() > 0 {
        // Take a wave, and drop the children that are beyond what has been found since they began to wait.
        let width = if has_reached_a_leaf && waiting.len() < CROWDED { WAVE } else { 1 };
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
        for branch in &branches[..branch_count] {
            let node = &tree.nodes[branch.index()];
            let (passed, scores) = probe.test(&node.boxes, limit);
            waiting.push(node, passed, scores);
        }
    }
}
