//! How a marble finds out that it touches one convex piece of the world. A lesson can swap in a worse way.

use glam::DVec3;

use crate::geometry::{Convex, Core, Nearest};
use crate::math::{Ray, min};

/// An approach that has not settled in this many steps is taken as a touch, which is the safe side.
const MOST_STEPS: usize = 64;

pub(crate) trait ContactTest {
    /// The point of `piece` that a ball at `center` could touch.
    fn nearest(&self, piece: &Convex, center: DVec3) -> Option<Nearest>;

    /// How far a ball goes along `path`, within `limit`, until it is `give` deeper in `piece` than touching or than it
    /// began, and the normal there.
    fn sweep(&self, piece: &Convex, path: &Ray, radius: f64, give: f64, limit: f64) -> Option<(f64, DVec3)>;
}

/// Faces, edges and corners alike.
pub(crate) struct WholeShapes;

impl ContactTest for WholeShapes {
    fn nearest(&self, piece: &Convex, center: DVec3) -> Option<Nearest> {
        Some(piece.core.nearest(center).padded(piece.radius))
    }

    fn sweep(&self, piece: &Convex, path: &Ray, radius: f64, give: f64, limit: f64) -> Option<(f64, DVec3)> {
        // The quick way past the triangles of a floor: the ball stays off their plane.
        if let Core::Triangle { corners, normal } = piece.core {
            let (start, end) = (normal.dot(path.origin - corners.a), normal.dot(path.at(limit) - corners.a));
            if start * end > 0.0 && min(start.abs(), end.abs()) > radius - give {
                return None;
            }
        }

        // Conservative advancement (Mirtich 1996): the ball can always go as far as the plane that parts the two.
        let mut nearest = self.nearest(piece, path.origin)?;
        let (mut distance, stop) = (0.0, min(nearest.distance, radius) - give);
        for _ in 0..MOST_STEPS {
            let (gap, closing) = (nearest.distance - stop, -nearest.normal.dot(path.direction));
            if closing <= 0.0 || gap > closing * (limit - distance) {
                return None;
            }
            if gap <= 0.25 * give {
                break;
            }
            // Aim a hair short, so that rounding on a long path cannot carry the ball past a thin piece.
            distance += gap / closing * (1.0 - 1e-12);
            nearest = self.nearest(piece, path.at(distance))?;
        }
        Some((distance, nearest.normal))
    }
}
