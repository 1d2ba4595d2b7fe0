//! What queries ask of a shape that has an inside.

use glam::{DMat3, DVec3};

use super::{AnyConvex, Feature, Shape, on_convex};
use crate::error::{Result, require};
use crate::geometry::{Convex, Nearest, Sweep};
use crate::math::tolerance::EVEN_SCALE;
use crate::math::{Aabb, Frame, check};
use crate::trace::Observer;

/// A convex solid, scaled, in its own frame.
pub(super) trait ConvexShape<'a> {
    /// Whether it goes on for ever, and so has no bounds.
    const IS_ENDLESS: bool = false;

    /// The smallest box around it.
    fn bounds(&self) -> Option<Aabb>;

    /// The smallest box around it when it is put in `frame`.
    fn bounds_in(&self, frame: &Frame) -> Option<Aabb> {
        self.in_frame(frame).bounds()
    }

    /// The radius of a sphere around it, from the middle of its bounds.
    fn bounding_radius(&self) -> f64 {
        self.bounds().map_or(f64::INFINITY, |bounds| bounds.half_extents().length())
    }

    /// The shape put in `frame`, as the tests of convex pairs take it. That gives it its support function.
    fn in_frame(&self, frame: &Frame) -> Convex<'a>;

    /// Where a sweep's line first touches it, behind the start too. With radius 0 the sweep is a ray.
    fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64>;

    /// The point of the boundary that is nearest to `point`.
    fn nearest(&self, point: DVec3) -> Nearest;

    /// Of the faces within `tolerance` of a point, the normal that agrees most with `toward`. A smooth shape gives
    /// none, since [`Self::nearest`] has its only normal.
    fn face_normal_at(&self, point: DVec3, toward: DVec3, tolerance: f64) -> Option<DVec3>;

    /// Whether a point of the boundary is on a face, an edge or a corner.
    fn feature_at(&self, point: DVec3, tolerance: f64) -> Feature;

    /// Whether all of it is in `holder`, which is in its frame. The default serves any shape that lists its corners.
    fn is_within(&self, holder: &Convex, tolerance: f64) -> bool {
        let Convex { primitive, radius } = self.in_frame(&Frame::WORLD);
        primitive.corners().iter().all(|&corner| holder.signed_distance(corner) + radius <= tolerance)
    }

    /// The unscaled shape with a shear worked in, if it is still this kind of shape. Otherwise a shear is refused.
    fn sheared(&self, _shear: &DMat3) -> Option<Shape> {
        None
    }
}

/// The methods of [`ConvexShape`], for whichever shape it is.
impl<'a> AnyConvex<'a> {
    #[inline(always)]
    pub fn is_endless(&self) -> bool {
        fn is_endless<'a, S: ConvexShape<'a>>(_: S) -> bool {
            S::IS_ENDLESS
        }
        on_convex!(self, shape => is_endless(shape))
    }

    pub fn bounds(&self) -> Option<Aabb> {
        on_convex!(self, shape => shape.bounds())
    }

    pub fn bounds_in(&self, frame: &Frame) -> Option<Aabb> {
        on_convex!(self, shape => shape.bounds_in(frame))
    }

    pub fn bounding_radius(&self) -> f64 {
        on_convex!(self, shape => shape.bounding_radius())
    }

    pub fn in_frame(&self, frame: &Frame) -> Convex<'a> {
        on_convex!(self, shape => shape.in_frame(frame))
    }

    // Out of line, the dispatch in this and in `nearest` adds a fifth to a ray that hits a sphere.
    #[inline(always)]
    pub fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        on_convex!(self, shape => shape.entry(sweep, observer))
    }

    #[inline(always)]
    pub fn nearest(&self, point: DVec3) -> Nearest {
        on_convex!(self, shape => shape.nearest(point))
    }

    #[inline(always)]
    pub fn face_normal_at(&self, point: DVec3, toward: DVec3, tolerance: f64) -> Option<DVec3> {
        on_convex!(self, shape => shape.face_normal_at(point, toward, tolerance))
    }

    pub fn feature_at(&self, point: DVec3, tolerance: f64) -> Feature {
        on_convex!(self, shape => shape.feature_at(point, tolerance))
    }

    pub fn is_within(&self, holder: &Convex, tolerance: f64) -> bool {
        on_convex!(self, shape => shape.is_within(holder, tolerance))
    }

    pub fn sheared(&self, shear: &DMat3) -> Option<Shape> {
        on_convex!(self, shape => shape.sheared(shear))
    }
}

/// The rules of a shape that is round in every direction.
pub(super) fn check_ball(radius: f64, scale: DVec3) -> Result<()> {
    check::positive(radius, "radius")?;
    let size = scale.abs();
    let is_even = size.max_element() - size.min_element() <= EVEN_SCALE * size.x;
    require(is_even, "scale", "must be the same size on every axis for a sphere or a capsule")
}

/// The rules of a shape that is round about y.
pub(super) fn check_disc(radius: f64, scale: DVec3) -> Result<()> {
    check::positive(radius, "radius")?;
    let size = scale.abs();
    let is_even = (size.x - size.z).abs() <= EVEN_SCALE * size.x;
    require(is_even, "scale", "must be the same size on x and z for a cylinder or a cone")
}
