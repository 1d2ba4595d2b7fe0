use glam::DVec3;

use super::convex::check_disc;
use super::rim::Rim;
use super::support::{Scaled, SupportShape};
use crate::error::Result;
use crate::geometry::{Nearest, SupportMap, away_from_axis, point_cone, ray_cone};
use crate::math::{Aabb, Ray, check};
use crate::trace::Observer;

/// The cone of radius 1 and half height 1. Its scale is its radius on x and z, and on y the height of its tip, which
/// is negative when a mirror has stood it on its head.
#[derive(Debug)]
pub struct Cone;

pub type ScaledCone<'a> = Scaled<'a, Cone>;

pub fn check(radius: &f64, half_height: &f64, scale: DVec3) -> Result<()> {
    check_disc(*radius, scale)?;
    check::positive(*half_height, "halfHeight")
}

#[inline(always)]
pub fn scaled(radius: &f64, half_height: &f64, scale: DVec3) -> ScaledCone<'static> {
    let radius = radius * scale.x.abs();
    Scaled { shape: &Cone, scale: DVec3::new(radius, half_height * scale.y, radius) }
}

fn base_normal(scale: DVec3) -> DVec3 {
    DVec3::new(0.0, -scale.y.signum(), 0.0)
}

/// The normal of the slope on the side that `outward` points to.
fn slope_normal(scale: DVec3, outward: DVec3) -> DVec3 {
    (outward * (2.0 * scale.y.abs())).with_y(scale.x.copysign(scale.y)).normalize()
}

impl SupportMap for Cone {
    fn support(&self, scale: DVec3, direction: DVec3) -> DVec3 {
        let tip = DVec3::new(0.0, scale.y, 0.0);
        let on_rim = away_from_axis(direction).unwrap_or(DVec3::ZERO) * scale.x - tip;
        if tip.dot(direction) >= on_rim.dot(direction) { tip } else { on_rim }
    }

    fn nearest(&self, scale: DVec3, point: DVec3) -> Nearest {
        let upright = DVec3::new(1.0, scale.y.signum(), 1.0);
        let nearest = point_cone(point * upright, scale.x, scale.y.abs());
        Nearest { point: nearest.point * upright, normal: nearest.normal * upright, ..nearest }
    }

    fn face_toward(&self, scale: DVec3, direction: DVec3) -> DVec3 {
        let base = base_normal(scale);
        let slope = slope_normal(scale, away_from_axis(direction).unwrap_or(DVec3::X));
        if base.dot(direction) >= slope.dot(direction) { base } else { slope }
    }
}

impl SupportShape for Cone {
    fn bounds(&self, scale: DVec3) -> Aabb {
        Aabb::around(DVec3::ZERO, scale.abs())
    }

    fn ray_entry(&self, scale: DVec3, ray: &Ray, observer: &mut impl Observer) -> Option<f64> {
        Some(ray_cone(ray, scale.x, scale.y, observer)?.enter)
    }

    fn faces_at(&self, scale: DVec3, point: DVec3, tolerance: f64, visit: &mut dyn FnMut(DVec3)) {
        let base = base_normal(scale);
        let from_tip = point - DVec3::new(0.0, scale.y, 0.0);
        if from_tip.length() <= tolerance {
            // The tip has a whole cone of normals. These stand for them.
            visit(-base);
            for outward in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
                visit(slope_normal(scale, outward));
            }
            return;
        }
        if point.dot(base) >= scale.y.abs() - tolerance {
            visit(base);
        }
        let slope = slope_normal(scale, away_from_axis(point).unwrap_or(DVec3::X));
        if from_tip.dot(slope) >= -tolerance {
            visit(slope);
        }
    }

    fn is_within(&self, scale: DVec3, holds: &dyn Fn(DVec3) -> bool) -> bool {
        holds(DVec3::Y * scale.y) && Rim { radius: scale.x, height: -scale.y }.is_within(holds)
    }
}
