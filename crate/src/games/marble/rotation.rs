//! Turns as vectors: along the axis, and as long as the angle. `libm` makes them the same on every platform.

use glam::{DQuat, DVec3};

pub(super) fn rotation_by(turn: DVec3) -> DQuat {
    let Some(axis) = turn.try_normalize() else { return DQuat::IDENTITY };
    // A quaternion holds half the angle, and its sine and cosine both follow from the tangent of a quarter.
    let tangent = libm::tan(0.25 * turn.length());
    let scale = 1.0 / (1.0 + tangent * tangent);
    let along = axis * (2.0 * tangent * scale);
    DQuat::from_xyzw(along.x, along.y, along.z, 2.0 * scale - 1.0)
}

/// The shortest turn that leads from one rotation to another.
pub(super) fn turn_between(from: DQuat, to: DQuat) -> DVec3 {
    let change = to * from.conjugate();
    let Some(axis) = change.xyz().try_normalize().filter(|_| from != to) else { return DVec3::ZERO };
    axis * (2.0 * libm::atan(change.xyz().length() / change.w))
}
