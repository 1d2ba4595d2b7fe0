//! A mesh's different triangles, with their edges known by where their ends are and not by their indices.

use glam::{DVec3, Vec3};

use super::sort_hashes;
use crate::error::{Result, try_filled, try_vec};
use crate::math::{Triangle, magnitude};
use crate::shape::Mesh;

/// A coordinate under this fraction of the mesh's size is 0. At the seam of a lathed shape, sin 2π is not quite sin 0.
const NOISE: f64 = 1e-6;

/// One triangle, standing for all its copies.
#[derive(Clone, Copy)]
pub(super) struct Face {
    /// The number of the first copy.
    pub number: u32,
    /// A hash for each edge, which is negated when the edge is run the other way. So in a sum over a closed surface
    /// they cancel, and in a sum over an open one they leave a hash of its rim.
    pub edges: [i64; 3],
    pub copies: i32,
    /// How many copies face the way that the first does, less how many are flipped.
    pub net: i32,
    /// Its area vector, which is zero if it is a line.
    pub area: Vec3,
}

impl Face {
    /// The sum of the edges' hashes.
    pub fn rim(&self) -> i64 {
        self.edges.into_iter().fold(0, i64::wrapping_add)
    }
}

/// The faces in the caller's order. A triangle with two corners in one place is left out.
pub(super) fn distinct_faces(mesh: &Mesh) -> Result<Vec<Face>> {
    let noise = mesh.bounds.half_extents() * NOISE;
    let hash_point = |point: DVec3| hash(DVec3::select(point.abs().cmple(noise), DVec3::ZERO, point));
    let mut faces =
        try_filled(Face { number: 0, edges: [0; 3], copies: 0, net: 0, area: Vec3::ZERO }, mesh.triangle_count)?;
    let mut by_rim = try_vec(mesh.triangle_count)?;
    for (number, triangle) in mesh.triangles() {
        let [a, b, c] = triangle.corners().map(hash_point);
        if a != b && b != c && c != a {
            let edges = [hash_edge(a, b), hash_edge(b, c), hash_edge(c, a)];
            let face = Face { number, edges, copies: 1, net: 1, area: area_of(&triangle) };
            faces[number as usize] = face;
            by_rim.push((face.rim().unsigned_abs(), number));
        }
    }

    sort_hashes(&mut by_rim);
    for copies in by_rim.chunk_by(|a, b| a.0 == b.0) {
        let first = copies[0].1 as usize;
        for &(_, copy) in &copies[1..] {
            faces[first].net += if faces[copy as usize].rim() == faces[first].rim() { 1 } else { -1 };
            faces[first].copies += 1;
            faces[copy as usize].copies = 0;
        }
    }
    faces.retain(|face| face.copies > 0);
    Ok(faces)
}

/// The area vector, or zero for a triangle no wider than rounding its corners to f32 could have made a line.
fn area_of(triangle: &Triangle) -> Vec3 {
    let bounds = triangle.bounds();
    let rounding = 4.0 * f64::from(f32::EPSILON) * bounds.magnitude();
    let area = triangle.area_vector();
    if area.length() > rounding * magnitude(bounds.max - bounds.min) { area.as_vec3() } else { Vec3::ZERO }
}

fn hash_edge(from: u64, to: u64) -> i64 {
    let size = (mix(mix(from.min(to)) ^ from.max(to)) >> 1) as i64;
    if from < to { size } else { -size }
}

fn hash(point: DVec3) -> u64 {
    point.to_array().into_iter().fold(0, |hash, coordinate| mix(hash ^ coordinate.to_bits()))
}

/// One step of SplitMix64 (Steele, Lea and Flood 2014).
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
