//! Makes a ring of corners strictly convex.

use glam::DVec2;

use super::{by_x_then_y, turn};

/// The corners of the convex hull, counter-clockwise, with none in line with its neighbours. Exact.
///
/// A ring that is like that already is returned as it is. Otherwise this is Andrew's monotone chain.
pub(crate) fn convex_hull(mut corners: Vec<DVec2>) -> Vec<DVec2> {
    let count = corners.len();
    if (0..count).all(|at| turn(corners[at], corners[(at + 1) % count], corners[(at + 2) % count]) > 0.0) {
        return corners;
    }
    corners.sort_by(by_x_then_y);
    let mut hull = half_hull(corners.iter().copied());
    hull.extend(half_hull(corners.iter().rev().copied()));
    hull
}

/// The chain that only turns left, without its last corner, which starts the other half.
fn half_hull(corners: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let mut chain: Vec<DVec2> = Vec::new();
    for corner in corners {
        while let [.., before, last] = chain[..]
            && turn(before, last, corner) <= 0.0
        {
            chain.pop();
        }
        chain.push(corner);
    }
    chain.pop();
    chain
}
