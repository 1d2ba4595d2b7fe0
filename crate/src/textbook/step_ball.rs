use glam::{DQuat, DVec3};

/// A box, for a ball or another box to run into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// Its middle.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
    /// Half its size along its own axes.
    pub half_extents: DVec3,
}

/// Moves a ball by `stride` each frame, and returns the first frame, from 0 to `frames`, in which it overlaps a wall.
///
/// It never looks between two frames, so a fast ball can be before the wall in one and past it in the next.
pub fn step_ball(start: DVec3, stride: DVec3, frames: u32, radius: f64, wall: &Wall) -> Option<u32> {
    (0..=frames).find(|&frame| {
        let center = start + stride * f64::from(frame);
        let local = wall.rotation.inverse() * (center - wall.position);
        let nearest = local.min(wall.half_extents).max(-wall.half_extents);
        local.distance_squared(nearest) <= radius * radius
    })
}
