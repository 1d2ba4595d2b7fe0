//! The simplest way to move a body: step it into whatever is there, and then push it out.

use glam::DVec3;

use super::Wall;
use crate::Aabb;

/// One frame of a ball: it moves by `step`, and is pushed out of the wall that it is deepest in.
///
/// In a sharp corner, the push out of one wall is a push into the other, so the ball jitters. On a slope, gravity goes
/// straight down and the push does not come straight up, so the ball creeps downhill.
pub fn step_and_push_ball(center: DVec3, step: DVec3, radius: f64, walls: &[Wall]) -> DVec3 {
    let center = center + step;
    let mut deepest = DVec3::ZERO;
    for wall in walls {
        let local = wall.rotation.inverse() * (center - wall.position);
        let away = local - local.min(wall.half_extents).max(-wall.half_extents);
        let depth = radius - away.length();
        if depth > deepest.length() {
            deepest = wall.rotation * away.normalize_or_zero() * depth;
        }
    }
    center + deepest
}

/// One frame of a box: it moves by `step`, and is pushed out of each tile in turn, by the shortest way.
///
/// Gravity sinks it into the floor. If it has sunk deeper than it has entered the next tile, the shortest way out of
/// that tile is backward, so it catches on a seam that is perfectly flat.
pub fn step_and_push_box(center: DVec3, step: DVec3, half_extents: DVec3, tiles: &[Aabb]) -> DVec3 {
    let mut center = center + step;
    for tile in tiles {
        let offset = center - (tile.min + tile.max) / 2.0;
        let overlap = half_extents + (tile.max - tile.min) / 2.0 - offset.abs();
        if overlap.min_element() > 0.0 {
            let axis = overlap.min_position();
            center[axis] += overlap[axis].copysign(offset[axis]);
        }
    }
    center
}
