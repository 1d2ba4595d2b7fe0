//! Builds a branch again when its budget is spent, in a time that does not grow with the tree.
//!
//! A large branch keeps its small subtrees as they are, and only what is above them is built again. That cannot move an
//! item from one subtree to another, so the small branches that result are soon built again too, each in a later call.

use super::{DynamicTree, INSERT_COST};
use crate::IS_FIGURE;
use crate::bvh::{Child, Item, LeafSize, Node, build};
use crate::error::{Result, try_vec};

/// A branch with no more items than this is built again from its items. That takes a few milliseconds.
const MAX_WHOLE: u32 = 8192;

/// A subtree that is kept has no more than one in this many of its branch's items, so some thousands are kept.
const KEPT_FRACTION: u32 = 1536;

/// Nor is it taller than this. It may be put deeper than it was, and the tree must stay within `MAX_DEPTH`.
const MAX_KEPT_HEIGHT: u8 = 12;

/// After a large rebuild, the branches under one node get 1, 2, 3 and 4 parts in this many of their usual budgets.
const EARLY_REBUILD_PARTS: u32 = 64;

impl DynamicTree {
    /// Builds the branch at `top` again. Without the memory for that, it stays as it is: slower, and still right.
    pub(super) fn rebuild(&mut self, top: usize) {
        let count = self.links[top].count;
        let kept_size = if count <= MAX_WHOLE || IS_FIGURE { 0 } else { count / KEPT_FRACTION };
        let _ = self.rebuild_above_subtrees(top, kept_size);
    }

    /// Builds again all of a branch but its subtrees of up to `kept_size` items.
    pub(super) fn rebuild_above_subtrees(&mut self, top: usize, kept_size: u32) -> Result<()> {
        let likely = if kept_size == 0 { self.links[top].count } else { MAX_WHOLE } as usize + 4;
        let mut items = try_vec(likely)?;
        let mut kept = try_vec(likely)?;
        let mut opened = try_vec(likely)?;
        opened.push(top as u32);
        let mut next = 0;
        while let Some(&node) = opened.get(next) {
            items.try_reserve(4)?;
            kept.try_reserve(4)?;
            opened.try_reserve(4)?;
            let Node { boxes, children, .. } = &self.nodes[node as usize];
            for (lane, &child) in children.iter().enumerate().filter(|(_, child)| **child != Child::NONE) {
                let (count, height) = self.size_of(child);
                let is_too_large = count > kept_size || height > MAX_KEPT_HEIGHT;
                // However lopsided the branch is, the work has a limit.
                let has_time = opened.len() < MAX_WHOLE as usize / 2;
                if child.is_node() && (IS_FIGURE || kept_size == 0 || is_too_large && has_time) {
                    opened.push(child.0);
                } else {
                    items.push(Item::new(boxes.lane(lane), kept.len()));
                    kept.push(child);
                }
            }
            next += 1;
        }

        let depth = self.ancestors(top).count();
        let built = build(items, LeafSize::One, depth)?;
        opened[1..].iter().rev().for_each(|&node| self.free(node as usize));
        self.copy_branch(top, &built.nodes, 0, &kept);
        self.raise_heights_above(top);
        Ok(())
    }

    /// Copies the branch at `source[from]` into the node `to`. Its leaves stand for what was `kept`.
    fn copy_branch(&mut self, to: usize, source: &[Node], from: usize, kept: &[Child]) {
        let mut count = 0;
        let mut height = 0;
        let mut children = source[from].children;
        for child in children.iter_mut().filter(|child| **child != Child::NONE) {
            if child.is_node() {
                let node = self.new_node();
                self.copy_branch(node, source, child.index(), kept);
                *child = Child::node(node);
            } else {
                *child = kept[child.index()];
            }
            let (child_count, child_height) = self.size_of(*child);
            count += child_count;
            height = height.max(child_height);
        }

        self.nodes.edit(to, |node| *node = Node { children, ..source[from] });
        for (lane, child) in children.into_iter().enumerate() {
            self.note_place(child, to, lane);
            // The largest branches that can be built whole are built again soon, but each in a different call.
            if !IS_FIGURE && count > MAX_WHOLE && child.is_node() && self.links[child.index()].count <= MAX_WHOLE {
                let link = &mut self.links[child.index()];
                link.budget = link.budget * (lane as u32 + 1) / EARLY_REBUILD_PARTS;
            }
        }
        let link = &mut self.links[to];
        link.count = count;
        link.height = height + 1;
        // It lasts until the branch has grown by three quarters.
        link.budget = INSERT_COST * count * 3 / 4;
    }

    /// How many items are under a child, and how many levels of nodes.
    #[inline]
    fn size_of(&self, child: Child) -> (u32, u8) {
        if child.is_node() { (self.links[child.index()].count, self.links[child.index()].height) } else { (1, 0) }
    }
}
