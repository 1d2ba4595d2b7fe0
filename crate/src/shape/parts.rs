//! What queries ask of a shape that is made of triangles.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3};

use super::{AnyParts, Feature, ScaledMesh, Shape, on_parts};
use crate::bvh::Limit;
use crate::geometry::{Convex, nearest_on_triangle};
use crate::math::{Aabb, Frame, Ray, Span, Triangle};
use crate::trace::Observer;

/// One triangle of a shape, scaled, in the shape's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Its number in the caller's order.
    pub number: u32,
    /// Where its shape keeps it, for fetching it again.
    pub place: u32,
    pub triangle: Triangle,
}

/// The part that is nearest to a point, and the point of it that is.
#[derive(Clone, Copy)]
pub struct NearestPart {
    pub number: u32,
    pub place: u32,
    pub point: DVec3,
    pub distance: f64,
}

/// The child word and the box of each level of a tree, from the root's child down to a leaf.
pub type TreePath = Vec<(u32, Aabb)>;

/// A box with rounded edges that moves along a ray. It holds the shape of a cast, and is what trees are culled with.
#[derive(Clone, Copy)]
pub struct SweptBox {
    /// The path of its middle.
    pub ray: Ray,
    pub axes: DMat3,
    pub half_extents: DVec3,
    pub radius: f64,
    /// Whether the shape is this very box, as a box and a capsule are, and so touches whatever the box does.
    pub is_the_shape: bool,
}

/// A surface, scaled, in its own frame.
///
/// Each search calls `visit` with the parts that may matter, and perhaps with more.
pub(super) trait PartsShape<'a> {
    /// Whether hits name a triangle.
    const NUMBERS_ITS_PARTS: bool = true;

    /// Whether [`Self::as_convex`] gives a shape.
    const IS_CONVEX: bool = false;

    fn scale(&self) -> DVec3;

    /// The smallest box around it.
    fn bounds(&self) -> Aabb;

    /// A box around it when it is put in `frame`.
    fn bounds_in(&self, frame: &Frame) -> Aabb {
        frame.box_to_world(&self.bounds())
    }

    /// The whole shape put in `frame`, if it is flat and convex. Contacts then feel no seam in it.
    fn as_convex(&self, frame: &Frame) -> Option<Convex<'static>>;

    /// For what only a mesh has: ray streams, an inside, and a tree that can be searched together with another.
    fn as_mesh(&self) -> Option<ScaledMesh<'a>> {
        None
    }

    /// Where its data is, if bodies share that and must follow when it changes.
    fn shared_address(&self) -> Option<usize>;

    /// For a flat convex shape, as [`ConvexShape::sheared`](super::convex::ConvexShape::sheared). Any other is searched
    /// through its shear.
    fn sheared(&self, _shear: &DMat3) -> Option<Shape> {
        None
    }

    /// Whether it has the parts that `before` had, with their corners in other places. A marble then follows them.
    fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool;

    /// The part that is kept at `place`.
    fn part_at(&self, place: u32) -> Part;

    /// The part with this number, and the way down to it.
    fn find(&self, number: u32) -> Option<(Part, TreePath)>;

    /// Whether a point of `part` is on a face, an edge or a corner.
    fn feature_at(&self, part: &Part, point: DVec3, _tolerance: f64) -> Feature {
        Feature::on_triangle(&part.triangle, point)
    }

    /// The parts that a ray may come within `margin` of, over the `range` of its distances.
    fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        visit: impl FnMut(&mut O, &Part) -> Limit,
    );

    /// The parts that a sphere moving along a ray may touch.
    fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    );

    /// The parts that a moving box may touch.
    fn along_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    );

    /// The parts that may overlap a box.
    fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>);

    /// The parts that may be within `distance` of a point. With `only_nearest`, those that may be the nearest of all.
    fn near_point(&self, point: DVec3, distance: f64, only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit);

    /// The parts in boxes that `lower_bound` puts within `distance`, nearer ones first.
    fn by_bound(&self, lower_bound: &dyn Fn(&Aabb) -> f64, distance: f64, visit: &mut dyn FnMut(&Part) -> Limit);
}

/// The methods of [`PartsShape`], for whichever shape it is.
impl<'a> AnyParts<'a> {
    #[inline(always)]
    pub fn numbers_its_parts(&self) -> bool {
        fn numbers_its_parts<'a, S: PartsShape<'a>>(_: S) -> bool {
            S::NUMBERS_ITS_PARTS
        }
        on_parts!(self, shape => numbers_its_parts(shape))
    }

    #[inline(always)]
    pub fn is_convex(&self) -> bool {
        fn is_convex<'a, S: PartsShape<'a>>(_: S) -> bool {
            S::IS_CONVEX
        }
        on_parts!(self, shape => is_convex(shape))
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        is_mirror(on_parts!(self, shape => shape.scale()))
    }

    pub fn bounds(&self) -> Aabb {
        on_parts!(self, shape => shape.bounds())
    }

    pub fn bounds_in(&self, frame: &Frame) -> Aabb {
        on_parts!(self, shape => shape.bounds_in(frame))
    }

