//! Ray against edge.

use glam::DVec2;

use super::{Edge, PlanarError, Rect, in_range};

/// The share of the coordinates by which a rectangle is widened, so that rounding never culls one that a ray touches.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// A ray in the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray2 {
    pub(crate) origin: DVec2,
    /// A unit vector.
    pub(crate) direction: DVec2,
    /// The direction as given, at a size near 1. Normalising rounds, and would turn the ray off a corner it aims at.
    pub(crate) aim: DVec2,
}

impl Ray2 {
    /// The direction may have any length but zero.
    pub fn new(origin: DVec2, direction: DVec2) -> Result<Self, PlanarError> {
        if !in_range(origin) {
            return Err(PlanarError::BadArgument("origin"));
        }
        if !direction.is_finite() || direction == DVec2::ZERO {
            return Err(PlanarError::BadArgument("direction"));
        }
        let (_, exponent) = libm::frexp(direction.abs().max_element());
        let aim = direction.map(|component| libm::scalbn(component, -exponent));
        Ok(Self { origin, direction: aim.normalize(), aim })
    }

    /// The point `distance` along the ray.
    pub fn at(&self, distance: f64) -> DVec2 {
        self.origin + self.direction * distance
    }

    /// Whether a circle that travels `reach` along the ray may touch `rect`. It errs toward yes.
    pub(crate) fn passes(&self, rect: &Rect, radius: f64, reach: f64) -> bool {
        let rounding = (rect.magnitude() + self.origin.abs().max_element()) * ROUNDING;
        let half = (rect.max - rect.min) * 0.5 + radius + rounding;
        let to_center = rect.center() - self.origin;
        let ahead = to_center.dot(self.direction);
        let half_ahead = half.dot(self.direction.abs());
        let aside = self.direction.perp_dot(to_center);
        let half_aside = half.dot(self.direction.perp().abs());
        aside.abs() <= half_aside && ahead >= -half_ahead && ahead - half_ahead <= reach
    }
}

/// How far the ray goes before it meets the outer side of the edge.
pub fn ray_edge(ray: &Ray2, edge: &Edge) -> Option<f64> {
    // How far each end is to the left of the ray. Edges that share a corner get the same number for it,
    // so a ray cannot slip between them.
    let to_a = edge.a - ray.origin;
    let to_b = edge.b - ray.origin;
    let left_a = ray.aim.perp_dot(to_a);
    let left_b = ray.aim.perp_dot(to_b);

    // Seen from outside, an edge runs from left to right. It must also lie ahead, with the origin on its outer side.
    let spans_the_ray = left_a >= 0.0 && left_b <= 0.0 && left_a != left_b;
    if !spans_the_ray || edge.side(ray.origin) > 0.0 {
        return None;
    }
    let to_hit = to_a + (to_b - to_a) * (left_a / (left_a - left_b));
    Some(to_hit.dot(ray.direction).max(0.0))
}
