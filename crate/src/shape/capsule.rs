use glam::DVec3;

use super::Feature;
use super::convex::{ConvexShape, check_ball};
use crate::error::Result;
use crate::geometry::{Convex, Nearest, Sweep, ray_capsule};
use crate::math::{Aabb, Frame, check, clamp};
use crate::trace::Observer;

/// All that is within `radius` of the segment from `-top` to `top`.
#[derive(Clone, Copy)]
pub struct Capsule {
    radius: f64,
    top: DVec3,
}

pub fn check(radius: &f64, half_height: &f64, scale: DVec3) -> Result<()> {
    check_ball(*radius, scale)?;
    check::not_negative(*half_height, "halfHeight")
}

#[inline(always)]
pub fn scaled(radius: &f64, half_height: &f64, scale: DVec3) -> Capsule {
    Capsule { radius: radius * scale.x.abs(), top: DVec3::Y * (half_height * scale.x) }
}

impl<'a> ConvexShape<'a> for Capsule {
    fn bounds(&self) -> Option<Aabb> {
        Some(Aabb::around(DVec3::ZERO, self.top.abs() + self.radius))
    }

    fn bounds_in(&self, frame: &Frame) -> Option<Aabb> {
        Some(Aabb::around(frame.origin, frame.vector_to_world(self.top).abs() + self.radius))
    }

    fn bounding_radius(&self) -> f64 {
        self.top.y.abs() + self.radius
    }

    fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        Convex::capsule(frame.point_to_world(-self.top), frame.point_to_world(self.top), self.radius)
    }

    #[inline]
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        ray_capsule(&sweep.ray, -self.top, self.top, self.radius + sweep.radius, observer)
    }

    fn nearest(&self, point: DVec3) -> Nearest {
        let half_height = self.top.y.abs();
        let on_axis = DVec3::new(0.0, clamp(point.y, -half_height, half_height), 0.0);
        Nearest::between(on_axis, point, DVec3::X).padded(self.radius)
    }

    fn face_normal_at(&self, _point: DVec3, _toward: DVec3, _tolerance: f64) -> Option<DVec3> {
        None
    }

    fn feature_at(&self, _point: DVec3, _tolerance: f64) -> Feature {
        Feature::Surface
    }
}
