use glam::DVec3;

use crate::math::tolerance::{PARALLEL, ROUNDING};
use crate::math::{Ray, Span, max, min};
use crate::trace::{Observer, Value::Direction, note};

/// The plane of a face. The solid is where `normal · point ≤ offset`.
#[derive(Clone, Copy, Debug)]
pub struct FacePlane {
    pub normal: DVec3,
    pub offset: f64,
}

impl FacePlane {
    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The same face of a solid that is stretched by `scale`.
    #[inline]
    pub fn scaled(&self, scale: DVec3) -> Self {
        let normal = self.normal / scale;
        let length = normal.length();
        Self { normal: normal / length, offset: self.offset / length }
    }
}

/// The stretch of a ray's line that is inside a hull: from the last face that it goes in by to the first that it goes
/// out by (Cyrus and Beck). `size` is the hull's largest coordinate once it is scaled.
pub fn ray_hull(
    ray: &Ray,
    planes: &[FacePlane],
    scale: DVec3,
    size: f64,
    observer: &mut impl Observer,
) -> Option<Span> {
    // Unscale the ray once, in place of scaling every plane. Distances along it stay as they were.
    let origin = ray.origin / scale;
    let direction = ray.direction / scale;
    let min_speed = PARALLEL * direction.length();
    // Each face is moved out by what rounding can lose, so that a ray through an edge or a corner cannot miss.
    let slack = ROUNDING * (size / scale.abs().max_element() + origin.length());

    let mut span = Span::ALL;
    let mut loose = Span::ALL;
    for plane in planes {
        // Keep only the part of the line that is behind this face.
        let height = plane.height_of(origin);
        let descent = -plane.normal.dot(direction);
        if descent > min_speed {
            span.enter = max(span.enter, height / descent);
            loose.enter = max(loose.enter, (height - slack) / descent);
        } else if descent < -min_speed {
            span.exit = min(span.exit, height / descent);
            loose.exit = min(loose.exit, (height - slack) / descent);
        }
        let misses = loose.enter > loose.exit || descent.abs() <= min_speed && height > slack;
        note!(
            observer,
            "hull.face",
            !misses,
            height = plane.scaled(scale).height_of(ray.origin),
            descent = -plane.scaled(scale).normal.dot(ray.direction),
            foot = plane.scaled(scale).normal * plane.scaled(scale).offset,
            normal = Direction(plane.scaled(scale).normal)
        );
        if misses {
            return None;
        }
    }

    // What is left is inside every face. A face that the line runs nearly along cannot put the entry beyond the exit.
    span.enter = min(span.enter, loose.exit);
    note!(observer, "hull.span", true, enter = span.enter, from = ray.at(span.enter), to = ray.at(span.exit));
    Some(span)
}
