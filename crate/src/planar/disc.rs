//! A filled circle, and the queries on it.

use glam::DVec2;

use super::circle_edge::circle_corner;
use super::polygon::TOUCHING;
use super::{EdgeName, Hit2, Location, MAX_COORDINATE, PlanarError, Ray2, in_range};

/// A filled circle. Its rim belongs to it, and counts as edge 0 of ring 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub(super) center: DVec2,
    pub(super) radius: f64,
}

impl Disc {
    pub(super) const RIM: EdgeName = EdgeName { ring: 0, index: 0 };

    /// The radius may be 0.
    pub fn new(center: DVec2, radius: f64) -> Result<Self, PlanarError> {
        if !in_range(center) {
            return Err(PlanarError::BadArgument("position"));
        }
        if !(0.0..=MAX_COORDINATE).contains(&radius) {
            return Err(PlanarError::BadArgument("radius"));
        }
        Ok(Self { center, radius })
    }

    /// Where the point lies. Few points are exactly on a circle, so one within rounding of the rim is on it.
    pub fn locate(&self, point: DVec2) -> Location {
        let depth = self.radius - point.distance(self.center);
        if depth.abs() <= self.rounding() {
            Location::Boundary
        } else if depth > 0.0 {
            Location::Inside
        } else {
            Location::Outside
        }
    }

    /// Where a circle whose centre moves along the ray first touches the disc. Radius 0 is a ray.
    pub fn circle_cast(&self, ray: &Ray2, radius: f64, max_distance: f64) -> Result<Option<Hit2>, PlanarError> {
        let moving = Self::new(ray.origin, radius)?;
        // The same as a ray against a disc with both radii.
        let grown = Self { center: self.center, radius: self.radius + moving.radius };
        let inside = grown.locate(ray.origin) == Location::Inside;
        let distance = if inside { Some(0.0) } else { circle_corner(ray, grown.radius, self.center) };
        Ok(distance.filter(|&distance| distance <= max_distance).map(|distance| {
            let offset = ray.at(distance) - self.center;
            let normal = offset.normalize_or(-ray.direction);
            let point = if inside && radius == 0.0 { ray.origin } else { self.center + normal * self.radius };
            let depth = if inside { grown.radius - offset.length() } else { 0.0 };
            Hit2 { distance, point, normal, inside, depth, edge: Self::RIM }
        }))
    }

    fn rounding(&self) -> f64 {
        (self.center.abs().max_element() + self.radius) * TOUCHING
    }
}
