//! The general traversal: nearest child first, one at a time.

use std::mem::MaybeUninit;

use super::ray_traversal::traverse_ray;
use super::{Child, Limit, MAX_DEPTH, Node, Tree, TreeQuery, lanes_of};
use crate::IS_FIGURE;
use crate::trace::{Lane, Observer, site};

/// Calls `visit` for each leaf that could hold something within `distance`, nearer ones first.
///
/// `visit` returns the new limit, so each find lets the traversal skip more.
#[inline(always)]
pub fn traverse<O: Observer>(
    tree: Tree,
    query: &impl TreeQuery,
    mut distance: f64,
    observer: &mut O,
    mut visit: impl FnMut(&mut O, usize) -> Limit,
) {
    if !IS_FIGURE
        && !observer.is_watching()
        && let Some(ray) = query.as_ray()
    {
        // The closure is inlined, since a call for each leaf is a good part of a short ray's time.
        return traverse_ray(
            tree,
            ray,
            distance,
            #[inline(always)]
            |leaf| visit(observer, leaf),
        );
    }
    let mut storage = [const { MaybeUninit::uninit() }; STACK_SIZE];
    let mut waiting = Stack { entries: &mut storage, len: 0 };
    waiting.push(Entry::new(Child::ROOT, 0.0));
    let mut limit = query.limit(distance);
    while waiting.len > 0 {
        let leaf = next_leaf(&tree, query, limit, &mut waiting, observer);
        if !leaf.is_leaf() {
            continue;
        }
        let nearer = visit(observer, leaf.index()).distance();
        if nearer < distance {
            distance = nearer;
            limit = query.limit(nearer);
        }
    }
}

/// Goes down to the next leaf within `limit`, if there is one.
///
/// It is a function of its own, and calls nothing, so that the query stays in registers from node to node.
#[inline(never)]
fn next_leaf(
    tree: &Tree,
    query: &impl TreeQuery,
    limit: f32,
    stack: &mut Stack,
    observer: &mut impl Observer,
) -> Child {
    // Local copies, which the optimiser can keep in registers.
    let tree = *tree;
    let query = *query;
    let mut waiting = Stack { entries: stack.entries, len: stack.len };
    let found = 'waiting: loop {
        // Take the next waiting child, unless something nearer than its box has been found since.
        let Some(entry) = waiting.pop() else { break Child::NONE };
        if entry.is_beyond(limit) {
            continue;
        }

        let mut current = entry.child();
        while current.is_node() {
            // Test the node's four boxes at once.
            let node = &tree.nodes[current.index()];
            tree.fetch_children(node);
            let (passed, scores) = query.test(&node.boxes, limit);
            if observer.is_watching() {
                observer.node(site!("tree.node"), current.0, describe(node, passed));
            }

            // Go straight into the nearest, and leave the others waiting, with the nearest of them on top.
            let scores = scores.to_array();
            let entry = |lane: usize| Entry::new(node.children[lane], scores[lane]);
            let mut lanes = lanes_of(passed);
            let Some(first) = lanes.next() else { continue 'waiting };
            current = node.children[first];
            if let Some(second) = lanes.next() {
                let (mut near, mut far) = in_order(entry(first), entry(second));
                if let Some(third) = lanes.next() {
                    let mut farther = insert(entry(third), [&mut near, &mut far]);
                    if let Some(fourth) = lanes.next() {
                        waiting.push(insert(entry(fourth), [&mut near, &mut far, &mut farther]));
                    }
                    waiting.push(farther);
                }
                waiting.push(far);
                current = near.child();
            }
        }
        break current;
    };
    stack.len = waiting.len;
    found
}

#[inline(always)]
fn in_order(a: Entry, b: Entry) -> (Entry, Entry) {
    (Entry(a.0.min(b.0)), Entry(a.0.max(b.0)))
}

/// Puts an entry in its place among some that are in order, and returns the one that drops off the far end.
#[inline(always)]
fn insert<const N: usize>(mut entry: Entry, sorted: [&mut Entry; N]) -> Entry {
    for place in sorted {
        (*place, entry) = in_order(*place, entry);
    }
    entry
}

#[inline(never)]
pub(super) fn describe(node: &Node, passed: u32) -> [Option<Lane>; 4] {
    let mut lanes = [None; 4];
    for (lane, child) in node.children.into_iter().enumerate().filter(|(_, child)| *child != Child::NONE) {
        let bounds = node.boxes.lane(lane).to_aabb();
        lanes[lane] = Some(Lane { bounds, content: child.0, passed: passed >> lane & 1 != 0 });
    }
    lanes
}

/// A score in the high bits and a child in the low ones. A score is never negative, so its bits sort as it does, and
/// integers sort without a branch.
#[derive(Clone, Copy)]
struct Entry(i64);

impl Entry {
    #[inline(always)]
    fn new(child: Child, score: f32) -> Self {
        Self(i64::from(score.to_bits()) << 32 | i64::from(child.0))
    }

    #[inline(always)]
    fn child(self) -> Child {
        Child(self.0 as u32)
    }

    #[inline(always)]
    fn is_beyond(self, limit: f32) -> bool {
        f32::from_bits((self.0 >> 32) as u32) > limit
    }
}

/// Each level of the tree leaves at most three children waiting.
pub(super) const STACK_SIZE: usize = 3 * MAX_DEPTH;

/// The children still to visit. Zeroing its storage would cost as much as a short traversal, so it is left
/// uninitialised.
struct Stack<'a> {
    entries: &'a mut [MaybeUninit<Entry>; STACK_SIZE],
    /// The entries below this are set.
    len: usize,
}

impl Stack<'_> {
    #[inline(always)]
    fn push(&mut self, entry: Entry) {
        self.entries[self.len].write(entry);
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: this entry was below `len` until the line above, so it is in bounds and set.
        Some(unsafe { self.entries.get_unchecked(self.len).assume_init() })
    }
}
