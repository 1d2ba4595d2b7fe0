//! The traversal of a point or a moving shape, which takes children in waves of many at a time.
//!
//! A ray mostly enters one child of a node. These enter two or three, in an order that no branch predictor can guess,
//! so they are sorted by a shuffle. After its first find the search knows nearly how far to look, and the order of the
//! rest hardly matters. So they are tested in runs with no branches, where loads from memory can overlap.

use super::traverse::{STACK_SIZE, describe};
use super::waiting::{Stack, StackStorage};
use super::{Child, Tree, TreeQuery};
use crate::trace::{Observer, site};

/// The most children in a wave. With many more, it goes on into boxes that a find in the same wave rules out.
pub const WAVE: usize = 16;

/// With more children waiting than this, it takes one at a time, which needs no more room than a traversal.
const CROWDED: usize = 8 * WAVE;

const CAPACITY: usize = CROWDED + 4 * WAVE + STACK_SIZE + 8;

/// Calls `visit` with runs of the leaves whose scores are within `limit`, the likeliest last.
/// It returns the limit from then on.
#[inline(never)]
pub fn traverse_in_waves<O: Observer>(
    tree: Tree,
    query: &impl TreeQuery,
    mut limit: f32,
    observer: &mut O,
    visit: &mut dyn FnMut(&mut O, &[Child]) -> f32,
) {
    // Hidden from the optimiser: when it sees how the query was made, it spends three instructions on each `max`.
    let query = std::hint::black_box(query);
    let mut storage = StackStorage::<CAPACITY>::EMPTY;
    let mut waiting = storage.with_root();

    // Nearest first, until something is found. An explanation reads better if it goes on so to the end.
    let first_limit = limit;
    loop {
        let Some((child, score)) = waiting.pop() else { return };
        if score > limit {
            continue;
        }
        if child.is_node() {
            tree.fetch_children(&tree.nodes[child.index()]);
            open(tree, child, query, limit, &mut waiting, observer);
            continue;
        }
        limit = visit(observer, &[child]);
        if limit < first_limit && !observer.is_watching() {
            break;
        }
    }

    let mut branches = [Child::NONE; WAVE];
    let mut leaves = [Child::NONE; WAVE];
    while waiting.len() > 0 {
        // Take a wave, and drop the children that are beyond what has been found since they began to wait.
        let mut branch_count = 0;
        let mut leaf_count = 0;
        for (child, score) in waiting.take(if waiting.len() < CROWDED { WAVE } else { 1 }) {
            // Write to both lists, and count it in at most one. That needs no branch, and `%` spares a bounds check.
            branches[branch_count % WAVE] = child;
            leaves[leaf_count % WAVE] = child;
            branch_count += usize::from((score <= limit) & child.is_node());
            leaf_count += usize::from((score <= limit) & !child.is_node());
        }

        tree.fetch_nodes(branches[..branch_count].iter().copied());
        if leaf_count > 0 {
            tree.fetch_leaves(leaves[..leaf_count].iter().copied());
            limit = visit(observer, &leaves[..leaf_count]);
        }
        for &branch in &branches[..branch_count] {
            open(tree, branch, query, limit, &mut waiting, observer);
        }
    }
}

/// Pushes those children of a node that are within `limit`, with the nearest on top.
#[inline(always)]
fn open(
    tree: Tree,
    branch: Child,
    query: &impl TreeQuery,
    limit: f32,
    waiting: &mut Stack<CAPACITY>,
    observer: &mut impl Observer,
) {
    // Test the node's four boxes at once.
    let node = &tree.nodes[branch.index()];
    let (passed, scores) = query.test(&node.boxes, limit);
    if observer.is_watching() {
        observer.node(site!("tree.node"), branch.0, describe(node, passed));
    }
    waiting.push(node, passed, scores);
}
