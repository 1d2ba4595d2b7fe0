//! A convex shape that has been put somewhere, as the tests of pairs take it.

use glam::DVec3;

use super::sweep_box::BOX_EDGES;
use super::{Nearest, Support, point_box, point_segment, point_triangle};
use crate::math::tolerance::OFF_SQUARE;
use crate::math::{Aabb, ArrayVec, Frame, Triangle, max, min};

/// A primitive padded by a radius: a sphere is a padded point, and a capsule a padded segment.
#[derive(Clone, Copy, Debug)]
pub struct Convex<'a> {
    pub primitive: Primitive<'a>,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Primitive<'a> {
    Point(DVec3),
    Segment([DVec3; 2]),
    Triangle { corners: Triangle, normal: DVec3 },
    Box { frame: Frame, half_extents: DVec3 },
    HalfSpace { point: DVec3, normal: DVec3 },
    Support(Support<'a>),
}

impl<'a> Convex<'a> {
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { primitive: Primitive::Point(center), radius }
    }

    pub fn capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { primitive: if a == b { Primitive::Point(a) } else { Primitive::Segment([a, b]) }, radius }
    }

    pub fn sharp(primitive: Primitive<'a>) -> Self {
        Self { primitive, radius: 0.0 }
    }

    /// A triangle with no area becomes the segment that it is.
    #[inline(always)]
    pub fn triangle(corners: Triangle) -> Self {
        if let Some(normal) = corners.normal() {
            return Self::sharp(Primitive::Triangle { corners, normal });
        }
        Self::longest_edge(&corners)
    }

    #[cold]
    fn longest_edge(corners: &Triangle) -> Self {
        let Triangle { a, b, c } = *corners;
        let longer = |p: [DVec3; 2], q: [DVec3; 2]| if p[0].distance(p[1]) >= q[0].distance(q[1]) { p } else { q };
        let [from, to] = longer(longer([a, b], [b, c]), [c, a]);
        Self::capsule(from, to, 0.0)
    }

    /// How far a point is from the boundary: negative inside.
    pub fn signed_distance(&self, point: DVec3) -> f64 {
        self.primitive.nearest(point).distance - self.radius
    }

    #[inline(always)]
    pub fn moved(&self, by: DVec3) -> Self {
        Self { primitive: self.primitive.moved(by), radius: self.radius }
    }

    /// The box around the shape. A half-space has none.
    pub fn bounds(&self) -> Option<Aabb> {
        if let Primitive::Support(support) = &self.primitive {
            let reach = |sign: f64| DVec3::from_array([0, 1, 2].map(|i| support.farthest(DVec3::AXES[i] * sign)[i]));
            return Some(Aabb { min: reach(-1.0), max: reach(1.0) }.grown(self.radius));
        }
        if let Primitive::Triangle { corners, .. } = &self.primitive {
            return Some(corners.bounds().grown(self.radius));
        }
        let corners = self.primitive.corners();
        let around = corners.iter().map(|&corner| Aabb::around(corner, DVec3::splat(self.radius)));
        around.reduce(|a, b| a.union(&b))
    }
}

