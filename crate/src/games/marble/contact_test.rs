//! How a marble finds out that it touches one convex part of the world. A lesson can swap in a worse way.

use glam::DVec3;

use crate::geometry::{Convex, Nearest, Primitive};
use crate::math::{Ray, min};

/// An approach that has not settled in this many steps is taken as a touch, which is the safe side.
const MAX_STEPS: usize = 64;

pub(crate) trait ContactTest {
    /// The point of `part` that a ball at `center` could touch.
    fn nearest(&self, part: &Convex, center: DVec3) -> Option<Nearest>;

    /// How far a ball goes along `path`, within `limit`, until it is `give` deeper in `part` than touching or than it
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
        // The quick way past the triangles of a floor: the ball stays off their plane.
        if let Primitive::Triangle { corners, normal } = part.primitive {
            let (start, end) = (normal.dot(path.origin - corners.a), normal.dot(path.at(limit) - corners.a));
            if start * end > 0.0 && min(start.abs(), end.abs()) > radius - slop {
                return None;
            }
        }

        // Conservative advancement (Mirtich 1996): the ball can always go as far as the plane that parts the two.
        let mut nearest = self.nearest(part, path.origin)?;
        let (mut distance, stop) = (0.0, min(nearest.distance, radius) - slop);
        for _ in 0..MAX_STEPS {
            let (gap, closing) = (nearest.distance - stop, -nearest.normal.dot(path.direction));
            if closing <= 0.0 || gap > closing * (limit - distance) {
                return None;
            }
            if gap <= 0.25 * slop {
                break;
            }
            // Aim a hair short, so that rounding on a long path cannot carry the ball past a thin part.
            distance += gap / closing * (1.0 - 1e-12);
            nearest = self.nearest(part, path.at(distance))?;
        }
        Some((distance, nearest.normal))
    }
}
