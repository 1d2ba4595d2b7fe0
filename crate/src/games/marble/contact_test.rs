//! How a marble finds out that it touches one convex part of the world. A lesson can swap in a worse way.

use glam::DVec3;

use crate::geometry::{Approach, Convex, Nearest, stays_clear, sweep_convex};
use crate::math::{Ray, Span, min};

/// A sweep may stop this fraction of the slop early.
const PRECISION: f64 = 0.25;

pub(crate) trait ContactTest {
    /// The point of `part` that a ball at `center` could touch.
    fn nearest(&self, part: &Convex, center: DVec3) -> Option<Nearest>;

    /// How far a ball goes along `path`, within `limit`, until it is `slop` deeper in `part` than touching or than it
    /// began, and the normal there.
    fn sweep(&self, part: &Convex, path: &Ray, radius: f64, slop: f64, limit: f64) -> Option<(f64, DVec3)>;
}

/// Faces, edges and corners alike.
pub(crate) struct WholeShapes;

impl ContactTest for WholeShapes {
    fn nearest(&self, part: &Convex, center: DVec3) -> Option<Nearest> {
        Some(part.primitive.nearest(center).padded(part.radius))
    }

    fn sweep(&self, part: &Convex, path: &Ray, radius: f64, slop: f64, limit: f64) -> Option<(f64, DVec3)> {
        let ball = Convex::sphere(path.origin, radius);
        if stays_clear(&ball, part, path.direction * limit, -slop) {
            return None;
        }
        let start_gap = self.nearest(part, path.origin)?.distance - radius;
        let clearance = min(start_gap, 0.0) - slop;
        let approach = Approach { direction: path.direction, clearance, precision: PRECISION * slop, tolerance: 0.0 };
        let (distance, separation) = sweep_convex(&ball, part, &approach, Span { enter: 0.0, exit: limit })?;
        Some((distance, separation.normal))
    }
}
