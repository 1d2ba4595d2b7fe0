//! Weighs the triangles of each group of patches so that it has no rim. A group that cannot be weighed so is open.
//!
//! Most groups are one closed patch. The rest are solids that share faces, such as voxels, or are partitioned.

use super::faces::Face;
use super::patches::{Patch, Patches};
use super::{Member, Shell, Shells};
use crate::error::{Result, try_filled};

/// A way to read a group's triangles.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// Each patch faces the way that most of its triangles do, which mends stray repeats and flips.
    ByMajority,
    /// Every triangle counts as it was given.
    AsGiven,
    /// Flat walls between the other patches are left out.
    WithoutPartitions,
    /// Every face was given twice, once for each side.
    TwoSided,
    /// Only the number of copies matters, and not which way they face.
    ByParity,
}

impl Reading {
    /// In the order in which they are tried.
    const ALL: [Self; 5] = [Self::ByMajority, Self::AsGiven, Self::TwoSided, Self::ByParity, Self::WithoutPartitions];

    /// `turn` says whether the face agrees with the first face of its patch.
    fn weight(self, face: &Face, turn: i32, patch: &Patch) -> i32 {
        let sign = |votes: i64| if votes < 0 { -turn } else { turn };
        let usual_copies = ((patch.net_copies + patch.face_count / 2) / patch.face_count) as i32;
        // Where most faces were given both ways, the way that they were given first decides.
        let majority = sign(if usual_copies == 0 || patch.votes == 0 { patch.first_votes } else { patch.votes });
        match self {
            Self::ByMajority if patch.rim == 0 => majority,
            Self::ByMajority => majority * usual_copies,
            Self::AsGiven => face.net,
            Self::WithoutPartitions if patch.is_polygon() => 0,
            Self::WithoutPartitions => majority,
            Self::TwoSided => sign(patch.first_votes) * (face.copies / 2 % 2),
            Self::ByParity => face.copies % 2,
        }
    }

    /// Adds a face's edges to the hash of a rim.
    fn add_to_rim(self, rim: i64, face: &Face, weight: i32) -> i64 {
        if self == Self::ByParity {
            face.edges.iter().fold(rim, |rim, edge| rim ^ (edge.abs() * i64::from(weight)))
        } else {
            rim.wrapping_add(face.rim().wrapping_mul(weight.into()))
        }
    }
}

/// Makes a shell of each group that some reading closes.
pub(super) fn weigh(triangle_count: usize, sorted: &Patches) -> Result<Shells> {
    let Patches { faces, places, patches } = sorted;
    let placed_faces = || faces.iter().zip(places).map(|(face, &(patch, turn))| (face, turn, &patches[patch]));
    let mut shells = Vec::new();
    let mut members = try_filled(Member::NONE, triangle_count)?;
    let mut shell_of_group = try_filled(None, patches.len())?;

    for reading in Reading::ALL {
        // For each group that is still open and has any weight, the hash of its rim.
        let mut rims = try_filled(None, patches.len())?;
        for (face, turn, patch) in placed_faces() {
            let weight = reading.weight(face, turn, patch);
            if weight != 0 && !patch.has_free_edge && shell_of_group[patch.group].is_none() {
                rims[patch.group] = Some(reading.add_to_rim(rims[patch.group].unwrap_or(0), face, weight));
            }
        }
        for (group, _) in rims.iter().enumerate().filter(|(_, rim)| **rim == Some(0)) {
            shell_of_group[group] = Some((shells.len() as u32, reading));
            shells.try_reserve(1)?;
            shells.push(Shell::new(reading == Reading::ByParity));
        }
        if patches.iter().all(|patch| patch.has_free_edge || shell_of_group[patch.group].is_some()) {
            break;
        }
    }

    let mut is_closed = !shells.is_empty();
    for (face, turn, patch) in placed_faces() {
        match shell_of_group[patch.group] {
            Some((shell, reading)) => {
                members[face.number as usize] = Member { shell, weight: reading.weight(face, turn, patch) };
            }
            None => is_closed &= face.area == glam::Vec3::ZERO,
        }
    }
    Ok(Shells { shells, members, is_closed })
}
