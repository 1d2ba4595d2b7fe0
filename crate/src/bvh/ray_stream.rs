//! Many rays that traverse a tree together, a step each in turn.
//!
//! A ray alone spends much of its time waiting: for the next node to load, and for branches that no processor can
//! predict. Here a step has no branch, and does not depend on the step before it, which was another ray's.
//!
//! Each loop over the rays is a function that is never inlined, so that it has the registers to itself.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Range;

use glam::{BVec4A, Vec4};

use super::order::LaneOrder;
use super::traverse::STACK_SIZE;
use super::{Boxes, Child, Limit, Node, RayQuery, Tree, TreeQuery};
use crate::error::{Result, try_vec};

/// The most rays in a stream. With fewer, the rounds are too short to overlap. More outgrow the fastest cache.
pub const STREAM_SIZE: usize = 128;

/// What takes one place in a stream: a ray, or a packet of them.
pub trait StreamQuery {
    /// One to fill an empty place.
    const IDLE: Self;

    /// Which boxes it does not enter within `limit`, and where it enters the others.
    fn misses(&self, boxes: &Boxes, limit: f32) -> (BVec4A, Vec4);

    /// As [`TreeQuery::limit`].
    fn limit_at(&self, distance: f64) -> f32;
}

impl StreamQuery for RayQuery {
    const IDLE: Self = Self::IDLE;

    #[inline(always)]
    fn misses(&self, boxes: &Boxes, limit: f32) -> (BVec4A, Vec4) {
        self.misses(boxes, limit)
    }

    #[inline(always)]
    fn limit_at(&self, distance: f64) -> f32 {
        self.limit(distance)
    }
}

/// What the rays of a stream do at leaves. Each is known by its slot.
pub trait Leaves {
    /// A bit for each item of the leaf that is worth a closer look. It should not branch.
    fn cull(&self, slot: usize, leaf: usize) -> u32;

    /// Takes that closer look, and returns the ray's new limit.
    fn visit(&mut self, slot: usize, leaf: usize, lanes: u32) -> Limit;
}

/// Storage for the rays, which is used again for each traversal.
pub struct RayStream<P> {
    rays: Vec<StreamRay<P>>,
    len: usize,
}

impl<P: StreamQuery> RayStream<P> {
    /// `capacity` is at most [`STREAM_SIZE`]. Initialising a place takes as long as a ray,
    /// so each waits for its first use.
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self { rays: try_vec(capacity)?, len: 0 })
    }

    #[cold]
    fn add_place(&mut self) {
        self.rays.push(StreamRay::idle());
    }

    /// Puts a ray at the root, for the next traversal. Its query is made in place, which spares a copy.
    #[inline(always)]
    pub fn push(&mut self, slot: usize, query: impl FnOnce() -> P, distance: f64) {
        if self.len == self.rays.len() {
            self.add_place();
        }
        let ray = &mut self.rays[self.len];
        ray.slot = slot;
        ray.query = query();
        ray.limit.set(ray.query.limit_at(distance));
        ray.top.set(1);
        ray.children[1].set(Child::ROOT.0);
        self.len += 1;
    }

    /// Takes each ray that was pushed to the leaves that it could hit something in, nearer ones first.
    #[inline(always)]
    pub fn traverse(&mut self, tree: Tree, leaves: &mut impl Leaves) {
        let mut going = 0..std::mem::take(&mut self.len);
        let Some(first) = self.rays[going.clone()].first() else { return };
        let mut queue = &mut [(first, 0); QUEUE_SIZE];
        let mut spare = &mut [(first, 0); QUEUE_SIZE];
        queue.iter_mut().zip(&self.rays).for_each(|(entry, ray)| entry.0 = ray);

        while !going.is_empty() {
            going = partition(&queue[going], spare);
            std::mem::swap(&mut queue, &mut spare);
            let at_nodes = &queue[going.start..MIDDLE];
            let at_leaves = &queue[MIDDLE..going.end];
            tree.fetch_nodes(at_nodes.iter().map(|&(_, node)| Child(node)));
            tree.fetch_leaves(at_leaves.iter().map(|&(_, leaf)| Child(leaf)));

            descend(tree.nodes, at_nodes);
            let kept = cull(leaves, at_leaves, spare);
            for &(ray, lanes) in kept {
                let leaf = Child(ray.children[ray.top.get() + 1].get());
                ray.limit.set(ray.query.limit_at(leaves.visit(ray.slot, leaf.index(), lanes).distance()));
            }
            // In the loop above, a branch on each new limit would keep the next ray's test from starting.
            for &(ray, _) in kept {
                ray.drop_beyond_limit();
            }
        }
    }
}

/// A ray, and what its next step needs: a child word or, after the cull of a leaf, the lanes that are left.
type Entry<'a, P> = (&'a StreamRay<P>, u32);

