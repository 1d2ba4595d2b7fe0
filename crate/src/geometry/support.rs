//! Support functions: all that GJK and EPA need to know of a convex shape.

use std::fmt::Debug;

use glam::DVec3;

use super::{Nearest, Primitive};
use crate::math::Frame;

/// A bounded convex shape in its own frame. Every method is about the shape stretched by `scale`.
pub trait SupportMap: Debug {
    /// A point that is farthest along `direction`.
    fn support(&self, scale: DVec3, direction: DVec3) -> DVec3;

    /// The point of the boundary that is nearest to `point`.
    fn nearest(&self, scale: DVec3, point: DVec3) -> Nearest;

    /// The normal that is most like `direction`, of those at which the shape is flat or has a straight side.
    fn face_toward(&self, scale: DVec3, direction: DVec3) -> DVec3;
}

/// Such a shape, put somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Support<'a> {
    pub frame: Frame,
    pub scale: DVec3,
    pub shape: &'a dyn SupportMap,
}

impl Support<'_> {
    pub fn farthest(&self, direction: DVec3) -> DVec3 {
        crate::not_in_figure();
        self.frame.point_to_world(self.shape.support(self.scale, self.frame.vector_to_local(direction)))
    }

    pub fn nearest(&self, point: DVec3) -> Nearest {
        crate::not_in_figure();
        self.shape.nearest(self.scale, self.frame.point_to_local(point)).in_frame(&self.frame)
    }
}

impl Primitive<'_> {
    /// A point that is farthest along `direction`. A half-space has none, and gives a point of its plane.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let farther = |a: DVec3, b: DVec3| if (b - a).dot(direction) > 0.0 { b } else { a };
        match self {
            Self::Point(point) | Self::HalfSpace { point, .. } => *point,
            Self::Segment([a, b]) => farther(*a, *b),
            Self::Triangle { corners, .. } => farther(farther(corners.a, corners.b), corners.c),
            Self::Box { frame, half_extents } => {
                frame.point_to_world(half_extents.copysign(frame.vector_to_local(direction)))
            }
            Self::Support(support) => support.farthest(direction),
        }
    }

    /// The normal of the face that looks most nearly along `direction`.
    pub fn face_toward(&self, direction: DVec3) -> Option<DVec3> {
        let facing = |normal: DVec3| normal * normal.dot(direction).signum();
        match self {
            Self::Point(_) | Self::Segment(_) => None,
            Self::Triangle { normal, .. } => Some(facing(*normal)),
            Self::HalfSpace { normal, .. } => Some(*normal),
            Self::Box { frame, .. } => {
                Some(facing(frame.axes.col(frame.vector_to_local(direction).abs().max_position())))
            }
            Self::Support(Support { frame, scale, shape }) => {
                Some(frame.vector_to_world(shape.face_toward(*scale, frame.vector_to_local(direction))))
            }
        }
    }
}

/// A point of the Minkowski difference of two shapes, and the point of each that it comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SupportPoint {
    pub on_first: DVec3,
    pub on_second: DVec3,
    pub difference: DVec3,
}

/// Every point of `first` minus every point of `second`. It holds the origin exactly when the two overlap, and is as
/// far from the origin as they are from each other.
#[derive(Clone, Copy)]
pub struct Difference<'a> {
    pub first: &'a Primitive<'a>,
    pub second: &'a Primitive<'a>,
}

impl Difference<'_> {
    /// Its farthest point along `direction`.
    pub fn support(&self, direction: DVec3) -> SupportPoint {
        let on_first = self.first.support(direction);
        let on_second = self.second.support(-direction);
        SupportPoint { on_first, on_second, difference: on_first - on_second }
    }

    /// The room between the two along a unit vector that points from the second toward the first.
    pub fn gap_along(&self, normal: DVec3) -> f64 {
        self.support(-normal).difference.dot(normal)
    }

    /// The face normals that `normal` may be an approximation of: the second shape's, and then the first's.
    pub fn faces_like(&self, normal: DVec3) -> impl Iterator<Item = DVec3> {
        let own = std::iter::once_with(move || self.first.face_toward(-normal).map(|face| -face));
        self.second.face_toward(normal).into_iter().chain(own.flatten())
    }
}

/// The unit vector from the y axis straight out to `point`, unless the point is on the axis but for rounding.
pub fn away_from_axis(point: DVec3) -> Option<DVec3> {
    let outward = point.with_y(0.0);
    let length = outward.length();
    (length > crate::math::tolerance::ROUNDING * point.y.abs()).then(|| outward / length)
}
