//! Whether two bodies share a point. Shapes are closed, so touching counts, and surfaces are hollow.

use std::ops::ControlFlow;

use crate::bvh::stop_if;
use crate::geometry::{Convex, Primitive, separation};
use crate::math::tolerance::PARALLEL;
use crate::math::{Aabb, Triangle};
use crate::shape::{AnyParts, Part};
use crate::world::{Collider, Filter, World};

/// A region of space, in the frame of the body whose triangles it is asked about.
pub(crate) trait Volume {
    /// Whether nothing in the box can touch it. It may err toward no.
    fn misses(&self, bounds: &Aabb) -> bool;

    fn touches(&self, triangle: &Triangle) -> bool;

    /// Whether all of the triangle is in it.
    fn holds(&self, triangle: &Triangle) -> bool;
}

/// Calls `visit` with the parts that a volume does not clearly miss.
pub(crate) fn each_part_near(parts: &AnyParts, volume: &dyn Volume, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
    let lower_bound = |bounds: &Aabb| if volume.misses(bounds) { f64::INFINITY } else { 0.0 };
    parts.by_bound(&lower_bound, 0.0, &mut |part| visit(part).into());
}

pub(crate) fn touches_any_part(parts: &AnyParts, volume: &dyn Volume) -> bool {
    let mut is_touched = false;
    each_part_near(parts, volume, &mut |part| {
        is_touched |= volume.touches(&part.triangle);
        stop_if(is_touched)
    });
    is_touched
}

/// A convex probe, in the frame of a surface.
pub(crate) struct ConvexVolume<'a> {
    pub convex: Convex<'a>,
    bounds: Option<Aabb>,
    surface: AnyParts<'a>,
    tolerance: f64,
    /// The most that a triangle can be away and still touch.
    pub margin: f64,
}

impl<'a> ConvexVolume<'a> {
    pub fn new(probe: &'a Collider, body: &Collider, surface: &AnyParts<'a>) -> Self {
        let convex = probe.convex_or_box_in(&probe.frame.within(&body.frame));
        let tolerance = body.tolerance(probe.magnitude);
        let margin = tolerance + surface.max_thickness();
        Self {
            convex,
            bounds: convex.bounds().map(|bounds| bounds.grown(margin)),
            surface: *surface,
            tolerance,
            margin,
        }
    }
}

impl Volume for ConvexVolume<'_> {
    fn misses(&self, bounds: &Aabb) -> bool {
        self.bounds.is_some_and(|own| !own.overlaps(bounds))
            || self.convex.signed_distance(bounds.center()) > bounds.half_extents().length() + self.margin
    }

    fn touches(&self, triangle: &Triangle) -> bool {
        let is_ball = matches!(self.convex.primitive, Primitive::Point(_));
        if !is_ball && self.convex.signed_distance(triangle.a) <= 0.0 {
            return true;
        }
        let apart = separation(&self.convex, &Convex::triangle(*triangle), self.tolerance);
        apart.gap <= self.tolerance + self.surface.thickness(triangle, apart.normal)
    }

    fn holds(&self, triangle: &Triangle) -> bool {
        triangle.corners().into_iter().all(|corner| {
            let nearest = self.convex.primitive.nearest(corner);
            let rounding = self.surface.thickness(&triangle.map(|_| corner), nearest.normal);
            nearest.distance - self.convex.radius <= self.tolerance + rounding
        })
    }
}

impl Collider {
    /// Whether the two bodies touch or overlap.
    pub(crate) fn touches(&self, other: &Collider) -> bool {
        match (self.concave(), other.concave()) {
            (None, None) => convex_shapes_touch(self, other),
            (Some(parts), None) => touches_any_part(&parts, &ConvexVolume::new(other, self, &parts)),
            (None, Some(parts)) => touches_any_part(&parts, &ConvexVolume::new(self, other, &parts)),
            (Some(_), Some(_)) => {
                let mut is_touched = false;
                self.each_part_touching(other, &mut |_| {
                    is_touched = true;
                    ControlFlow::Break(())
                });
                is_touched
            }
        }
    }

    /// For two surfaces: calls `visit` with a part of this one each time that it touches a part of the other.
    pub(crate) fn each_part_touching(&self, other: &Collider, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        let (Some(own_parts), Some(other_parts)) = (self.parts(), other.parts()) else { return };
        let frame = self.frame.within(&other.frame);
        let tolerance = self.tolerance(other.magnitude);
        let margin = tolerance + own_parts.max_thickness() + other_parts.max_thickness();
        own_parts.pairs_with(&other_parts, &frame, margin, &mut |own, theirs| {
            let placed = Convex::triangle(frame.triangle_to_world(&own.triangle));
            let apart = separation(&placed, &Convex::triangle(theirs.triangle), tolerance);
            let thickness = own_parts.thickness(&own.triangle, frame.vector_to_local(apart.normal))
                + other_parts.thickness(&theirs.triangle, apart.normal);
            if apart.gap <= tolerance + thickness { visit(own) } else { ControlFlow::Continue(()) }
        });
    }
}

fn convex_shapes_touch(first: &Collider, second: &Collider) -> bool {
    let tolerance = first.tolerance(second.magnitude);
    let [first, second] = [first, second].map(Collider::convex_or_box);
    match (first.primitive, second.primitive) {
        // Two half-spaces meet somewhere, unless they are back to back with a gap between.
        (Primitive::HalfSpace { point, normal }, Primitive::HalfSpace { normal: other, .. }) => {
            (normal + other).length() > PARALLEL || second.signed_distance(point) <= tolerance
        }
        _ => separation(&first, &second, tolerance).gap <= tolerance,
    }
}

impl World {
    /// Calls `visit` with the bodies that a probe may touch. A probe that is a body of the world is not among them.
    pub(crate) fn each_body_around<'a>(
        &'a self,
        probe: &Collider,
        filter: &Filter,
        visit: &mut dyn FnMut(&'a Collider),
    ) {
        let bounds = probe.bounds().map(|bounds| bounds.grown(2.0 * probe.boundary_thickness()));
        self.each_body_in(bounds.as_ref(), filter, &mut |other| {
            if other.id != probe.id {
                visit(other);
            }
        });
    }
}
