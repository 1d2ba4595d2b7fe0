//! Shapes under a shear, which comes after the scale.
//!
//! A hull or a triangle is copied with its corners moved. A mesh or a height field stays shared: a query is taken back
//! through the shear to search it, and the triangles that it finds are brought forward.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3};

use super::parts::{Part, PartsShape, SweptBox, TreePath};
use super::{AnyParts, ScaledShape, Shape};
use crate::bvh::Limit;
use crate::error::{Error, Result};
use crate::geometry::Convex;
use crate::math::{Aabb, Frame, Ray, Span, inverse_shear, shear_matrix};
use crate::trace::Observer;

/// What queries need of a body's shear.
#[derive(Debug)]
pub(crate) struct Shear {
    forward: DMat3,
    back: DMat3,
    /// The most that going back can lengthen anything.
    stretch: f64,
    /// The shape with the shear worked in, if it is small enough to copy.
    pub copy: Option<Shape>,
}

impl Shear {
    pub fn new(shear: DVec3, shape: &Shape, scale: DVec3) -> Result<Self> {
        crate::not_in_figure();
        let forward = shear_matrix(shear);
        // A copy is scaled afterward, as any shape is.
        let unscaled = DMat3::from_diagonal(scale.recip()) * forward * DMat3::from_diagonal(scale);
        let rule = "must be zero, in a matrix too, for a sphere, box, capsule, cylinder, cone, plane or quad: \
            use a hull or a mesh";
        let refusal = || Error::invalid("shear", rule);
        let copy = match shape.scaled(DVec3::ONE) {
            ScaledShape::Convex(solid) => Some(solid.sheared(&unscaled).ok_or_else(refusal)?),
            ScaledShape::Parts(flat) if flat.is_convex() => Some(flat.sheared(&unscaled).ok_or_else(refusal)?),
            ScaledShape::Parts(_) => None,
        };
        let back = inverse_shear(shear);
        Ok(Self { forward, back: shear_matrix(back), stretch: 1.0 + back.length(), copy })
    }

    /// Where a point of the sheared shape was before the shear.
    pub fn undo(&self, point: DVec3) -> DVec3 {
        self.back * point
    }
}

/// A mesh or a height field, scaled and then sheared.
#[derive(Clone, Copy)]
pub struct ShearedParts<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) scale: &'a DVec3,
    pub(crate) shear: &'a Shear,
}

impl<'a> ShearedParts<'a> {
    fn unsheared(&self) -> AnyParts<'a> {
        match self.shape.scaled(*self.scale) {
            ScaledShape::Parts(parts) => parts,
            ScaledShape::Convex(_) => unreachable!("a sheared solid is a copy"),
        }
    }

    fn bring_forward(&self, part: &Part) -> Part {
        Part { triangle: part.triangle.map(|corner| self.shear.forward * corner), ..*part }
    }

    fn box_forward(&self, bounds: &Aabb) -> Aabb {
        map_box(&self.shear.forward, bounds)
    }

    /// A ray and its range taken back through the shear, and how many times longer that makes its distances.
    fn take_back(&self, ray: &Ray, range: Span) -> (Ray, Span, f64) {
        let direction = self.shear.undo(ray.direction);
        let rate = direction.length();
        let ray = Ray { origin: self.shear.undo(ray.origin), direction: direction / rate };
        (ray, Span { enter: range.enter * rate, exit: range.exit * rate }, rate)
    }

    // Through `dyn`, since a closure of a new type at each level would have the compiler recurse for ever.
    #[inline(never)]
    fn search_ray<O: Observer>(
        &self,
        (ray, range): (&Ray, Span),
        margin: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let (ray, range, rate) = self.take_back(ray, range);
        let visit = |observer: &mut O, part: &Part| visit(observer, &self.bring_forward(part)).scaled(rate);
        self.unsheared().along_ray(&ray, range, margin * self.shear.stretch, observer, visit);
    }
}

fn map_box(matrix: &DMat3, bounds: &Aabb) -> Aabb {
    Aabb::around(matrix * bounds.center(), matrix.abs() * bounds.half_extents())
}

impl<'a> PartsShape<'a> for ShearedParts<'a> {
    #[inline(always)]
    fn scale(&self) -> DVec3 {
        *self.scale
    }

    #[inline(never)]
    fn bounds(&self) -> Aabb {
        self.box_forward(&self.unsheared().bounds())
    }

    fn as_convex(&self, _frame: &Frame) -> Option<Convex<'static>> {
        None
    }

    fn shared_address(&self) -> Option<usize> {
        self.unsheared().shared_address()
    }

    fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        self.unsheared().is_deformed_from(before, is_rescaled)
    }

    #[inline(never)]
    fn part_at(&self, place: u32) -> Part {
        self.bring_forward(&self.unsheared().part_at(place))
    }

    fn find(&self, number: u32) -> Option<(Part, TreePath)> {
        let (part, path) = self.unsheared().find(number)?;
        Some((
            self.bring_forward(&part),
            path.iter().map(|(child, bounds)| (*child, self.box_forward(bounds))).collect(),
        ))
    }

    #[inline(always)]
    fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &Part) -> Limit,
    ) {
        self.search_ray((ray, range), margin, observer, &mut visit);
    }

    #[inline(never)]
    fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let (ray, range, rate) = self.take_back(ray, range);
        let visit = &mut |observer: &mut O, part: &Part| visit(observer, &self.bring_forward(part)).scaled(rate);
        self.unsheared().along_sweep(&ray, range, radius * self.shear.stretch, observer, visit);
    }

    fn along_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        self.along_sweep(&swept.ray, range, swept.half_extents.length() + swept.radius, observer, visit);
    }

    fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        self.unsheared().in_box(&map_box(&self.shear.back, region), &mut |part| visit(&self.bring_forward(part)));
    }

    fn near_point(&self, point: DVec3, distance: f64, _only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit) {
        let rounding = crate::math::tolerance::TOUCH * self.bounds().magnitude();
        self.by_bound(&|bounds| point.distance(point.max(bounds.min).min(bounds.max)) - rounding, distance, visit);
    }

    fn by_bound(&self, lower_bound: &dyn Fn(&Aabb) -> f64, distance: f64, visit: &mut dyn FnMut(&Part) -> Limit) {
        let lower_bound = |bounds: &Aabb| lower_bound(&self.box_forward(bounds));
        self.unsheared().by_bound(&lower_bound, distance, &mut |part| visit(&self.bring_forward(part)));
    }
}
