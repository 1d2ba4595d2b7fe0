//! [`traverse`](super::traverse) for a ray with no observer.
//!
//! How many of a node's boxes a ray enters cannot be predicted, and a wrong guess takes as long as the test. So this
//! never counts them, nor sorts them. It goes into the nearest, and leaves the rest waiting together as one entry. Most
//! rays hit something before they come back to it.

use std::mem::MaybeUninit;

use super::ranks::Ranks;
use super::{Child, Limit, MAX_DEPTH, Node, RayQuery, Tree, TreeQuery};

/// Calls `visit` for each leaf that could hold something within `distance`, nearer ones first.
#[inline(always)]
pub(super) fn traverse_ray(tree: Tree, query: &RayQuery, mut distance: f64, mut visit: impl FnMut(usize) -> Limit) {
    let mut storage = [const { MaybeUninit::uninit() }; _];
    let mut waiting = Stack { entries: &mut storage, len: 0 };
    let mut limit = query.limit(distance);
    let mut current = Child::ROOT;
    loop {
        if current.is_node() {
            current = if tree.outgrows_cache() {
                next_leaf::<true>(&tree, query, limit, current, &mut waiting)
            } else {
                next_leaf::<false>(&tree, query, limit, current, &mut waiting)
            };
        }
        if current == Child::NONE {
            return;
        }
        let nearer = visit(current.index()).distance();
        if nearer < distance {
            distance = nearer;
            limit = query.limit(nearer);
        }
        current = waiting.take_within(limit);
    }
}

/// Goes on from the node `start` to the next leaf within `limit`, if there is one.
///
/// It is a function of its own, and its loop has one way out, so that the query stays in registers from node to node.
#[inline(never)]
fn next_leaf<'a, const FETCHES: bool>(
    tree: &Tree<'a>,
    query: &RayQuery,
    limit: f32,
    start: Child,
    stack: &mut Stack<'a, '_>,
) -> Child {
    // Local copies, which the optimiser can keep in registers.
    let tree = *tree;
    let query = *query;
    let mut waiting = Stack { entries: stack.entries, len: stack.len };
    let mut current = start;
    // Any other child's word is past the last node, so one comparison both checks the index and ends the loop.
    while let Some(node) = tree.nodes.get(current.0 as usize) {
        if FETCHES {
            tree.fetch_below(node);
        }
        let (missed, scores) = query.misses(&node.boxes, limit);
        let (nearest, others) = Ranks::new(scores, missed).take_least();
        current = if missed.all() {
            waiting.take_within(limit)
        } else {
            waiting.leave(node, others);
            node.children[nearest.lane()]
        };
    }
    stack.len = waiting.len;
    current
}

/// The children of one node that are still to be visited. At least one of them is not ruled out.
#[derive(Clone, Copy)]
struct Entry<'a> {
    ranks: Ranks,
    node: &'a Node,
}

/// Zeroing its storage would cost as much as a short traversal, so that is left uninitialised.
struct Stack<'a, 'storage> {
    /// Each level of the tree leaves at most one entry.
    entries: &'storage mut [MaybeUninit<Entry<'a>>; MAX_DEPTH + 1],
    /// The entries below this are set.
    len: usize,
}

impl<'a> Stack<'a, '_> {
    /// Always writes the entry, and counts it only if it holds a child. That needs no branch.
    #[inline(always)]
    fn leave(&mut self, node: &'a Node, ranks: Ranks) {
        self.entries[self.len].write(Entry { ranks, node });
        self.len += usize::from(!ranks.are_all_out());
    }

    /// The nearest child of the last node that has one within `limit`, or [`Child::NONE`].
    #[inline(always)]
    fn take_within(&mut self, limit: f32) -> Child {
        while self.len > 0 {
            self.len -= 1;
            // SAFETY: this entry was below `len` until the line above, so it is in bounds and set.
            let entry = unsafe { self.entries.get_unchecked_mut(self.len).assume_init_mut() };
            let (nearest, others) = entry.ranks.take_least();
            if !nearest.is_beyond(limit) {
                entry.ranks = others;
                self.len += usize::from(!others.are_all_out());
                return entry.node.children[nearest.lane()];
            }
        }
        Child::NONE
    }
}
