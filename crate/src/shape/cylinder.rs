use glam::DVec3;

use super::convex::check_disc;
use super::rim::Rim;
use super::support::{Scaled, SupportShape};
use crate::error::Result;
use crate::geometry::{Nearest, SupportMap, away_from_axis, point_cylinder, ray_solid_cylinder};
use crate::math::{Aabb, Ray, check};
use crate::trace::Observer;

/// The cylinder of radius 1 and half height 1. Its scale is its radius on x and z, and its half height on y.
#[derive(Debug)]
pub struct Cylinder;

pub type ScaledCylinder<'a> = Scaled<'a, Cylinder>;

pub fn check(radius: &f64, half_height: &f64, scale: DVec3) -> Result<()> {
    check_disc(*radius, scale)?;
    check::not_negative(*half_height, "halfHeight")
}

#[inline(always)]
pub fn scaled(radius: &f64, half_height: &f64, scale: DVec3) -> ScaledCylinder<'static> {
    let radius = radius * scale.x.abs();
    Scaled { shape: &Cylinder, scale: DVec3::new(radius, half_height * scale.y.abs(), radius) }
}

impl SupportMap for Cylinder {
    fn support(&self, scale: DVec3, direction: DVec3) -> DVec3 {
        // Straight along the axis a whole cap ties, and its middle is the point that a contact should name.
        let outward = away_from_axis(direction).unwrap_or(DVec3::ZERO);
        (outward * scale.x).with_y(scale.y.copysign(direction.y))
    }

    fn nearest(&self, scale: DVec3, point: DVec3) -> Nearest {
        point_cylinder(point, scale.x, scale.y)
    }

    fn face_toward(&self, _scale: DVec3, direction: DVec3) -> DVec3 {
        let wall = away_from_axis(direction).filter(|outward| outward.dot(direction) > direction.y.abs());
        wall.unwrap_or(DVec3::Y * direction.y.signum())
    }
}

impl SupportShape for Cylinder {
    fn bounds(&self, scale: DVec3) -> Aabb {
        Aabb::around(DVec3::ZERO, scale)
    }

    fn ray_entry(&self, scale: DVec3, ray: &Ray, observer: &mut impl Observer) -> Option<f64> {
        Some(ray_solid_cylinder(ray, scale.x, scale.y, observer)?.enter)
    }

    fn faces_at(&self, scale: DVec3, point: DVec3, tolerance: f64, visit: &mut dyn FnMut(DVec3)) {
        for cap in [DVec3::Y, DVec3::NEG_Y] {
            if point.dot(cap) >= scale.y - tolerance {
                visit(cap);
            }
        }
        if let Some(wall) = away_from_axis(point).filter(|wall| point.dot(*wall) >= scale.x - tolerance) {
            visit(wall);
        }
    }

    fn is_within(&self, scale: DVec3, holds: &dyn Fn(DVec3) -> bool) -> bool {
        [scale.y, -scale.y].into_iter().all(|height| Rim { radius: scale.x, height }.is_within(holds))
    }
}
