//! A tree that follows items as they come, move and go.
//!
//! Each change touches one path. Insertions alone would let the tree decay, above all in sorted order, so a branch
//! that has taken in as many items as it was built with is built again. That costs a constant for each level of each
//! insertion, in the way that a growing list's copies do.

use glam::{Vec3A, Vec4};

use super::{Bounds, Child, Item, Node, build};
use crate::error::{Result, try_vec};

/// A branch takes at least this many insertions before it is built again.
const MIN_CREDIT: u32 = 12;

/// An insertion this deep has the whole tree built again, which keeps it within `MAX_DEPTH`.
const MAX_INSERTION_DEPTH: usize = 35;

/// A moved item's box is padded by this fraction of its size, so that small moves change nothing.
const MOVE_MARGIN: f32 = 0.1;

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    node: u32,
    lane: u8,
}

/// What a node needs for changes, kept apart from what queries read.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    parent: Place,
    /// The insertions that the branch can take before it is built again.
    credit: u32,
}

/// A tree whose leaves are single items, numbered by the caller.
#[derive(Clone, Debug)]
pub struct DynamicTree {
    nodes: Vec<Node>,
    links: Vec<Link>,
    free_nodes: Vec<u32>,
    /// Where each item is, by its number.
    places: Vec<Place>,
}

impl Default for DynamicTree {
    fn default() -> Self {
        let root = Link { parent: Place::default(), credit: MIN_CREDIT };
        Self { nodes: vec![Node::EMPTY], links: vec![root], free_nodes: Vec::new(), places: Vec::new() }
    }
}

impl DynamicTree {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Makes room for the items numbered under `count`, so that changes to them cannot run out of memory.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        // Every node but the root has two children or more, so there are never more nodes than items.
        self.nodes.try_reserve(count.saturating_sub(self.nodes.len()))?;
        self.links.try_reserve(count.saturating_sub(self.links.len()))?;
        self.free_nodes.try_reserve(count.saturating_sub(self.free_nodes.len()))?;
        self.places.try_reserve(count.saturating_sub(self.places.len()))?;
        self.places.resize(count.max(self.places.len()), Place::default());
        Ok(())
    }

    pub fn insert(&mut self, item: usize, bounds: Bounds) {
        let mut node = 0;
        let mut depth = 0;
        let mut worn_out = None;
        loop {
            let credit = &mut self.links[node].credit;
            *credit = credit.saturating_sub(1);
            if *credit == 0 && worn_out.is_none() {
                worn_out = Some((node, depth));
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
                self.put(pair, 0, child, old_bounds);
                self.put(pair, 1, Child::leaf(item), bounds);
                self.put(node, lane, Child::node(pair), old_bounds.union(bounds));
                break;
            }
            self.nodes[node].boxes.set_lane(lane, old_bounds.union(bounds));
            node = child.index();
            depth += 1;
        }

        if let Some((node, depth)) = if depth >= MAX_INSERTION_DEPTH { Some((0, 0)) } else { worn_out } {
            // Without the memory for it, the branch stays as it is: slower, and still right.
            let _ = self.rebuild(node, depth);
        }
    }

    pub fn remove(&mut self, item: usize) {
        let Place { node, lane } = self.places[item];
        let mut node = node as usize;
        self.put(node, lane.into(), Child::NONE, Bounds::EMPTY);

        // A node with one child left gives way to that child.
        let Node { children, boxes, .. } = self.nodes[node];
        let mut left = (0..4).filter(|&lane| children[lane] != Child::NONE);
        if let (Some(only), None, true) = (left.next(), left.next(), node != 0) {
            let parent = self.links[node].parent;
            self.put(parent.node as usize, parent.lane.into(), children[only], boxes.lane(only));
            self.free_nodes.push(node as u32);
            node = parent.node as usize;
        }

        // Shrink the boxes above, as far as they change.
        while node != 0 {
            let bounds = self.nodes[node].boxes.union();
            let parent = self.links[node].parent;
            node = parent.node as usize;
            if self.nodes[node].boxes.lane(parent.lane.into()) == bounds {
                break;
            }
            self.nodes[node].boxes.set_lane(parent.lane.into(), bounds);
        }
    }

    pub fn update(&mut self, item: usize, bounds: Bounds) {
        let Place { node, lane } = self.places[item];
        let stored = self.nodes[node as usize].boxes.lane(lane.into());
        let margin = (bounds.max - bounds.min) * MOVE_MARGIN;
        let padded = |margin: Vec3A| Bounds { min: bounds.min - margin, max: bounds.max + margin };
        if !stored.contains(bounds) || !padded(margin * 3.0).contains(stored) {
            self.remove(item);
            self.insert(item, padded(margin));
        }
    }

    fn put(&mut self, node: usize, lane: usize, child: Child, bounds: Bounds) {
        self.nodes[node].children[lane] = child;
        self.nodes[node].boxes.set_lane(lane, bounds);
        let place = Place { node: node as u32, lane: lane as u8 };
        if child.is_node() {
            self.links[child.index()].parent = place;
        } else if child.is_leaf() {
            self.places[child.index()] = place;
        }
    }

    fn new_node(&mut self) -> usize {
        let node = self.free_nodes.pop().map_or(self.nodes.len(), |node| node as usize);
        if node == self.nodes.len() {
            self.nodes.push(Node::EMPTY);
            self.links.push(Link::default());
        }
        self.nodes[node] = Node::EMPTY;
        self.links[node].credit = MIN_CREDIT;
        node
    }

    fn rebuild(&mut self, top: usize, depth: usize) -> Result<()> {
        let mut items = Vec::new();
        let mut branch = try_vec(1)?;
        branch.push(top as u32);
        let mut next = 0;
        while let Some(&node) = branch.get(next) {
            items.try_reserve(4)?;
            branch.try_reserve(4)?;
            let Node { boxes, children, .. } = &self.nodes[node as usize];
            for (lane, child) in children.iter().enumerate() {
                if child.is_node() {
                    branch.push(child.0);
                } else if child.is_leaf() {
                    items.push(Item::new(boxes.lane(lane), child.index()));
                }
            }
            next += 1;
        }

        let built = build(&mut items, 1, depth)?;
        self.free_nodes.extend(branch[1..].iter().rev());
        self.graft(top, &built.nodes, 0, &|leaf| items[built.leaves[leaf].0 as usize].number());
        Ok(())
    }

    /// Copies the branch at `source[from]` into the node `to`, and returns how many items are in it.
    fn graft(&mut self, to: usize, source: &[Node], from: usize, item_of: &dyn Fn(usize) -> usize) -> u32 {
        let mut count = 0;
        for (lane, mut child) in source[from].children.into_iter().enumerate() {
            if child.is_node() {
                let node = self.new_node();
                count += self.graft(node, source, child.index(), item_of);
                child = Child::node(node);
            } else if child.is_leaf() {
                count += 1;
                child = Child::leaf(item_of(child.index()));
            }
            self.put(to, lane, child, source[from].boxes.lane(lane));
        }
        self.links[to].credit = count.max(MIN_CREDIT);
        count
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
    // A little of the old area counts too, so that of the boxes that hold it already the smallest wins.
    (after - before * 0.95).min_position()
}
