//! The layout of a node.

use super::Boxes;

/// What a lane of a node leads to: another node, a leaf, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Child(pub u32);

impl Child {
    pub const NONE: Self = Self(u32::MAX);
    pub const ROOT: Self = Self(0);
    const LEAF_BIT: u32 = 1 << 31;

    #[inline(always)]
    pub fn node(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn leaf(index: usize) -> Self {
        Self(index as u32 | Self::LEAF_BIT)
    }

    #[inline(always)]
    pub fn is_node(self) -> bool {
        self.0 & Self::LEAF_BIT == 0
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        !self.is_node() && self != Self::NONE
    }

    /// The number of the node or the leaf.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }
}

/// How much of a leaf the box of a lane holds: all of it, or one of a group of pieces. Only refits need to know which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Piece(pub u32);

impl Piece {
    pub const WHOLE: Self = Self(u32::MAX);
    pub const MAX_PER_GROUP: u32 = 64;

    pub fn new(group: usize, place: u32) -> Self {
        Self(group as u32 * Self::MAX_PER_GROUP + place)
    }

    #[inline(always)]
    pub fn group(self) -> usize {
        (self.0 / Self::MAX_PER_GROUP) as usize
    }

    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0 % Self::MAX_PER_GROUP
    }
}

/// Four children and their boxes, on two cache lines. A lane with no child has an empty box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Node {
    pub boxes: Boxes,
    pub children: [Child; 4],
    pub pieces: [Piece; 4],
}

impl Node {
    pub const EMPTY: Self = Self { boxes: Boxes::EMPTY, children: [Child::NONE; 4], pieces: [Piece::WHOLE; 4] };
}
