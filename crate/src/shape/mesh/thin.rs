//! Splits the boxes of long thin triangles that lie across the axes, as early split clipping does (Ernst and Greiner
//! 2007). Here a whole leaf is split, so no triangle is copied: several lanes of the tree lead to the same leaf, each
//! with the box of one piece of a [`Beam`].

use super::piece_tree::tree_over_pieces;
use super::{Beam, Leaf, Mesh};
use crate::bvh::lanes_of;
use crate::error::{Result, try_filled};

/// A triangle is thin when its box has this many times the area that it would have if it lay along the axes.
const THIN: f32 = 6.0;

/// A leaf is split only if its pieces have less than this share of its area.
const MAX_AREA_LEFT: f32 = 0.6;

/// A mesh is split only if that saves this share of the area of its leaves. An ordinary mesh with a few slivers would
/// take longer to build, for no gain that shows.
const MIN_SAVING: f32 = 0.2;

/// About how many pieces the largest beams have. More make queries faster, and builds and updates slower.
const PIECES_PER_BEAM: f64 = 14.0;

/// A mesh has about this many pieces for each triangle at most.
const PIECES_PER_TRIANGLE: usize = 4;

/// A small mesh may have this many all the same.
const MIN_PIECE_BUDGET: usize = 1 << 18;

/// No mesh has more than about this many.
const MAX_PIECE_BUDGET: usize = 1 << 23;

/// A leaf whose one beam has more than this share of its area is tried as a beam for each triangle too.
const LOOSE_BEAM: f32 = 0.25;

/// It gets those if they have less than this share of the one beam's area.
const SEPARATE_AREA: f32 = 0.7;

/// The two are compared with this many pieces in all, at most.
const TRIAL_PIECES: u32 = 32;

/// With no more leaves than this, a query is quick even if it visits them all.
const FEW_LEAVES: usize = 8;

impl Mesh {
    /// Builds the tree again with the boxes of thin triangles in pieces, if that pays. An error changes nothing.
    pub(super) fn split_thin_triangles(&mut self) -> Result<()> {
        if self.leaves.len() <= FEW_LEAVES {
            return Ok(());
        }
        let mut beams = beams_of(&self.leaves)?;
        share_out_pieces(
            &mut beams,
            (PIECES_PER_TRIANGLE * self.triangle_count).clamp(MIN_PIECE_BUDGET, MAX_PIECE_BUDGET),
        );
        let mut beams = worth_keeping(&beams, &self.leaves)?;
        if beams.is_empty() {
            return Ok(());
        }
        let is_split = split_leaves(&beams, self.leaves.len())?;
        self.nodes = tree_over_pieces(&self.leaves, &is_split, &mut beams)?;
        self.is_split = is_split;
        self.beams = beams;
        Ok(())
    }
}

/// For each leaf, whether it has a beam. Without beams, the list is empty.
pub(super) fn split_leaves(beams: &[Beam], leaf_count: usize) -> Result<Vec<bool>> {
    let mut is_split = try_filled(false, if beams.is_empty() { 0 } else { leaf_count })?;
    beams.iter().for_each(|beam| is_split[beam.leaf as usize] = true);
    Ok(is_split)
}

/// For each leaf with a thin triangle, one beam if its triangles lie side by side, and otherwise one for each.
fn beams_of(leaves: &[Leaf]) -> Result<Vec<Beam>> {
    let area_in_at_most = |beam: &Beam, count: u32| beam.area_in(beam.best_count(0.0).min(count));
    let mut beams = Vec::new();
    for (index, leaf) in leaves.iter().enumerate().filter(|(_, leaf)| has_thin_triangle(leaf)) {
        beams.try_reserve(4)?;
        let together = Beam::around(index, leaf, leaf.used());
        let area_together = area_in_at_most(&together, TRIAL_PIECES);
        let first = beams.len();
        if area_together > LOOSE_BEAM * area_of(leaf) {
            beams.extend(lanes_of(leaf.used()).map(|lane| Beam::around(index, leaf, 1 << lane)));
            let area_apart: f32 = beams[first..].iter().map(|beam| area_in_at_most(beam, TRIAL_PIECES / 4)).sum();
            if area_apart < SEPARATE_AREA * area_together {
                continue;
            }
        }
        beams.truncate(first);
        beams.push(together);
    }
    Ok(beams)
}

#[inline(always)]
fn has_thin_triangle(leaf: &Leaf) -> bool {
    let [a, b, c] = leaf.corners();
    let min_area = (b - a).cross(c - a).abs().sum();
    // One with no area at all is not worth the memory: no ray hits it.
    (leaf.boxes().areas().cmpgt(min_area * THIN) & min_area.cmpgt(glam::Vec4::ZERO)).any()
}

fn area_of(leaf: &Leaf) -> f32 {
    leaf.boxes().union().area()
}

/// The total area is least when each beam's share goes by the root of its empty area.
fn share_out_pieces(beams: &mut [Beam], budget: usize) {
    let empty_areas = || beams.iter().map(|beam| f64::from(beam.empty_area()));
    let sum_of_roots: f64 = empty_areas().map(f64::sqrt).sum();
    // For beams that are alike this is their number. Those that are far smaller than the rest hardly count.
    let large_count = sum_of_roots * sum_of_roots / (empty_areas().sum::<f64>() + f64::MIN_POSITIVE);
    let root_of_price = sum_of_roots / (PIECES_PER_BEAM * large_count).clamp(1.0, budget as f64);
    for beam in beams {
        beam.piece_count = beam.best_count((root_of_price * root_of_price) as f32);
    }
}

/// The beams of the leaves that gain by them, or none if the mesh as a whole gains little.
fn worth_keeping(beams: &[Beam], leaves: &[Leaf]) -> Result<Vec<Beam>> {
    let mut kept = Vec::new();
    let mut saving = 0.0;
    let mut largest = 0.0;
    for of_leaf in beams.chunk_by(|one, other| one.leaf == other.leaf) {
        let before = area_of(&leaves[of_leaf[0].leaf as usize]);
        let after = of_leaf.iter().map(|beam| beam.area_in(beam.piece_count)).sum::<f32>();
        if after < MAX_AREA_LEFT * before {
            kept.try_reserve(of_leaf.len())?;
            kept.extend_from_slice(of_leaf);
            saving += f64::from(before - after);
            largest = before.max(largest);
        }
    }
    // No leaf counts for more than the largest that is split. A huge floor would hide what all else gains.
    let whole = || leaves.iter().map(|leaf| f64::from(area_of(leaf).min(largest))).sum::<f64>();
    // Nor is it worth it for one leaf or two, however large: they cost a query one visit each.
    let pays = saving > 2.0 * f64::from(largest) && saving > f64::from(MIN_SAVING) * whole();
    kept.truncate(if pays { kept.len() } else { 0 });
    kept.shrink_to_fit();
    Ok(kept)
}
