//! The traversal of a small box that stays still, which has no order to keep.

use std::ops::ControlFlow;

use super::traverse::STACK_SIZE;
use super::{BoxQuery, Child, Node, TreeQuery, lanes_of};
use crate::math::ArrayVec;

/// Calls `visit` for each leaf whose box overlaps the query's.
///
/// Such a box goes most of the way down by one child of each node, and by the same ones as on the frame before. So this
/// branches on that, and fetches nothing ahead.
#[inline(never)]
pub fn each_leaf_in(
    nodes: &[Node],
    query: &BoxQuery,
    visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut waiting = ArrayVec::<Child, STACK_SIZE>::new();
    let mut current = Child::ROOT;
    loop {
        let mut next = None;
        if current.is_node() {
            let node = &nodes[current.index()];
            let mut children = lanes_of(query.test(&node.boxes, 0.0).0).map(|lane| node.children[lane]);
            next = children.next();
            children.for_each(|child| waiting.push(child));
        } else if current.is_leaf() {
            visit(current.index())?;
        }
        let Some(next) = next.or_else(|| waiting.pop()) else { return ControlFlow::Continue(()) };
        current = next;
    }
}
