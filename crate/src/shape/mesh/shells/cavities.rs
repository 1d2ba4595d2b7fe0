//! Finds the shells that are hollows in other shells.

use glam::DVec3;

use super::{Shell, Shells, Side};
use crate::error::{Result, try_vec};
use crate::math::Triangle;
use crate::shape::{Mesh, ScaledMesh};

/// At most this many of a shell's triangles are tried, to see whether it lies within another shell.
///
/// Too few, and a shell that just pokes out is taken for a cavity. Too many, and a fine mesh is slow to judge.
const NESTING_SAMPLES: usize = 512;

/// A sample is taken this far inside its shell, as a fraction of its triangle's size, to be clear of a flush wall.
const SAMPLE_DEPTH: f64 = 1e-3;

/// It is also moved this fraction of the way from its corner to the middle of its triangle, to be clear of the edges.
const SAMPLE_INSET: f64 = 0.02;

/// Two shells whose volumes differ by less than this fraction are the same size.
const SAME_VOLUME: f64 = 1e-6;

impl Shells {
    /// A shell is a cavity when it faces the other way from the largest shell that holds all of it. One that only
    /// overlaps another, or stands alone, is solid whichever way it faces.
    pub(super) fn find_cavities(&mut self, mesh: &Mesh) -> Result<()> {
        let unscaled = ScaledMesh { mesh, scale: DVec3::ONE };
        // For each shell, how many of its triangles have been met, and the shells that held every sample so far.
        let mut progress: Vec<(usize, Vec<usize>)> = try_vec(self.shells.len())?;
        progress.resize(self.shells.len(), (0, Vec::new()));
        for (number, weight, triangle) in self.weighted_triangles(mesh) {
            let shell = &self.shells[number];
            let (met, holders) = &mut progress[number];
            if *met == 0 && !triangle.has_face() {
                continue;
            }
            let is_first = *met == 0;
            let is_sampled = met.is_multiple_of(shell.face_count.div_ceil(NESTING_SAMPLES)) && triangle.has_face();
            *met += 1;
            if !is_sampled || (!is_first && holders.is_empty()) {
                continue;
            }
            for (corner, sample) in samples_inside(&triangle, (weight * shell.volume).signum()).into_iter().enumerate()
            {
                let around = self.around(&unscaled.crossings_from(sample, 0.0, Side::Ahead));
                if is_first && corner == 0 {
                    holders.extend(around.iter().filter(|&&other| self.shells[other].could_hold(shell)));
                }
                holders.retain(|holder| around.contains(holder));
            }
        }
        for (number, (_, holders)) in progress.iter().enumerate() {
            let volumes = holders.iter().map(|&holder| self.shells[holder].volume);
            let largest =
                volumes.fold(0.0, |largest: f64, volume| if volume.abs() > largest.abs() { volume } else { largest });
            self.shells[number].is_cavity = largest * self.shells[number].volume < 0.0;
        }
        Ok(())
    }
}

impl Shell {
    /// Whether it is larger than `other`. Two shells that fill one place are the two sides of one wall.
    fn could_hold(&self, other: &Self) -> bool {
        self.volume.abs() > other.volume.abs() * (1.0 + SAME_VOLUME) && self.bounds.union(&other.bounds) == self.bounds
    }
}

/// A point just inside a shell near each corner of a triangle. `outward` is −1 if the triangle faces into the shell.
fn samples_inside(triangle: &Triangle, outward: f64) -> [DVec3; 3] {
    let middle = (triangle.a + triangle.b + triangle.c) / 3.0;
    let area = triangle.area_vector();
    let longest = triangle.corners().map(|corner| corner.distance(middle)).into_iter().fold(0.0, f64::max);
    let inward = area * (-outward * SAMPLE_DEPTH / longest);
    triangle.corners().map(|corner| corner.lerp(middle, SAMPLE_INSET) + inward)
}
