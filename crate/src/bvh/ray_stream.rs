//! Many rays that walk a tree together, a step each in turn.
//!
//! A ray alone spends much of its time waiting: for the next node to load, and for branches that no processor can
//! predict. Here a step has no branch, and does not depend on the step before it, which was another ray's.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Range;

use glam::Vec4;

use super::order::LaneOrder;
use super::traverse::STACK_SIZE;
use super::{Child, Node, Probe, RayProbe, Tree};
use crate::error::{Result, try_vec};

/// The most rays that walk together. With fewer, the rounds are too short to overlap. More outgrow the fastest cache.
pub const SEATS: usize = 64;

/// What the rays of a convoy do at leaves. Each is known by its seat.
pub trait Leaves {
    /// A bit for each item of the leaf that is worth a closer look. It should not branch.
    fn sift(&self, seat: usize, leaf: usize) -> u32;

    /// Takes that closer look, and returns the distance that still matters.
    fn visit(&mut self, seat: usize, leaf: usize, lanes: u32) -> f64;
}

/// Room for the rays, which can be used again and again.
pub struct Convoy {
    walkers: Vec<Walker>,
    boarded: usize,
}

impl Convoy {
    pub fn new() -> Result<Self> {
        let mut walkers = try_vec(SEATS)?;
        walkers.resize_with(SEATS, Walker::idle);
        Ok(Self { walkers, boarded: 0 })
    }

    /// Puts a ray at the root, for the next walk.
    #[inline(always)]
    pub fn board(&mut self, seat: usize, probe: RayProbe, distance: f64) {
        let walker = &mut self.walkers[self.boarded];
        (walker.seat, walker.probe) = (seat, probe);
        walker.limit.set(probe.limit(distance));
        walker.top.set(1);
        walker.children[1].set(Child::ROOT.0);
        self.boarded += 1;
    }

    /// Takes each ray that has boarded to the leaves that it could hit something in, nearer ones first.
    #[inline(always)]
    pub fn walk(&mut self, tree: Tree, leaves: &mut impl Leaves) {
        let mut going = 0..std::mem::take(&mut self.boarded);
        let [mut line, mut spare] = [&mut [(&self.walkers[0], 0); LINE], &mut [(&self.walkers[0], 0); LINE]];
        line.iter_mut().zip(&self.walkers).for_each(|(turn, walker)| turn.0 = walker);
        while !going.is_empty() {
            going = line_up(&line[going], spare);
            std::mem::swap(&mut line, &mut spare);
            let (at_nodes, at_leaves) = (&line[going.start..MIDDLE], &line[MIDDLE..going.end]);
            tree.fetch_nodes(at_nodes.iter().map(|&(_, node)| Child(node)));
            tree.fetch_leaves(at_leaves.iter().map(|&(_, leaf)| Child(leaf)));

            descend(tree.nodes, at_nodes);
            for &(walker, lanes) in sift(leaves, at_leaves, spare) {
                let leaf = Child(walker.children[walker.top.get() + 1].get());
                walker.drop_beyond(leaves.visit(walker.seat, leaf.index(), lanes));
            }
        }
    }
}

/// A ray, and the child word or the lanes that its step is about.
type Turn<'a> = (&'a Walker, u32);

/// The rays at nodes line up backward from the middle, and those at leaves forward, so together they are one run.
const MIDDLE: usize = SEATS + 1;
const LINE: usize = 2 * MIDDLE;

/// Parts the rays by what they have come to, and leaves out those that are done. Returns where they are in `line`.
#[inline(never)]
fn line_up<'a>(turns: &[Turn<'a>], line: &mut [Turn<'a>; LINE]) -> Range<usize> {
    assert!(turns.len() <= SEATS);
    let (mut before, mut after) = (MIDDLE - 1, MIDDLE);
    for &(walker, _) in turns {
        // Each is written at both ends, and kept at one. That is quicker than choosing.
        let next = Child(walker.children[walker.top.get()].get());
        for end in [before, after] {
            // SAFETY: each end moves by at most one a turn, and there is room for `SEATS` turns on both sides.
            unsafe { *line.get_unchecked_mut(end) = (walker, next.0) };
        }
        before -= usize::from(next.is_node());
        after += usize::from(next.is_leaf());
    }
    before + 1..after
}

/// The children that each ray enters take their node's place on its stack, with the nearest on top.
#[inline(never)]
fn descend(nodes: &[Node], turns: &[Turn]) {
    // WebAssembly would otherwise make this anew for every step.
    let missed = black_box(Vec4::NEG_ONE);
    for &(walker, node) in turns {
        let node = &nodes[node as usize];
        let (passed, enter) = walker.probe.enters(&node.boxes, walker.limit.get());
        let order = LaneOrder::descending(Vec4::select(passed, enter, missed));
        let top = walker.top.get();
        set_four(&walker.children, top, order.apply(node.children.map(|child| child.0)));
        set_four(&walker.scores, top, order.apply(enter.to_array().map(f32::to_bits)));
        walker.top.set(top + passed.bitmask().count_ones() as usize - 1);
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
fn sift<'a, 'b>(leaves: &impl Leaves, turns: &[Turn<'a>], kept: &'b mut [Turn<'a>; LINE]) -> &'b [Turn<'a>] {
    let mut count = 0;
    for &(walker, leaf) in turns {
        let lanes = leaves.sift(walker.seat % SEATS, Child(leaf).index());
        walker.top.set(walker.top.get() - 1);
        kept[count] = (walker, lanes);
        count += usize::from(lanes != 0);
    }
    &kept[..count]
}

/// A walk's stack, with room for the floor under it and for the lanes that are written above its top and not kept.
type Stack = [Cell<u32>; STACK_SIZE + 8];

/// One ray, and the children that it has still to visit. Under them lies [`Child::NONE`], which ends its walk.
#[repr(C)]
struct Walker {
    limit: Cell<f32>,
    top: Cell<usize>,
    seat: usize,
    probe: RayProbe,
    children: Stack,
    /// The bits of where the ray enters each child.
    scores: Stack,
}

impl Walker {
    fn idle() -> Self {
        let stack = || [const { Cell::new(Child::NONE.0) }; _];
        Self { limit: 0.0.into(), top: 0.into(), seat: 0, probe: RayProbe::IDLE, children: stack(), scores: stack() }
    }

    /// Drops the children that lie beyond `distance`.
    #[inline(always)]
    fn drop_beyond(&self, distance: f64) {
        let (limit, mut kept) = (self.probe.limit(distance), 0);
        for place in 1..self.top.get() + 1 {
            let score = self.scores[place].get();
            self.children[kept + 1].set(self.children[place].get());
            self.scores[kept + 1].set(score);
            kept += usize::from(f32::from_bits(score) <= limit);
        }
        self.limit.set(limit);
        self.top.set(kept);
    }
}
