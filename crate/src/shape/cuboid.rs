use glam::DVec3;

use super::Feature;
use super::convex::ConvexShape;
use crate::error::Result;
use crate::geometry::{Convex, Nearest, Primitive, Sweep, point_box, ray_box, sweep_box};
use crate::math::{Aabb, Frame, check};
use crate::trace::Observer;

/// A box. Rust has another use for that name.
#[derive(Clone, Copy)]
pub struct Cuboid {
    half_extents: DVec3,
}

pub fn check(half_extents: &DVec3, _scale: DVec3) -> Result<()> {
    check::half_extents(half_extents.as_ref())
}

#[inline(always)]
pub fn scaled(half_extents: &DVec3, scale: DVec3) -> Cuboid {
    Cuboid { half_extents: half_extents * scale.abs() }
}

impl<'a> ConvexShape<'a> for Cuboid {
    fn bounds(&self) -> Option<Aabb> {
        Some(Aabb::around(DVec3::ZERO, self.half_extents))
    }

    fn bounds_in(&self, frame: &Frame) -> Option<Aabb> {
        self.bounds().map(|bounds| frame.box_to_world(&bounds))
    }

    fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        Convex::sharp(Primitive::Box { frame: *frame, half_extents: self.half_extents })
    }

    #[inline]
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        if sweep.radius > 0.0 {
            sweep_box(sweep, self.half_extents, observer)
        } else {
            Some(ray_box(&sweep.ray, self.half_extents, observer)?.span.enter)
        }
    }

    fn nearest(&self, point: DVec3) -> Nearest {
        point_box(point, self.half_extents)
    }

    fn face_normal_at(&self, point: DVec3, toward: DVec3, tolerance: f64) -> Option<DVec3> {
        let faces = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let near = faces.filter(|normal| point.dot(*normal) >= self.half_extents.dot(normal.abs()) - tolerance);
        near.reduce(|best, normal| if normal.dot(toward) > best.dot(toward) { normal } else { best })
    }

    fn feature_at(&self, point: DVec3, tolerance: f64) -> Feature {
        Feature::on_box(self.half_extents, point, tolerance)
    }
}
