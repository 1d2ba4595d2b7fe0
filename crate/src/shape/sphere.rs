use glam::DVec3;

use super::Feature;
use super::convex::{ConvexShape, check_ball};
use crate::error::Result;
use crate::geometry::{Convex, Nearest, Sweep, ray_sphere};
use crate::math::{Aabb, Frame};
use crate::trace::Observer;

#[derive(Clone, Copy)]
pub struct Sphere {
    radius: f64,
}

pub fn check(radius: &f64, scale: DVec3) -> Result<()> {
    check_ball(*radius, scale)
}

#[inline(always)]
pub fn scaled(radius: &f64, scale: DVec3) -> Sphere {
    Sphere { radius: radius * scale.x.abs() }
}

impl<'a> ConvexShape<'a> for Sphere {
    fn bounds(&self) -> Option<Aabb> {
        self.bounds_in(&Frame::WORLD)
    }

    fn bounds_in(&self, frame: &Frame) -> Option<Aabb> {
        Some(Aabb::around(frame.origin, DVec3::splat(self.radius)))
    }

    fn bounding_radius(&self) -> f64 {
        self.radius
    }

    fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        Convex::sphere(frame.origin, self.radius)
    }

    #[inline]
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        Some(ray_sphere(&sweep.ray, DVec3::ZERO, self.radius + sweep.radius, observer)?.enter)
    }

    #[inline(always)]
    fn nearest(&self, point: DVec3) -> Nearest {
        Nearest::between(DVec3::ZERO, point, DVec3::Y).padded(self.radius)
    }

    fn face_normal_at(&self, _point: DVec3, _toward: DVec3, _tolerance: f64) -> Option<DVec3> {
        None
    }

    fn feature_at(&self, _point: DVec3, _tolerance: f64) -> Feature {
        Feature::Surface
    }
}
