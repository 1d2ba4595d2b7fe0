//! Checks that a mesh's tree is sound.

use super::{Leaf, Mesh};
use crate::bvh::{self, Piece, lanes_of};
use crate::error::{Error, Result, require, try_filled};

impl Mesh {
    /// Checks the tree: every triangle is in it once, whole or as a full set of pieces, inside every box above it. No
    /// mesh should ever fail.
    pub fn validate(&self) -> Result<()> {
        let mut is_seen = try_filled(false, self.triangle_count)?;
        let mut see = |leaf: &Leaf, lanes: u32| {
            for lane in lanes_of(lanes) {
                *is_seen.get_mut(leaf.numbers[lane] as usize).filter(|is_seen| !**is_seen)? = true;
            }
            (lanes != 0 && leaf.is_in_range()).then_some(())
        };

        // A beam's triangles count as seen at the last of its pieces.
        let mut pieces_seen = try_filled(0u64, self.beams.len())?;
        let mut leaf_bounds = |index: usize, piece: Piece| {
            let leaf = self.leaves.get(index)?;
            if piece == Piece::WHOLE {
                return see(leaf, leaf.used()).map(|()| leaf.boxes().union());
            }
            let beam = self.beams.get(piece.group()).filter(|beam| beam.leaf as usize == index)?;
            let seen = &mut pieces_seen[piece.group()];
            if piece.place() >= beam.piece_count || *seen >> piece.place() & 1 != 0 {
                return None;
            }
            *seen |= 1 << piece.place();
            if seen.count_ones() == beam.piece_count {
                see(leaf, beam.lanes)?;
            }
            Some(beam.piece(piece.place()))
        };
        bvh::validate(&self.nodes, &mut leaf_bounds).map_err(|fault| Error::invalid("mesh", fault))?;

        let held: usize = self.leaves.iter().map(|leaf| leaf.used().count_ones() as usize).sum();
        let are_all_reached = held == self.triangle_count && !is_seen.contains(&false);
        require(are_all_reached, "mesh", "has a triangle that its tree does not lead to")
    }
}
