//! Lists that grow with no long pause. A plain one copies all that it holds in the one call that finds it full.

use std::ops::{Deref, Index, IndexMut};

use super::Node;
use crate::IS_FIGURE;
use crate::error::Result;

const FIRST_PAGE_LEN: usize = 4;

/// A list in pages, which are never copied.
///
/// Each is twice as long as the last. Pages of one size would make WebAssembly's memory grow far more often, and V8 may
/// collect all its garbage each time that it does.
#[derive(Clone, Debug, Default)]
pub struct Paged<T> {
    pages: Vec<Vec<T>>,
    len: usize,
}

impl<T: Default> Paged<T> {
    /// Adds default values until there are `len`.
    pub fn grow_to(&mut self, len: usize) -> Result<()> {
        while self.len < len {
            let (number, place) = locate(self.len);
            if number == self.pages.len() {
                self.pages.try_reserve(1)?;
                self.pages.push(Vec::new());
            }
            let page = &mut self.pages[number];
            page.try_reserve_exact((FIRST_PAGE_LEN << number) - place)?;
            page.push(T::default());
            self.len += 1;
        }
        Ok(())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        let (number, place) = locate(index);
        self.pages.get(number)?.get(place)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flatten()
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        let (number, place) = locate(index);
        &self.pages[number][place]
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let (number, place) = locate(index);
        &mut self.pages[number][place]
    }
}

/// The page that an index is on, and its place there. An index that is out of range gives a page or a place that is
/// too.
#[inline]
fn locate(index: usize) -> (usize, usize) {
    let shifted = index.wrapping_add(FIRST_PAGE_LEN);
    let power = (shifted | 1).ilog2();
    (power.wrapping_sub(FIRST_PAGE_LEN.ilog2()) as usize, shifted ^ 1 << power)
}

/// Nodes in one slice, as a traversal needs them. Before it is full, they are copied to a larger one a few at a time.
#[derive(Clone, Debug)]
pub struct NodeList {
    nodes: Vec<Node>,
    /// Copies of the first nodes, in the list that will take over.
    successor: Vec<Node>,
}

impl NodeList {
    /// How many nodes are copied for each one that room is made for.
    const COPIES: usize = 16;

    /// A list with an empty root.
    pub fn new() -> Self {
        Self { nodes: vec![Node::EMPTY], successor: Vec::new() }
    }

    /// Makes room for `count` nodes in all. There is no pause if that is one more than the last time.
    pub fn make_room_for(&mut self, count: usize) -> Result<()> {
        let capacity = self.nodes.capacity();
        let left = capacity.saturating_sub(count);
        if IS_FIGURE {
            self.nodes.try_reserve(count.saturating_sub(self.nodes.len()))?;
        } else if left * Self::COPIES <= capacity {
            let copied = self.successor.len();
            self.successor.try_reserve_exact(count.max(2 * capacity) - copied)?;
            let end = if left == 0 { self.nodes.len() } else { self.nodes.len().min(copied + Self::COPIES) };
            self.successor.extend_from_slice(&self.nodes[copied..end]);
            if left == 0 {
                self.nodes = std::mem::take(&mut self.successor);
            }
        }
        Ok(())
    }

    pub fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Changes a node, and its copy if it has one.
    #[inline]
    pub fn edit(&mut self, index: usize, change: impl FnOnce(&mut Node)) {
        change(&mut self.nodes[index]);
        if !IS_FIGURE && let Some(copy) = self.successor.get_mut(index) {
            *copy = self.nodes[index];
        }
    }
}

impl Deref for NodeList {
    type Target = [Node];

    #[inline]
    fn deref(&self) -> &[Node] {
        &self.nodes
    }
}
