use glam::{DMat3, DVec3};

use super::few_parts::FewParts;
use super::{Feature, Part, Shape};
use crate::error::Result;
use crate::geometry::Convex;
use crate::math::{Aabb, Frame, Triangle, check};

#[derive(Clone, Copy)]
pub struct ScaledTriangle<'a> {
    triangle: &'a Triangle,
    scale: DVec3,
}

pub fn check(triangle: &Triangle, _scale: DVec3) -> Result<()> {
    check::point(triangle.a, "a")?;
    check::point(triangle.b, "b")?;
    check::point(triangle.c, "c")
}

#[inline(always)]
pub fn scaled(triangle: &Triangle, scale: DVec3) -> ScaledTriangle<'_> {
    ScaledTriangle { triangle, scale }
}

impl FewParts for ScaledTriangle<'_> {
    const COUNT: u32 = 1;
    const NUMBERS_ITS_PARTS: bool = true;

    #[inline(always)]
    fn own_scale(&self) -> DVec3 {
        self.scale
    }

    #[inline(never)]
    fn own_part(&self, place: u32) -> Part {
        Part { number: place, place, triangle: self.triangle.map(|corner| corner * self.scale) }
    }

    fn own_bounds_in(&self, frame: &Frame) -> Aabb {
        frame.triangle_to_world(&self.own_part(0).triangle).bounds()
    }

    fn own_feature_at(&self, point: DVec3, _tolerance: f64) -> Feature {
        Feature::on_triangle(&self.own_part(0).triangle, point)
    }

    fn whole_in(&self, frame: &Frame) -> Convex<'static> {
        self.own_part(0).in_frame(frame, self.scale)
    }

    fn own_sheared(&self, shear: &DMat3) -> Option<Shape> {
        Some(Shape::Triangle(self.triangle.map(|corner| shear * corner)))
    }

    fn own_is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        matches!(before, Shape::Triangle(old) if is_rescaled || old != self.triangle)
    }
}
