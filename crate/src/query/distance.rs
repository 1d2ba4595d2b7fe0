//! How far apart two shapes are.

use glam::DVec3;

use super::Probe;
use crate::bvh::Limit;
use crate::error::{Error, Result};
use crate::geometry::{Convex, Primitive, Separation, nearest_pair, separating_axis};
use crate::math::tolerance::MARGIN;
use crate::math::{Aabb, Frame, max};
use crate::shape::AnyParts;
use crate::trace::{Observer, Silent};
use crate::world::{Collider, World};

/// Where two shapes are nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// 0 when they touch or overlap.
    pub distance: f64,
    /// One on the first shape, then one on the second. At distance 0, twice a point that they share.
    pub points: [DVec3; 2],
}

impl World {
    /// The distance between two bodies, or shapes that are in no world. A mesh is hollow, so it is measured from its
    /// triangles, and ties go to the lowest of those.
    pub fn distance<'a, 'b>(&self, first: impl Into<Probe<'a>>, second: impl Into<Probe<'b>>) -> Result<Distance> {
        self.observe_distance(first.into(), second.into(), &mut Silent)
    }

    /// [`Self::distance`], which tells `observer` the steps of GJK: for a mesh, those on its nearest triangle.
    pub fn observe_distance(&self, first: Probe, second: Probe, observer: &mut impl Observer) -> Result<Distance> {
        let first = self.probe(first)?;
        let second = self.probe(second)?;
        let tolerance = first.tolerance(second.magnitude);
        let (own, other) = match (first.concave(), second.concave()) {
            (None, None) => (first.convex_or_box(), second.convex_or_box()),
            (None, Some(parts)) => {
                let own = first.convex_or_box();
                (own, nearest_part(&second, &parts, &own, f64::INFINITY, tolerance).or_whole(&second))
            }
            (Some(parts), None) => {
                let other = second.convex_or_box();
                (nearest_part(&first, &parts, &other, f64::INFINITY, tolerance).or_whole(&first), other)
            }
            (Some(own), Some(other)) => nearest_parts((&first, &own), (&second, &other), tolerance),
        };
        let (distance, points) = nearest_pair(&own, &other, tolerance, observer);
        Ok(Distance { distance, points: points.map(|point| point + 0.0) })
    }

    /// The separating axis test of two boxes, quads or triangles, as contacts run it. It tells `observer` each axis.
    pub fn observe_separation(&self, first: Probe, second: Probe, observer: &mut impl Observer) -> Result<Separation> {
        let first = self.probe(first)?;
        let second = self.probe(second)?;
        let [own, other] = [&first, &second].map(|collider| {
            let Convex { primitive, .. } = collider.convex_or_box();
            let has_few_faces = matches!(primitive, Primitive::Box { .. } | Primitive::Triangle { .. });
            let refusal = Error::invalid("shape", "must be a box, a quad or a triangle, to have a list of axes");
            if has_few_faces && collider.concave().is_none() { Ok(primitive) } else { Err(refusal) }
        });
        Ok(separating_axis(&own?, &other?, first.tolerance(second.magnitude), observer))
    }
}

/// The nearest triangle so far, in the world.
#[derive(Clone, Copy)]
struct NearestTriangle {
    distance: f64,
    number: u32,
    convex: Option<Convex<'static>>,
}

impl NearestTriangle {
    fn within(distance: f64) -> Self {
        Self { distance, number: u32::MAX, convex: None }
    }

    /// Takes a triangle if it is nearer, and says whether it did.
    fn add(&mut self, distance: f64, number: u32, convex: Convex<'static>) -> bool {
        let is_nearer = (distance, number) < (self.distance, self.number);
        if is_nearer {
            *self = Self { distance, number, convex: Some(convex) };
        }
        is_nearer
    }

    /// The triangle. A search with no limit always finds one, so the fallback is never used.
    fn or_whole(self, collider: &Collider) -> Convex<'_> {
        self.convex.unwrap_or_else(|| collider.convex_or_box())
    }
}

fn nearest_part(collider: &Collider, parts: &AnyParts, shape: &Convex, limit: f64, tolerance: f64) -> NearestTriangle {
    let mut best = NearestTriangle::within(limit);
    let lower_bound = |bounds: &Aabb| lower_bound(shape, &collider.frame, bounds) - MARGIN * tolerance;
    parts.by_bound(&lower_bound, limit, &mut |part| {
        let triangle = part.in_frame(&collider.frame, collider.body.scale);
        best.add(nearest_pair(shape, &triangle, tolerance, &mut Silent).0, part.number, triangle);
        Limit::at(best.distance)
    });
    best
}

/// Nothing in a box of `frame` is nearer than this to `shape`:
/// the plane at the shape's nearest point lies between them.
fn lower_bound(shape: &Convex, frame: &Frame, bounds: &Aabb) -> f64 {
    let center = frame.point_to_world(bounds.center());
    let normal = shape.primitive.nearest(center).normal;
    let gap = (center - shape.primitive.support(normal)).dot(normal) - shape.radius;
    gap - frame.vector_to_local(normal).abs().dot(bounds.half_extents())
}

fn nearest_parts<'a>(
    (first, own_parts): (&'a Collider, &AnyParts),
    (second, other_parts): (&'a Collider, &AnyParts),
    tolerance: f64,
) -> (Convex<'a>, Convex<'a>) {
    // No triangle in a box is nearer to the other surface than the sphere around the box is.
    let lower_bound = |bounds: &Aabb| {
        let center = second.frame.point_to_local(first.frame.point_to_world(bounds.center()));
        let to_center = other_parts.nearest(center, f64::INFINITY, None).map_or(0.0, |nearest| nearest.distance);
        max(to_center - bounds.half_extents().length() - MARGIN * tolerance, 0.0)
    };
    let mut own = NearestTriangle::within(f64::INFINITY);
    let mut other = own;
    own_parts.by_bound(&lower_bound, f64::INFINITY, &mut |part| {
        // Once the two are known to meet, only a lower triangle can change the answer.
        if own.distance > 0.0 || part.number < own.number {
            let triangle = part.in_frame(&first.frame, first.body.scale);
            let found = nearest_part(second, other_parts, &triangle, own.distance, tolerance);
            if found.convex.is_some() && own.add(found.distance, part.number, triangle) {
                other = found;
            }
        }
        Limit::at(own.distance)
    });
    (own.or_whole(first), other.or_whole(second))
}
