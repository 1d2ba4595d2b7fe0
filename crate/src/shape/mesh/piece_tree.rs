//! Builds a mesh's tree over the leaves that are whole and the pieces of the rest.
//!
//! Thin triangles mostly lie side by side, as in the wall of a pipe. Up to four such beams make a bundle, whose pieces
//! go straight into nodes, one node for each place along it. That leaves the builder a quarter of the work.

use std::ops::Range;

use super::{Beam, Leaf};
use crate::bvh::{self, Bounds, Boxes, Child, Item, LeafSize, Node, Piece};
use crate::error::{Result, try_vec};

/// A beam joins a bundle if at each end the box around it and the first has at most this many times the area of either.
const MAX_SPREAD: f32 = 2.0;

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
            bundle_nodes += usize::from(bundle.len() > 1);
        }
    }

    let mut nodes = bvh::build(items, LeafSize::One, 0)?.nodes;
    nodes.try_reserve_exact(bundle_nodes)?;
    for index in 0..nodes.len() {
        for (lane, child) in nodes[index].children.into_iter().enumerate().filter(|(_, child)| child.is_leaf()) {
            (nodes[index].children[lane], nodes[index].pieces[lane]) = match &targets[child.index()] {
                Target::Leaf(leaf) => (Child::leaf(*leaf), Piece::WHOLE),
                Target::Pieces { bundle, place } if bundle.len() == 1 => {
                    (Child::leaf(beams[bundle.start].leaf as usize), Piece::new(bundle.start, *place))
                }
                Target::Pieces { bundle, place } => {
                    nodes.push(node_of(beams, pieces_at(beams, bundle, *place)));
                    (Child::node(nodes.len() - 1), Piece::WHOLE)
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
        match bundles.last_mut().filter(|last| last.len() < 4 && can_join(&beams[last.start], beams[index])) {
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

#[inline(always)]
fn node_of(beams: &[Beam], held: impl Iterator<Item = Piece>) -> Node {
    let mut lanes = [Bounds::EMPTY, Bounds::EMPTY, Bounds::EMPTY, Bounds::EMPTY];
    let mut children = [Child::NONE; 4];
    let mut pieces = [Piece::WHOLE; 4];
    for (lane, piece) in held.enumerate() {
        let beam = &beams[piece.group()];
        lanes[lane] = beam.piece(piece.place());
        children[lane] = Child::leaf(beam.leaf as usize);
        pieces[lane] = piece;
    }
    Node { boxes: Boxes::from_lanes(lanes), children, pieces }
}
