//! The traversal of a sweep.
//!
//! A ray mostly enters one child of a node, but a shape that has a width enters two or three, in an order that no
//! branch predictor can guess. So here they are sorted by a shuffle.

use super::traverse::{STACK_SIZE, describe};
use super::waiting::Waiting;
use super::{Probe, Tree};
use crate::trace::{Observer, site};

/// Calls `visit` for each leaf whose score is within `limit`, nearer ones first. It returns the limit from then on.
#[inline(never)]
pub fn traverse_sweep<O: Observer>(
    tree: Tree,
    probe: &impl Probe,
    mut limit: f32,
    observer: &mut O,
    visit: &mut dyn FnMut(&mut O, usize) -> f32,
) {
    let mut storage = Waiting::<{ STACK_SIZE + 8 }>::EMPTY;
    let mut waiting = storage.with_root();
    while let Some((child, score)) = waiting.pop() {
        if score > limit {
            continue;
        }
        if !child.is_node() {
            limit = visit(observer, child.index());
            continue;
        }
        let node = &tree.nodes[child.index()];
        tree.fetch_children(node);
        let (passed, scores) = probe.test(&node.boxes, limit);
        if observer.is_watching() {
            observer.node(site!("tree.node"), child.0, describe(node, passed));
        }
        waiting.push(node, passed, scores);
    }
}
