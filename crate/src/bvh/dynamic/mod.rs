//! A tree that follows items as they come, move and go.
//!
//! Each change touches one path. Insertions alone would let the tree decay, above all in sorted order, so a branch
//! that has taken in nearly as many items as it was built with is built again. The amortised cost is constant
//! for each level of each insertion.

mod rebuild;

use glam::{Vec3A, Vec4};

use super::storage::{NodeList, Paged};
use super::{Bounds, Child, MAX_DEPTH, Node};
use crate::IS_FIGURE;
use crate::error::Result;

/// What an insertion takes from the budget of each branch on its way down.
const INSERT_COST: u32 = 4;

/// The same for an item that has only shifted. It lands among its old neighbours, and does the tree little harm.
const SHIFT_COST: u32 = 1;

/// An item that has shrunk keeps its old box, unless that is wider than this many margins.
const MAX_MARGINS: f32 = 3.0;

/// A lane costs its new area less this share of its old one. Under 1, so the smallest box that holds an item wins.
const AREA_DISCOUNT: f32 = 0.95;

/// A branch of fewer items is not worth building again.
const MIN_REBUILT: u32 = 12;

/// Rebuilds keep a tree far shallower than this. Should it get so tall anyway, it is built again whole.
const MAX_HEIGHT: u8 = MAX_DEPTH as u8 - 2;

/// A moved item's box is padded by this fraction of its size, so that small moves change nothing.
const MOVE_MARGIN: f32 = 0.1;

const ROOT: usize = 0;

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    node: u32,
    lane: u8,
}

/// What a node needs for changes, kept apart from what queries read.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// For a node that is free, this leads to the next free one.
    parent: Place,
    /// What insertions may still cost before the branch is built again.
    budget: u32,
    /// How many items are in the branch.
    count: u32,
    /// The branch has no more levels of nodes than this. Removals leave it as it is.
    height: u8,
}

/// A tree whose leaves are single items, numbered by the caller.
#[derive(Clone, Debug)]
pub struct DynamicTree {
    nodes: NodeList,
    links: Paged<Link>,
    /// The head of the list of free nodes. The root is never free, so `ROOT` ends the list.
    first_free: usize,
    /// Where each item is, by its number.
    places: Paged<Place>,
}

impl Default for DynamicTree {
    fn default() -> Self {
        Self { nodes: NodeList::new(), links: Paged::default(), first_free: ROOT, places: Paged::default() }
    }
}

