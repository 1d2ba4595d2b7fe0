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

/// The bytes in a line of the cache.
const LINE: usize = 64;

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

    /// For a tree whose traversals pass most leaves by, where fetching them all costs more than it saves.
    #[inline(always)]
    pub fn without_fetching(nodes: &'a [Node]) -> Self {
        Self::new(nodes, &nodes[..0])
    }

    #[inline(always)]
    pub(super) fn outgrows_cache(&self) -> bool {
        self.nodes.len() > CACHED_NODES
    }

    /// Fetches ahead all that a node leads to, if that pays.
    #[inline(always)]
    pub(super) fn fetch_children(&self, node: &Node) {
        if self.outgrows_cache() && self.leaves.len > 0 {
            self.fetch_below(node);
        }
    }

    /// Fetches ahead all that a node leads to. If the leaves are not known, the root is read in their place.
    #[inline(always)]
    pub(super) fn fetch_below(&self, node: &Node) {
        let nodes = Array::of(self.nodes);
        let leaves = if self.leaves.len > 0 { self.leaves } else { Array { len: 1, ..nodes } };
        #[cfg(target_feature = "simd128")]
        if !crate::IS_FIGURE {
            return fetch_four(node.children, nodes, leaves);
        }
        for child in node.children {
            select_unpredictable(child.is_node(), nodes, leaves).fetch(child);
        }
    }

    #[inline(always)]
    pub(super) fn fetch_nodes(&self, nodes: impl IntoIterator<Item = Child>) {
        if self.outgrows_cache() {
            nodes.into_iter().for_each(|node| Array::of(self.nodes).fetch(node));
        }
    }

    #[inline(always)]
    pub(super) fn fetch_leaves(&self, leaves: impl IntoIterator<Item = Child>) {
        if self.outgrows_cache() && self.leaves.len > 0 {
            leaves.into_iter().for_each(|leaf| self.leaves.fetch(leaf));
        }
    }
}

/// [`Array::fetch`] for four children, whose addresses are worked out together in a third of the instructions.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn fetch_four(children: [Child; 4], nodes: Array, leaves: Array) {
    use std::arch::wasm32::*;
    let words = u32x4(children[0].0, children[1].0, children[2].0, children[3].0);
    let is_leaf = i32x4_shr(words, 31);
    let indices = u32x4_shr(u32x4_shl(words, 1), 1);
    let splat = |number: usize| u32x4_splat(number as u32);
    let starts_in = |array: Array| {
        let offsets = u32x4_mul(u32x4_min(indices, splat(array.len - 1)), splat(array.item_size));
        u32x4_add(offsets, splat(array.start.expose_provenance()))
    };
    let starts = v128_bitselect(starts_in(leaves), starts_in(nodes), is_leaf);
    let ends = u32x4_add(starts, v128_and(is_leaf, splat(leaves.item_size - nodes.item_size)));
    let fetch = |start: u32, end: u32| {
        for (address, offset) in [(start, 0), (start, LINE), (end, nodes.item_size - 1)] {
            // SAFETY: as in `Array::fetch`. No leaf is smaller than a node.
            unsafe {
                std::ptr::with_exposed_provenance::<MaybeUninit<u8>>(address as usize).add(offset).read_volatile()
            };
        }
    };
    fetch(u32x4_extract_lane::<0>(starts), u32x4_extract_lane::<0>(ends));
    fetch(u32x4_extract_lane::<1>(starts), u32x4_extract_lane::<1>(ends));
    fetch(u32x4_extract_lane::<2>(starts), u32x4_extract_lane::<2>(ends));
    fetch(u32x4_extract_lane::<3>(starts), u32x4_extract_lane::<3>(ends));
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
        const { assert!(size_of::<Item>() >= size_of::<Node>()) };
        Self { start: items.as_ptr().cast(), item_size: size_of::<Item>(), len: items.len(), borrowed: PhantomData }
    }

    /// Reads a byte from each of the lines that a child lies on. The array must not be empty.
    #[inline(always)]
    fn fetch(self, child: Child) {
        let item = child.index().min(self.len - 1) * self.item_size;
        for byte in [0, LINE, self.item_size - 1] {
            // SAFETY: the byte is in an item, since each is at least two lines long. Any byte is a `MaybeUninit`.
            unsafe { self.start.add(item + byte).read_volatile() };
        }
    }
}
