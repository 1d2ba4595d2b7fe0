//! Whether a mesh has an inside.

use glam::DVec3;

use crate::math::Triangle;

/// A coordinate under this fraction of the mesh's size is 0. At the seam of a lathed shape, sin 2π is not quite sin 0.
const NOISE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closedness {
    /// Some edge has nothing on its other side.
    Open,
    /// Every edge is run as often one way as the other, so a point is inside where the surface winds round it.
    Oriented,
    /// Edges pair up but some triangles are flipped, so a point is inside when a ray from it crosses an odd number.
    Unoriented,
}

impl Closedness {
    /// Edges that pair up cancel in a sum of their hashes, so this takes one pass and no memory.
    pub fn of(triangles: impl Iterator<Item = Triangle>, half_extents: DVec3) -> Self {
        let hash_point =
            |point: DVec3| hash(DVec3::select(point.abs().cmple(half_extents * NOISE), DVec3::ZERO, point));
        let (mut directed, mut undirected) = (0u64, 0u64);
        for triangle in triangles {
            let [a, b, c] = triangle.corners().map(hash_point);
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
                let edge = mix(mix(from.min(to)) ^ from.max(to));
                directed = if from < to { directed.wrapping_add(edge) } else { directed.wrapping_sub(edge) };
                undirected ^= edge;
            }
        }
        match (directed, undirected) {
            (0, _) => Self::Oriented,
            (_, 0) => Self::Unoriented,
            _ => Self::Open,
        }
    }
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