impl DynamicTree {
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Makes room for the items numbered under `count`, so that changes to them cannot run out of memory.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        // Every node but the root has two children or more, so there are never more nodes than items.
        self.nodes.make_room_for(count)?;
        self.links.grow_to(count)?;
        self.places.grow_to(count)
    }

    pub fn insert(&mut self, item: usize, bounds: Bounds) {
        self.insert_under(ROOT, item, bounds, INSERT_COST);
    }

    pub fn remove(&mut self, item: usize) {
        self.remove_under(ROOT, item);
    }

    pub fn update(&mut self, item: usize, bounds: Bounds) {
        let place = self.places[item];
        let stored = self.bounds_at(place);
        let margin = (bounds.max - bounds.min) * MOVE_MARGIN;
        let padded = |margin: Vec3A| Bounds { min: bounds.min - margin, max: bounds.max + margin };
        if stored.contains(bounds) && padded(margin * MAX_MARGINS).contains(stored) {
            return;
        }

        // Only the smallest branch that holds the new box need change.
        let bounds = padded(margin);
        let mut top = if IS_FIGURE { ROOT } else { place.node as usize };
        while top != ROOT && !self.bounds_at(self.links[top].parent).contains(bounds) {
            top = self.links[top].parent.node as usize;
        }
        let has_only_shifted = (stored.min.cmple(bounds.max) & bounds.min.cmple(stored.max)).all();
        self.remove_under(top, item);
        self.insert_under(top, item, bounds, if has_only_shifted { SHIFT_COST } else { INSERT_COST });
    }

    /// Puts an item into the branch at `top`. The boxes above that must hold it already.
    fn insert_under(&mut self, top: usize, item: usize, bounds: Bounds, cost: u32) {
        let mut node = top;
        let mut over_budget = None;
        loop {
            let link = &mut self.links[node];
            link.count += 1;
            link.budget = link.budget.saturating_sub(cost);
            if link.budget == 0 && link.count >= MIN_REBUILT && over_budget.is_none() {
                over_budget = Some(node);
            }

            let lane = cheapest_lane(&self.nodes[node], bounds);
            let child = self.nodes[node].children[lane];
            let old_bounds = self.nodes[node].boxes.lane(lane);
            if child == Child::NONE {
                self.put(node, lane, Child::leaf(item), bounds);
                break;
            }
            if child.is_leaf() {
                let pair = self.new_node();
                self.links[pair] = Link { count: 2, height: 1, ..Link::default() };
                self.nodes.edit(pair, |node| *node = Node::EMPTY);
                self.put(pair, 0, child, old_bounds);
                self.put(pair, 1, Child::leaf(item), bounds);
                self.put(node, lane, Child::node(pair), old_bounds.union(bounds));
                self.raise_heights_above(pair);
                break;
            }
            self.nodes.edit(node, |node| node.boxes.set_lane(lane, old_bounds.union(bounds)));
            node = child.index();
        }

        // A move may have left the branch smaller.
        let mut node = top;
        while !IS_FIGURE && node != ROOT && self.shrink(node) {
            node = self.links[node].parent.node as usize;
        }
        if let Some(node) = over_budget {
            self.rebuild(node);
        }
        if self.links[ROOT].height >= MAX_HEIGHT {
            let _ = self.rebuild_above_subtrees(ROOT, 0);
        }
    }

    /// Takes an item out of the branch at `top`, and changes nothing above that.
    fn remove_under(&mut self, top: usize, item: usize) {
        let Place { node, lane } = self.places[item];
        let mut node = node as usize;
        self.put(node, lane.into(), Child::NONE, Bounds::EMPTY);

        // A node with one child left is replaced by that child.
        let Node { children, boxes, .. } = &self.nodes[node];
        let mut left = (0..4).filter(|&lane| children[lane] != Child::NONE);
        if let (Some(only), None, true) = (left.next(), left.next(), node != top) {
            let parent = self.links[node].parent;
            self.put(parent.node as usize, parent.lane.into(), children[only], boxes.lane(only));
            self.free(node);
            node = parent.node as usize;
        }

        let mut is_shrinking = true;
        while node != top {
            is_shrinking = is_shrinking && self.shrink(node);
            let link = &mut self.links[node];
            link.count -= 1;
            node = link.parent.node as usize;
        }
        self.links[top].count -= 1;
    }

    /// Fits the box above a node to its children, and says whether that changed it.
    #[inline]
    fn shrink(&mut self, node: usize) -> bool {
        let bounds = self.nodes[node].boxes.union();
        let parent = self.links[node].parent;
        let has_changed = self.bounds_at(parent) != bounds;
        if has_changed {
            self.nodes.edit(parent.node as usize, |node| node.boxes.set_lane(parent.lane.into(), bounds));
        }
        has_changed
    }

    fn raise_heights_above(&mut self, mut node: usize) {
        while node != ROOT {
            let Link { parent, height, .. } = self.links[node];
            node = parent.node as usize;
            if self.links[node].height > height {
                break;
            }
            self.links[node].height = height + 1;
        }
    }

    /// The nodes above one, the root last.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        let parent_of = |&node: &usize| (node != ROOT).then(|| self.links[node].parent.node as usize);
        std::iter::successors(Some(node), parent_of).skip(1)
    }

    #[inline]
    fn bounds_at(&self, place: Place) -> Bounds {
        self.nodes[place.node as usize].boxes.lane(usize::from(place.lane) % 4)
    }

    #[inline]
    fn put(&mut self, node: usize, lane: usize, child: Child, bounds: Bounds) {
        self.nodes.edit(node, |node| {
            node.children[lane] = child;
            node.boxes.set_lane(lane, bounds);
        });
        self.note_place(child, node, lane);
    }

    #[inline]
    fn note_place(&mut self, child: Child, node: usize, lane: usize) {
        let place = Place { node: node as u32, lane: lane as u8 };
        if child.is_node() {
            self.links[child.index()].parent = place;
        } else if child.is_leaf() {
            self.places[child.index()] = place;
        }
    }

    /// A node that is not in use. The caller fills all its lanes, and its link.
    fn new_node(&mut self) -> usize {
        let node = self.first_free;
        if node == ROOT {
            self.nodes.push(Node::EMPTY);
            return self.nodes.len() - 1;
        }
        self.first_free = self.links[node].parent.node as usize;
        node
    }

    fn free(&mut self, node: usize) {
        self.links[node].parent.node = self.first_free as u32;
        self.first_free = node;
    }
}

/// An empty lane, or else the one where `bounds` adds the least area to the tree.
fn cheapest_lane(node: &Node, bounds: Bounds) -> usize {
    if let Some(empty) = node.children.iter().position(|child| *child == Child::NONE) {
        return empty;
    }
    let area = |size: [Vec4; 3]| size[0] * (size[1] + size[2]) + size[1] * size[2];
    let size = |axis: usize| node.boxes.max(axis) - node.boxes.min(axis);
    let grown_size = |axis: usize| {
        node.boxes.max(axis).max(Vec4::splat(bounds.max[axis]))
            - node.boxes.min(axis).min(Vec4::splat(bounds.min[axis]))
    };
    let before = area([size(0), size(1), size(2)]);
    let after = area([grown_size(0), grown_size(1), grown_size(2)]);
    (after - before * AREA_DISCOUNT).min_position()
}
