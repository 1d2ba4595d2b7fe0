use glam::{DMat3, DVec2, DVec3};

use super::few_parts::FewParts;
use super::{Feature, Part, Shape};
use crate::error::Result;
use crate::geometry::{Convex, Primitive};
use crate::math::{Aabb, Frame, Triangle, check};

/// Rays see two triangles, and contacts see a box with no thickness.
#[derive(Clone, Copy)]
pub struct Quad<'a> {
    half_extents: &'a DVec2,
    scale: DVec3,
}

pub fn check(half_extents: &DVec2, _scale: DVec3) -> Result<()> {
    check::half_extents(half_extents.as_ref())
}

#[inline(always)]
pub fn scaled(half_extents: &DVec2, scale: DVec3) -> Quad<'_> {
    Quad { half_extents, scale }
}

impl Quad<'_> {
    fn box_half_extents(&self) -> DVec3 {
        DVec3::new(self.half_extents.x, 0.0, self.half_extents.y) * self.scale.abs()
    }
}

impl FewParts for Quad<'_> {
    const COUNT: u32 = 2;
    // The caller never gave it any triangles.
    const NUMBERS_ITS_PARTS: bool = false;

    #[inline(always)]
    fn own_scale(&self) -> DVec3 {
        self.scale
    }

    #[inline(never)]
    fn own_part(&self, place: u32) -> Part {
        // One half is the other, turned about y.
        let half = self.half_extents * if place == 0 { 1.0 } else { -1.0 };
        let corner = |x: f64, z: f64| DVec3::new(x * half.x, 0.0, z * half.y) * self.scale;
        let triangle = Triangle { a: corner(-1.0, 1.0), b: corner(1.0, 1.0), c: corner(-1.0, -1.0) };
        Part { number: place, place, triangle }
    }

    fn own_bounds_in(&self, frame: &Frame) -> Aabb {
        frame.box_to_world(&Aabb::around(DVec3::ZERO, self.box_half_extents()))
    }

    fn own_feature_at(&self, point: DVec3, tolerance: f64) -> Feature {
        Feature::on_box(self.box_half_extents(), point, tolerance)
    }

    fn whole_in(&self, frame: &Frame) -> Convex<'static> {
        Convex::sharp(Primitive::Box { frame: *frame, half_extents: self.box_half_extents() })
    }

    fn own_sheared(&self, _shear: &DMat3) -> Option<Shape> {
        None
    }

    // It stays in its plane, so it cannot pass through anything.
    fn own_is_deformed_from(&self, _before: &Shape, _is_rescaled: bool) -> bool {
        false
    }
}
