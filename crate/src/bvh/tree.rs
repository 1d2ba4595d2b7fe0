//! A tree as a search sees it, with prefetching of the children that it will need next.
//!
//! WebAssembly has no prefetch instruction, so this reads a few bytes and throws them away. Nothing waits for those
//! loads, so the processor runs them side by side, and the real work then finds its data in the cache.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::{Child, Node};

/// A tree with no more nodes than this, and its leaves, stay in a processor's own cache of a megabyte or so.
const CACHED_NODES: usize = 2000;

/// The nodes, and where the leaves lie. What a leaf is stays the caller's business.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub(super) nodes: &'a [Node],
    leaves: Array<'a>,
}

impl<'a> Tree<'a> {
    #[inline(always)]
    pub fn new<Leaf>(nodes: &'a [Node], leaves: &'a [Leaf]) -> Self {
        Self { nodes, leaves: Array::of(leaves) }
    }

    /// For a tree whose traversals pass most children by, where fetching them all costs more than it saves.
    #[inline(always)]
    pub fn without_fetching(nodes: &'a [Node]) -> Self {
        Self::new(nodes, &nodes[..0])
    }

    /// Fetches ahead all that a node leads to.
    #[inline(always)]
    pub(super) fn fetch_children(&self, node: &Node) {
        self.fetch(node.children, |child| select_unpredictable(child.is_node(), Array::of(self.nodes), self.leaves));
    }

    #[inline(always)]
    pub(super) fn fetch_nodes(&self, nodes: impl IntoIterator<Item = Child>) {
        self.fetch(nodes, |_| Array::of(self.nodes));
    }

    #[inline(always)]
    pub(super) fn fetch_leaves(&self, leaves: impl IntoIterator<Item = Child>) {
        self.fetch(leaves, |_| self.leaves);
    }

    /// Reads a byte from the start, the middle and the end of each child, unless the whole tree stays in cache.
    #[inline(always)]
    fn fetch(&self, children: impl IntoIterator<Item = Child>, home_of: impl Fn(Child) -> Array<'a>) {
        if self.nodes.len() <= CACHED_NODES || self.leaves.len == 0 {
            return;
        }
        for child in children {
            let Array { start, item_size, len, .. } = home_of(child);
            let item = child.index().min(len - 1) * item_size;
            for byte in [0, item_size / 2, item_size - 1] {
                // SAFETY: neither array is empty, so the byte is in an item of one. Any byte is a `MaybeUninit`.
                unsafe { start.add(item + byte).read_volatile() };
            }
        }
    }
}

/// A slice of any type.
#[derive(Clone, Copy)]
struct Array<'a> {
    start: *const MaybeUninit<u8>,
    item_size: usize,
    len: usize,
    borrowed: PhantomData<&'a ()>,
}

impl<'a> Array<'a> {
    #[inline(always)]
    fn of<Item>(items: &'a [Item]) -> Self {
        const { assert!(size_of::<Item>() > 0) };
        Self { start: items.as_ptr().cast(), item_size: size_of::<Item>(), len: items.len(), borrowed: PhantomData }
    }
}
