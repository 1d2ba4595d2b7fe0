//! Checks that a tree is sound.

use super::{Bounds, Child, MAX_DEPTH, Node, Piece};

/// The box that a lane must hold, given its leaf and its piece of that, or `None` to refuse it.
type LeafBounds<'a> = &'a mut dyn FnMut(usize, Piece) -> Option<Bounds>;

/// Checks that the nodes form a tree no deeper than the limit, and that every box holds what is under it.
///
/// `leaf_bounds` is called once for each lane that leads to a leaf.
pub fn validate(nodes: &[Node], leaf_bounds: LeafBounds) -> Result<(), &'static str> {
    let mut visits_left = nodes.len();
    check(nodes, Child::ROOT, 0, &mut visits_left, leaf_bounds).map(|_| ())
}

fn check(
    nodes: &[Node],
    child: Child,
    depth: usize,
    visits_left: &mut usize,
    leaf_bounds: LeafBounds,
) -> Result<Bounds, &'static str> {
    let node = nodes.get(child.index()).ok_or("leads to a node that does not exist")?;
    *visits_left = visits_left.checked_sub(1).ok_or("has a node that is reached twice")?;
    if depth >= MAX_DEPTH {
        return Err("has a tree that is too deep");
    }
    for (lane, &below) in node.children.iter().enumerate() {
        let stored = node.boxes.lane(lane);
        let is_right = if below.is_node() {
            stored.contains(check(nodes, below, depth + 1, visits_left, leaf_bounds)?)
        } else if below.is_leaf() {
            let bounds = leaf_bounds(below.index(), node.pieces[lane]);
            stored.contains(bounds.ok_or("has a leaf that is unknown, or reached twice")?)
        } else {
            stored == Bounds::EMPTY && node.pieces[lane] == Piece::WHOLE
        };
        if !is_right {
            return Err("has a box that does not hold what is under it");
        }
    }
    Ok(node.boxes.union())
}
