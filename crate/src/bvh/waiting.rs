//! The children that a search has still to visit, pushed four at a time with no branch.

use std::mem::MaybeUninit;

use glam::Vec4;

use super::order::LaneOrder;
use super::{Child, Node};

/// The storage of a stack. Zeroing it would cost as much as a short search, so it is left uninitialised.
pub(super) struct StackStorage<const CAPACITY: usize> {
    children: [MaybeUninit<u32>; CAPACITY],
    scores: [MaybeUninit<u32>; CAPACITY],
}

impl<const CAPACITY: usize> StackStorage<CAPACITY> {
    pub const EMPTY: Self = Self { children: [MaybeUninit::uninit(); _], scores: [MaybeUninit::uninit(); _] };

    /// A stack that holds the root.
    #[inline(always)]
    pub fn with_root(&mut self) -> Stack<'_, CAPACITY> {
        self.children[0].write(Child::ROOT.0);
        self.scores[0].write(0);
        Stack { storage: self, len: 1 }
    }
}

/// The length is kept apart from the storage, so that it can stay in a register.
pub(super) struct Stack<'a, const CAPACITY: usize> {
    storage: &'a mut StackStorage<CAPACITY>,
    /// The entries below this are set.
    len: usize,
}

impl<const CAPACITY: usize> Stack<'_, CAPACITY> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Pushes the children that have `passed`, with the lowest score on top. Scores are never negative.
    #[inline(always)]
    pub fn push(&mut self, node: &Node, passed: u32, scores: Vec4) {
        let order = LaneOrder::descending_among(passed, scores);
        let children = order.apply(node.children.map(|child| child.0));
        let scores = order.apply(scores.to_array().map(f32::to_bits));
        assert!(self.len <= CAPACITY - 4);
        self.storage.children[self.len..][..4].copy_from_slice(&children.map(MaybeUninit::new));
        self.storage.scores[self.len..][..4].copy_from_slice(&scores.map(MaybeUninit::new));
        self.len += (passed & 0b1111).count_ones() as usize;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Child, f32)> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: this entry was below `len` until the line above, so it is in bounds and set.
        unsafe {
            let child = self.storage.children.get_unchecked(self.len).assume_init();
            let score = self.storage.scores.get_unchecked(self.len).assume_init();
            Some((Child(child), f32::from_bits(score)))
        }
    }

    /// Removes the top `count`, or all if there are fewer.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = (Child, f32)> {
        let top = self.len.saturating_sub(count)..self.len;
        self.len = top.start;
        self.storage.children[top.clone()].iter().zip(&self.storage.scores[top]).map(|(child, score)| {
            // SAFETY: these entries were below `len`, so they are set.
            unsafe { (Child(child.assume_init()), f32::from_bits(score.assume_init())) }
        })
    }
}
