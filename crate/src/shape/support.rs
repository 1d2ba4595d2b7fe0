//! Convex shapes that have no tests of their own against others.
//! GJK and EPA serve them, through their support function.

use glam::{DMat3, DVec3};

use super::convex::ConvexShape;
use super::{Feature, Shape};
use crate::geometry::{Approach, Convex, Nearest, Primitive, Support, SupportMap, Sweep, sweep_convex};
use crate::math::tolerance::FINER;
use crate::math::{Aabb, Frame, Ray, Span};
use crate::trace::{Observer, note};

/// What such a shape needs beside its [`SupportMap`]. Every method is about the shape stretched by `scale`.
pub trait SupportShape: SupportMap {
    /// The smallest box around it.
    fn bounds(&self, scale: DVec3) -> Aabb;

    /// Where a ray's line enters it, behind the start too.
    fn ray_entry(&self, scale: DVec3, ray: &Ray, observer: &mut impl Observer) -> Option<f64>;

    /// Calls `visit` with the normal of each face that is within `tolerance` of a point of the boundary.
    fn faces_at(&self, scale: DVec3, point: DVec3, tolerance: f64, visit: &mut dyn FnMut(DVec3));

    /// Whether all of it is in a convex region, which `holds` says a point is in.
    fn is_within(&self, scale: DVec3, holds: &dyn Fn(DVec3) -> bool) -> bool;

    /// See [`ConvexShape::sheared`].
    fn sheared(&self, _shear: &DMat3) -> Option<Shape> {
        None
    }
}

pub struct Scaled<'a, S> {
    pub shape: &'a S,
    pub scale: DVec3,
}

// Written out, since `derive` would ask that the shape itself can be copied.
impl<S> Copy for Scaled<'_, S> {}

impl<S> Clone for Scaled<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, S: SupportShape> ConvexShape<'a> for Scaled<'a, S> {
    fn bounds(&self) -> Option<Aabb> {
        Some(self.shape.bounds(self.scale))
    }

    fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        Convex::sharp(Primitive::Support(Support { frame: *frame, scale: self.scale, shape: self.shape }))
    }

    // Kept out of line, so that the tests of spheres and boxes beside it stay small.
    #[inline(never)]
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        if sweep.radius > 0.0 {
            sweep_sphere(sweep, &self.in_frame(&Frame::WORLD), &self.shape.bounds(self.scale), observer)
        } else {
            self.shape.ray_entry(self.scale, &sweep.ray, observer)
        }
    }

    fn nearest(&self, point: DVec3) -> Nearest {
        self.shape.nearest(self.scale, point)
    }

    #[inline(never)]
    fn face_normal_at(&self, point: DVec3, toward: DVec3, tolerance: f64) -> Option<DVec3> {
        let mut best: Option<DVec3> = None;
        self.shape.faces_at(self.scale, point, tolerance, &mut |normal| {
            if best.is_none_or(|best| normal.dot(toward) > best.dot(toward)) {
                best = Some(normal);
            }
        });
        best
    }

    fn feature_at(&self, point: DVec3, tolerance: f64) -> Feature {
        let mut count = 0;
        self.shape.faces_at(self.scale, point, tolerance, &mut |_| count += 1);
        Feature::among_faces(count)
    }

    fn is_within(&self, holder: &Convex, tolerance: f64) -> bool {
        self.shape.is_within(self.scale, &|point| holder.signed_distance(point) <= tolerance)
    }

    fn sheared(&self, shear: &DMat3) -> Option<Shape> {
        self.shape.sheared(shear)
    }
}

/// Where a sweep's line first touches a shape within `bounds`, if it goes on to cut deeper than a graze.
fn sweep_sphere(sweep: &Sweep, target: &Convex, bounds: &Aabb, observer: &mut impl Observer) -> Option<f64> {
    // From a place that is clear of the shape, go as far as the nearest point's plane, again and again.
    let Sweep { ray, radius, graze } = *sweep;
    let reach = 2.0 * (bounds.half_extents().length() + radius);
    let start = (bounds.center() - ray.origin).dot(ray.direction) - reach;
    let ball = Convex::sphere(ray.at(start), radius);
    let advance = |enter: f64, clearance: f64| {
        let approach = Approach { direction: ray.direction, clearance, precision: FINER * graze, tolerance: graze };
        sweep_convex(&ball, target, &approach, Span { enter, exit: 2.0 * reach }).map(|(distance, _)| distance)
    };
    let touch = advance(0.0, 0.0).filter(|touch| advance(*touch, -graze).is_some());
    let distance = start + touch.unwrap_or(reach);
    note!(observer, "sweep.convex", touch.is_some(), distance, center = ray.at(distance));
    touch.map(|_| distance)
}
