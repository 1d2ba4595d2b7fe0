//! Flat convex shapes of a triangle or two. They need no tree: every search visits all their parts.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3};

use super::parts::{Part, PartsShape, SweptBox, TreePath};
use super::{Feature, Shape};
use crate::bvh::Limit;
use crate::geometry::Convex;
use crate::math::{Aabb, Frame, Ray, Span};
use crate::trace::Observer;

/// What such a shape has of its own. Each item is described in [`PartsShape`].
pub(super) trait FewParts {
    const COUNT: u32;
    const NUMBERS_ITS_PARTS: bool;

    fn own_scale(&self) -> DVec3;
    fn own_part(&self, place: u32) -> Part;
    fn own_bounds_in(&self, frame: &Frame) -> Aabb;
    fn own_feature_at(&self, point: DVec3, tolerance: f64) -> Feature;
    fn whole_in(&self, frame: &Frame) -> Convex<'static>;
    fn own_sheared(&self, shear: &DMat3) -> Option<Shape>;
    fn own_is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool;

    // Kept out of line, so that a mesh's search beside it stays small.
    #[inline(never)]
    fn visit_all(&self, visit: &mut dyn FnMut(&Part) -> Limit) {
        for place in 0..Self::COUNT {
            visit(&self.own_part(place));
        }
    }
}

impl<S: FewParts> PartsShape<'_> for S {
    const NUMBERS_ITS_PARTS: bool = <S as FewParts>::NUMBERS_ITS_PARTS;
    const IS_CONVEX: bool = true;

    #[inline(always)]
    fn scale(&self) -> DVec3 {
        self.own_scale()
    }

    fn bounds(&self) -> Aabb {
        // The first part of a quad reaches all four of its sides.
        self.own_part(0).triangle.bounds()
    }

    fn bounds_in(&self, frame: &Frame) -> Aabb {
        self.own_bounds_in(frame)
    }

    fn shared_address(&self) -> Option<usize> {
        None
    }

    fn as_convex(&self, frame: &Frame) -> Option<Convex<'static>> {
        Some(self.whole_in(frame))
    }

    fn sheared(&self, shear: &DMat3) -> Option<Shape> {
        self.own_sheared(shear)
    }

    fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        self.own_is_deformed_from(before, is_rescaled)
    }

    fn part_at(&self, place: u32) -> Part {
        self.own_part(place)
    }

    fn find(&self, number: u32) -> Option<(Part, TreePath)> {
        (number < S::COUNT).then(|| (self.own_part(number), Vec::new()))
    }

    fn feature_at(&self, _part: &Part, point: DVec3, tolerance: f64) -> Feature {
        self.own_feature_at(point, tolerance)
    }

    #[inline(always)]
    fn along_ray<O: Observer>(
        &self,
        _ray: &Ray,
        _range: Span,
        _margin: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &Part) -> Limit,
    ) {
        self.visit_all(&mut |part| visit(observer, part));
    }

    fn along_sweep<O: Observer>(
        &self,
        _ray: &Ray,
        _range: Span,
        _radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        self.visit_all(&mut |part| visit(observer, part));
    }

    fn along_box_sweep<O: Observer>(
        &self,
        _swept: &SweptBox,
        _range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        self.visit_all(&mut |part| visit(observer, part));
    }

    fn in_box(&self, _region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        let _ = (0..S::COUNT).try_for_each(|place| visit(&self.own_part(place)));
    }

    fn near_point(&self, _point: DVec3, _distance: f64, _only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit) {
        self.visit_all(visit);
    }

    fn by_bound(&self, _least_distance: &dyn Fn(&Aabb) -> f64, _distance: f64, visit: &mut dyn FnMut(&Part) -> Limit) {
        self.visit_all(visit);
    }
}
