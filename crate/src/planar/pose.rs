//! Where a 2D shape is, and which way it faces.

use core::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::{PlanarError, in_range};

/// Past this many quarter turns, an angle is too coarse to be taken for an exact number of them.
const MAX_EXACT_QUARTERS: f64 = 64.0;

/// A rotation about the origin, followed by a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose2 {
    /// Where the shape's origin ends up.
    pub position: DVec2,
    /// Radians, counter-clockwise.
    pub angle: f64,
}

impl Pose2 {
    /// Leaves a shape where it is.
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, angle: 0.0 };

    /// The unit vector that the shape's x axis turns into.
    pub fn facing(&self) -> DVec2 {
        let (sin, cos) = libm::sincos(self.angle);
        let facing = DVec2::new(cos, sin);
        // cos(π/2) comes out as 6e-17, which would tilt a turned square just enough to lose its boundary points.
        let quarter_turns = self.angle / FRAC_PI_2;
        let is_square_turn = quarter_turns.abs() <= MAX_EXACT_QUARTERS && quarter_turns == libm::round(quarter_turns);
        if is_square_turn { facing.round() } else { facing }
    }

    pub(crate) fn checked(self) -> Result<Self, PlanarError> {
        if !in_range(self.position) {
            return Err(PlanarError::BadArgument("position"));
        }
        if !self.angle.is_finite() {
            return Err(PlanarError::BadArgument("rotation"));
        }
        Ok(self)
    }
}
