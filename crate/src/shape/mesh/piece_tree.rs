//! Builds a mesh's tree over the leaves that are whole and the pieces of the rest.
//!
//! Thin triangles mostly lie side by side, as in the wall of a pipe. Up to 16 such beams make a bundle, whose pieces
//! go straight into one small subtree for each place along it. That leaves the builder a small part of the work.

use std::ops::Range;

use super::{Beam, Leaf};
use crate::bvh::{self, Bounds, Boxes, Child, Item, LeafSize, Node, Piece};
use crate::error::{Result, try_vec};

/// A beam joins a bundle if at each end the box around it and the first has at most this many times the area of either.
const MAX_SPREAD: f32 = 3.0;

/// The most beams in a bundle: enough to fill two levels of nodes.
const MAX_BUNDLE: usize = 16;

/// What an item of the tree stands for.
enum Target {
    Leaf(usize),
    /// The pieces of these beams that lie beside the one that the first has at `place`.
    Pieces {
        bundle: Range<usize>,
        place: u32,
    },
}

/// The beams of a bundle are given the same number of pieces.
pub(super) fn tree_over_pieces(leaves: &[Leaf], is_split: &[bool], beams: &mut [Beam]) -> Result<Vec<Node>> {
    let bundles = bundles_of(beams)?;
    let place_count: usize = bundles.iter().map(|bundle| beams[bundle.start].piece_count as usize).sum();
    let mut items = try_vec(leaves.len() + place_count)?;
    let mut targets = try_vec(leaves.len() + place_count)?;
    for (index, leaf) in leaves.iter().enumerate().filter(|(index, _)| !is_split[*index]) {
        items.push(Item::new(leaf.boxes().union(), targets.len()));
        targets.push(Target::Leaf(index));
    }
    let mut bundle_nodes = 0;
    for bundle in bundles {
        for place in 0..beams[bundle.start].piece_count {
            let boxes = pieces_at(beams, &bundle, place).map(|piece| beams[piece.group()].piece(piece.place()));
            items.push(Item::new(boxes.fold(Bounds::EMPTY, Bounds::union), targets.len()));
            targets.push(Target::Pieces { bundle: bundle.clone(), place });
            bundle_nodes += nodes_for(bundle.len());
        }
    }

    let mut nodes = bvh::build(items, LeafSize::One, 0)?.nodes;
    nodes.try_reserve_exact(bundle_nodes)?;
    for index in 0..nodes.len() {
        for (lane, child) in nodes[index].children.into_iter().enumerate().filter(|(_, child)| child.is_leaf()) {
            (nodes[index].children[lane], nodes[index].pieces[lane]) = match &targets[child.index()] {
                Target::Leaf(leaf) => (Child::leaf(*leaf), Piece::WHOLE),
                Target::Pieces { bundle, place } => {
                    let (child, piece, _) =
                        add_subtree(&mut nodes, beams, &beams[bundle.start], bundle.clone(), *place);
                    (child, piece)
                }
            };
        }
    }
    nodes.shrink_to_fit();
    Ok(nodes)
}

/// Beams are in the order of their leaves, so those that lie side by side follow each other.
fn bundles_of(beams: &mut [Beam]) -> Result<Vec<Range<usize>>> {
    let mut bundles: Vec<Range<usize>> = try_vec(beams.len())?;
    for index in 0..beams.len() {
        match bundles.last_mut().filter(|last| last.len() < MAX_BUNDLE && can_join(&beams[last.start], beams[index])) {
            Some(last) => {
                beams[index].piece_count = beams[last.start].piece_count;
                last.end += 1;
            }
            None => bundles.push(index..index + 1),
        }
    }
    Ok(bundles)
}

fn can_join(first: &Beam, mut beam: Beam) -> bool {
    let has_like_count = 4 * beam.piece_count.abs_diff(first.piece_count) <= first.piece_count;
    beam.piece_count = first.piece_count;
    let is_near_at = |place: u32| {
        let one = first.piece(place);
        let other = beam.piece(beam.place_beside(first, place));
        one.union(other).area() <= MAX_SPREAD * one.area().min(other.area())
    };
    has_like_count && is_near_at(0) && is_near_at(first.piece_count - 1)
}

#[inline(always)]
fn pieces_at(beams: &[Beam], bundle: &Range<usize>, place: u32) -> impl Iterator<Item = Piece> {
    let first = &beams[bundle.start];
    bundle.clone().map(move |index| Piece::new(index, beams[index].place_beside(first, place)))
}

/// How many nodes [`add_subtree`] adds for this many beams.
fn nodes_for(count: usize) -> usize {
    match count {
        0 | 1 => 0,
        2..=4 => 1,
        _ => 1 + count / 4 + nodes_for(count % 4),
    }
}

/// Adds the nodes over the pieces of the beams in `held` that lie beside the one that `first` has at `place`. Returns
/// what the lane above them must hold.
#[inline(always)]
fn add_subtree(nodes: &mut Vec<Node>, beams: &[Beam], first: &Beam, held: Range<usize>, place: u32) -> Lane {
    let lane_of_beam = |index: usize| {
        let beam = &beams[index];
        let own_place = beam.place_beside(first, place);
        (Child::leaf(beam.leaf as usize), Piece::new(index, own_place), beam.piece(own_place))
    };
    if held.len() <= 4 {
        return add_node(nodes, held.len(), |_, lane| lane_of_beam(held.start + lane));
    }
    add_node(nodes, held.len().div_ceil(4), |nodes, group| {
        let start = held.start + 4 * group;
        add_node(nodes, (held.end - start).min(4), |_, lane| lane_of_beam(start + lane))
    })
}

/// What one lane of a node holds.
type Lane = (Child, Piece, Bounds);

/// Adds a node with `count` lanes, before any nodes under it, and returns the lane that leads to it.
/// One lane needs no node.
#[inline(always)]
fn add_node(nodes: &mut Vec<Node>, count: usize, mut lane_at: impl FnMut(&mut Vec<Node>, usize) -> Lane) -> Lane {
    if count == 1 {
        return lane_at(nodes, 0);
    }
    let index = nodes.len();
    nodes.push(Node::EMPTY);
    let mut lanes = [Bounds::EMPTY; 4];
    for (lane, bounds) in lanes.iter_mut().enumerate().take(count) {
        (nodes[index].children[lane], nodes[index].pieces[lane], *bounds) = lane_at(nodes, lane);
    }
    nodes[index].boxes = Boxes::from_lanes(lanes);
    (Child::node(index), Piece::WHOLE, nodes[index].boxes.union())
}
