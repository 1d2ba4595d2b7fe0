use glam::DVec3;

use super::Feature;
use super::convex::ConvexShape;
use crate::error::Result;
use crate::geometry::{Convex, Nearest, Primitive, Sweep, ray_plane};
use crate::math::tolerance::PARALLEL;
use crate::math::{Aabb, Frame};
use crate::trace::Observer;

/// Everything on or behind a plane through the origin.
#[derive(Clone, Copy)]
pub struct Plane {
    normal: DVec3,
}

pub fn check(_scale: DVec3) -> Result<()> {
    Ok(())
}

#[inline(always)]
pub fn scaled(scale: DVec3) -> Plane {
    Plane { normal: DVec3::new(0.0, scale.y.signum(), 0.0) }
}

impl<'a> ConvexShape<'a> for Plane {
    const IS_ENDLESS: bool = true;

    fn bounds(&self) -> Option<Aabb> {
        None
    }

    fn bounds_in(&self, _frame: &Frame) -> Option<Aabb> {
        None
    }

    fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        Convex::sharp(Primitive::HalfSpace { point: frame.origin, normal: frame.vector_to_world(self.normal) })
    }

    #[inline]
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        Some(ray_plane(&sweep.ray, self.normal, sweep.radius, observer)?.enter)
    }

    fn nearest(&self, point: DVec3) -> Nearest {
        Primitive::HalfSpace { point: DVec3::ZERO, normal: self.normal }.nearest(point)
    }

    fn face_normal_at(&self, _point: DVec3, _toward: DVec3, _tolerance: f64) -> Option<DVec3> {
        None
    }

    fn feature_at(&self, _point: DVec3, _tolerance: f64) -> Feature {
        Feature::Surface
    }

    fn is_within(&self, holder: &Convex, tolerance: f64) -> bool {
        let Primitive::HalfSpace { normal, .. } = holder.primitive else { return false };
        normal.distance(self.normal) <= PARALLEL && holder.signed_distance(DVec3::ZERO) <= tolerance
    }
}