impl Primitive<'_> {
    pub fn moved(&self, by: DVec3) -> Self {
        let moved = |frame: Frame| Frame { origin: frame.origin + by, ..frame };
        match *self {
            Self::Point(point) => Self::Point(point + by),
            Self::Segment([a, b]) => Self::Segment([a + by, b + by]),
            Self::Triangle { corners, normal } => Self::Triangle { corners: corners.map(|corner| corner + by), normal },
            Self::Box { frame, half_extents } => Self::Box { frame: moved(frame), half_extents },
            Self::HalfSpace { point, normal } => Self::HalfSpace { point: point + by, normal },
            Self::Support(support) => Self::Support(Support { frame: moved(support.frame), ..support }),
        }
    }

    /// Whether it is known only by its support function. Then it lists no corners, edges or faces.
    #[inline(always)]
    pub fn is_support(&self) -> bool {
        matches!(self, Self::Support(_))
    }

    /// A point on it or at its frame's origin, to measure from.
    pub fn any_point(&self) -> DVec3 {
        match *self {
            Self::Point(point) | Self::Segment([point, _]) | Self::HalfSpace { point, .. } => point,
            Self::Triangle { corners, .. } => corners.a,
            Self::Box { frame, .. } | Self::Support(Support { frame, .. }) => frame.origin,
        }
    }

    /// The lowest and highest values of `axis · point` over a bounded primitive.
    pub fn projection(&self, axis: DVec3) -> (f64, f64) {
        let widen = |(low, high): (f64, f64), point: DVec3| (min(low, axis.dot(point)), max(high, axis.dot(point)));
        let nothing = (f64::INFINITY, f64::NEG_INFINITY);
        match self {
            Self::Point(point) => widen(nothing, *point),
            Self::Segment(ends) => ends.iter().copied().fold(nothing, widen),
            Self::Triangle { corners, .. } => corners.corners().into_iter().fold(nothing, widen),
            Self::Box { frame, half_extents } => {
                let middle = axis.dot(frame.origin);
                let reach = frame.vector_to_local(axis).abs().dot(*half_extents);
                (middle - reach, middle + reach)
            }
            Self::Support(support) => (axis.dot(support.farthest(-axis)), axis.dot(support.farthest(axis))),
            Self::HalfSpace { .. } => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    /// The point of the boundary that is nearest to `point`.
    pub fn nearest(&self, point: DVec3) -> Nearest {
        match *self {
            Self::Point(own) => Nearest::between(own, point, DVec3::Y),
            Self::Segment([a, b]) => {
                let axis = (b - a).normalize();
                let (on_segment, fraction) = point_segment(point, a, b);
                let mut nearest = Nearest::between(on_segment, point, axis.any_orthonormal_vector());
                if fraction > 0.0 && fraction < 1.0 && nearest.normal.dot(axis).abs() > OFF_SQUARE {
                    // The point is on the segment but for rounding, so the direction to it is noise.
                    nearest.normal = axis.any_orthonormal_vector();
                }
                nearest
            }
            Self::Triangle { corners, .. } => point_triangle(point, &corners).nearest,
            Self::Box { frame, half_extents } => point_box(frame.point_to_local(point), half_extents).in_frame(&frame),
            Self::Support(support) => support.nearest(point),
            Self::HalfSpace { point: own, normal } => {
                let distance = (point - own).dot(normal);
                Nearest { point: point - normal * distance, normal, distance }
            }
        }
    }

    pub fn corners(&self) -> ArrayVec<DVec3, 8> {
        match self {
            Self::Point(point) => ArrayVec::of(&[*point]),
            Self::Segment(ends) => ArrayVec::of(ends),
            Self::Triangle { corners, .. } => ArrayVec::of(&corners.corners()),
            Self::Box { frame, half_extents } => {
                let mut corners = ArrayVec::of(&Aabb::around(DVec3::ZERO, *half_extents).corners());
                corners.iter_mut().for_each(|corner| *corner = frame.point_to_world(*corner));
                corners
            }
            Self::HalfSpace { .. } | Self::Support(_) => ArrayVec::of(&[]),
        }
    }

    /// One of [`Self::corners`].
    pub fn corner(&self, index: usize) -> DVec3 {
        match self {
            Self::Segment(ends) => ends[index],
            Self::Triangle { corners, .. } => corners.corners()[index],
            Self::Box { frame, half_extents } => {
                let side = |axis: usize| f64::from(2 * (index >> axis & 1) as i32 - 1);
                frame.point_to_world(*half_extents * DVec3::new(side(0), side(1), side(2)))
            }
            Self::Point(_) | Self::HalfSpace { .. } | Self::Support(_) => self.any_point(),
        }
    }

    /// The edges, as indices into [`Self::corners`].
    pub fn edges(&self) -> &'static [(usize, usize)] {
        match self {
            Self::Segment(_) => &[(0, 1)],
            Self::Triangle { .. } => &[(0, 1), (1, 2), (2, 0)],
            Self::Box { .. } => &BOX_EDGES,
            Self::Point(_) | Self::HalfSpace { .. } | Self::Support(_) => &[],
        }
    }

    /// The directions of the edges, each once.
    pub fn edge_directions(&self) -> ArrayVec<DVec3, 3> {
        match *self {
            Self::Segment([a, b]) => ArrayVec::of(&[b - a]),
            Self::Triangle { corners: Triangle { a, b, c }, .. } => ArrayVec::of(&[b - a, c - b, a - c]),
            Self::Point(_) | Self::Box { .. } | Self::HalfSpace { .. } | Self::Support(_) => self.face_normals(),
        }
    }

    /// The normals of the faces, with one for each pair of opposite faces.
    pub fn face_normals(&self) -> ArrayVec<DVec3, 3> {
        match *self {
            Self::Triangle { normal, .. } | Self::HalfSpace { normal, .. } => ArrayVec::of(&[normal]),
            Self::Box { frame, .. } => ArrayVec::of(&[frame.axes.y_axis, frame.axes.x_axis, frame.axes.z_axis]),
            Self::Point(_) | Self::Segment(_) | Self::Support(_) => ArrayVec::of(&[]),
        }
    }
}