/// A queue holds the rays at nodes backward from its middle, and those at leaves forward, so together they are one run.
const MIDDLE: usize = STREAM_SIZE + 1;
const QUEUE_SIZE: usize = 2 * MIDDLE;

/// Sorts the rays by whether they have come to a node or a leaf, and leaves out those that are done. Returns
/// where they are in `queue`.
#[inline(never)]
fn partition<'a, P>(entries: &[Entry<'a, P>], queue: &mut [Entry<'a, P>; QUEUE_SIZE]) -> Range<usize> {
    assert!(entries.len() <= STREAM_SIZE);
    let mut before = MIDDLE - 1;
    let mut after = MIDDLE;
    for &(ray, _) in entries {
        // Write the ray at both ends, and move only the end that it belongs at. That needs no branch.
        let next = Child(ray.children[ray.top.get()].get());
        for end in [before, after] {
            // SAFETY: each end moves by at most one for each entry,
            // and there is room for `STREAM_SIZE` entries on both sides.
            unsafe { *queue.get_unchecked_mut(end) = (ray, next.0) };
        }
        before -= usize::from(next.is_node());
        after += usize::from(next.is_leaf());
    }
    before + 1..after
}

/// The children that each ray enters take their node's place on its stack, with the nearest on top.
#[inline(never)]
fn descend(nodes: &[Node], entries: &[Entry<impl StreamQuery>]) {
    // Hidden from the optimiser, which in WebAssembly would build this constant again for every step.
    let last = black_box(Vec4::NEG_ONE);
    for &(ray, node) in entries {
        let node = &nodes[node as usize];
        let (missed, enter) = ray.query.misses(&node.boxes, ray.limit.get());
        let order = LaneOrder::descending(Vec4::select(missed, last, enter));
        let top = ray.top.get();
        set_four(&ray.children, top, order.apply(node.children.map(|child| child.0)));
        set_four(&ray.scores, top, order.apply(enter.to_array().map(f32::to_bits)));
        ray.top.set(top + 3 - missed.bitmask().count_ones() as usize);
    }
}

#[inline(always)]
fn set_four(stack: &Stack, at: usize, values: [u32; 4]) {
    assert!(at <= stack.len() - 4);
    // SAFETY: the four are in bounds, by the line above, and cells may be written through a shared reference.
    unsafe { stack.as_ptr().add(at).cast::<[u32; 4]>().cast_mut().write(values) };
}

/// Takes each ray's leaf off its stack. Returns the rays that should look closer, with the lanes to look at.
#[inline(never)]
fn cull<'a, 'b, P>(
    leaves: &impl Leaves,
    entries: &[Entry<'a, P>],
    kept: &'b mut [Entry<'a, P>; QUEUE_SIZE],
) -> &'b [Entry<'a, P>] {
    let mut count = 0;
    for &(ray, leaf) in entries {
        let lanes = leaves.cull(ray.slot % STREAM_SIZE, Child(leaf).index());
        ray.top.set(ray.top.get() - 1);
        // Always write, and count only what is kept. That needs no branch.
        kept[count] = (ray, lanes);
        count += usize::from(lanes != 0);
    }
    &kept[..count]
}

/// A traversal's stack, with room for the end marker under it, and for the four lanes that each step writes on top.
type Stack = [Cell<u32>; STACK_SIZE + 8];

/// One ray, and the children that it has still to visit. Under them lies [`Child::NONE`], which ends its traversal.
#[repr(C)]
struct StreamRay<P> {
    limit: Cell<f32>,
    top: Cell<usize>,
    slot: usize,
    query: P,
    children: Stack,
    /// The bits of where the ray enters each child.
    scores: Stack,
}

impl<P: StreamQuery> StreamRay<P> {
    fn idle() -> Self {
        let stack = || [const { Cell::new(Child::NONE.0) }; _];
        Self { limit: 0.0.into(), top: 0.into(), slot: 0, query: P::IDLE, children: stack(), scores: stack() }
    }

    /// Drops the children that no longer matter.
    #[inline(always)]
    fn drop_beyond_limit(&self) {
        let limit = self.limit.get();

        // After most hits nothing is left. Two vector comparisons show that, where the loop's exit would be
        // mispredicted.
        let top = self.top.get();
        let within = |at: usize| {
            // SAFETY: both places below leave room for four, and any bits are a float.
            let scores = unsafe { self.scores.as_ptr().add(at).cast::<Vec4>().read_unaligned() };
            scores.cmple(Vec4::splat(limit)).bitmask()
        };
        if top <= 8 && (within(1) | within(5) << 4) & ((1 << top) - 1) == 0 {
            return self.top.set(0);
        }

        let mut kept = 0;
        for place in 1..top + 1 {
            let score = self.scores[place].get();
            self.children[kept + 1].set(self.children[place].get());
            self.scores[kept + 1].set(score);
            kept += usize::from(f32::from_bits(score) <= limit);
        }
        self.top.set(kept);
    }
}