    pub fn as_convex(&self, frame: &Frame) -> Option<Convex<'static>> {
        on_parts!(self, shape => shape.as_convex(frame))
    }

    #[inline(always)]
    pub fn as_mesh(&self) -> Option<ScaledMesh<'a>> {
        on_parts!(self, shape => shape.as_mesh())
    }

    pub fn shared_address(&self) -> Option<usize> {
        on_parts!(self, shape => shape.shared_address())
    }

    pub fn sheared(&self, shear: &DMat3) -> Option<Shape> {
        on_parts!(self, shape => shape.sheared(shear))
    }

    pub fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        on_parts!(self, shape => shape.is_deformed_from(before, is_rescaled))
    }

    #[inline(always)]
    pub fn part_at(&self, place: u32) -> Part {
        on_parts!(self, shape => shape.part_at(place))
    }

    pub fn find(&self, number: u32) -> Option<(Part, TreePath)> {
        on_parts!(self, shape => shape.find(number))
    }

    pub fn feature_at(&self, part: &Part, point: DVec3, tolerance: f64) -> Feature {
        on_parts!(self, shape => shape.feature_at(part, point, tolerance))
    }

    #[inline(always)]
    pub fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        visit: impl FnMut(&mut O, &Part) -> Limit,
    ) {
        on_parts!(self, shape => shape.along_ray(ray, range, margin, observer, visit))
    }

    #[inline]
    pub fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        on_parts!(self, shape => shape.along_sweep(ray, range, radius, observer, visit))
    }

    pub fn along_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        on_parts!(self, shape => shape.along_box_sweep(swept, range, observer, visit))
    }

    pub fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        on_parts!(self, shape => shape.in_box(region, visit))
    }

    pub fn near_point(&self, point: DVec3, distance: f64, only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit) {
        on_parts!(self, shape => shape.near_point(point, distance, only_nearest, visit))
    }

    pub fn by_bound(&self, lower_bound: &dyn Fn(&Aabb) -> f64, distance: f64, visit: &mut dyn FnMut(&Part) -> Limit) {
        on_parts!(self, shape => shape.by_bound(lower_bound, distance, visit))
    }
}

/// What follows from those methods, for every shape alike.
impl AnyParts<'_> {
    /// A vector out of the front of one of the parts. Mirroring keeps the outside outside.
    #[inline(always)]
    pub fn front_of(&self, triangle: &Triangle) -> DVec3 {
        if self.is_mirrored() { -triangle.area_vector() } else { triangle.area_vector() }
    }

    /// How thick a part's boundary is along `normal`. A mesh or a height field keeps its vertices as f32, and its
    /// boundary is as thick as their rounding.
    #[inline(always)]
    pub fn thickness(&self, triangle: &Triangle, normal: DVec3) -> f64 {
        if self.is_convex() { 0.0 } else { triangle.rounding_along(normal) }
    }

    /// No part's boundary is thicker than this, along any unit vector.
    pub fn max_thickness(&self) -> f64 {
        if self.is_convex() { 0.0 } else { 2.0 * f64::from(f32::EPSILON) * self.bounds().magnitude() }
    }

    /// Whether `point` is in front of a part's plane, or in it.
    pub fn faces(&self, triangle: &Triangle, point: DVec3, tolerance: f64) -> bool {
        let front = self.front_of(triangle);
        let height = (point - triangle.a).dot(front);
        height >= 0.0 || height >= -tolerance * front.length() - self.thickness(triangle, front)
    }

    /// The nearest point within `distance` of `point`, among any parts that `counts`. Ties go to the lowest number.
    #[inline(never)]
    pub fn nearest(
        &self,
        point: DVec3,
        mut distance: f64,
        counts: Option<&dyn Fn(&Part) -> bool>,
    ) -> Option<NearestPart> {
        let mut best: Option<NearestPart> = None;
        self.near_point(point, distance, counts.is_none(), &mut |part| {
            let (nearest, own) = nearest_on_triangle(point, &part.triangle);
            let wins_tie = best.as_ref().is_none_or(|best| part.number < best.number);
            if ((own < distance) | (own == distance) & wins_tie) && counts.is_none_or(|counts| counts(part)) {
                distance = own;
                best = Some(NearestPart { number: part.number, place: part.place, point: nearest, distance });
            }
            Limit::at(distance)
        });
        best
    }

    /// Calls `visit` with the pairs of parts that may be within `margin` of each other. `frame` is where this shape is
    /// in the other's space.
    pub fn pairs_with(
        &self,
        other: &AnyParts,
        frame: &Frame,
        margin: f64,
        visit: &mut dyn FnMut(&Part, &Part) -> ControlFlow<()>,
    ) {
        if let (Some(own), Some(theirs)) = (self.as_mesh(), other.as_mesh()) {
            return own.pairs_with(&theirs, frame, margin, visit);
        }
        self.in_box(&frame.box_to_local(&other.bounds()).grown(margin), &mut |own| {
            let mut flow = ControlFlow::Continue(());
            other.in_box(&frame.triangle_to_world(&own.triangle).bounds().grown(margin), &mut |theirs| {
                flow = visit(own, theirs);
                flow
            });
            flow
        });
    }
}

/// Whether a scale turns counter-clockwise corners clockwise.
#[inline(always)]
fn is_mirror(scale: DVec3) -> bool {
    scale.element_product() < 0.0
}

impl Part {
    /// The part put in `frame`, and wound so that its normal is the front's. `scale` is that of its shape.
    #[inline(never)]
    pub fn in_frame(&self, frame: &Frame, scale: DVec3) -> Convex<'static> {
        let Triangle { a, b, c } = frame.triangle_to_world(&self.triangle);
        Convex::triangle(if is_mirror(scale) { Triangle { a, b: c, c: b } } else { Triangle { a, b, c } })
    }
}
