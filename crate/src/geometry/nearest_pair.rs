//! The distance between any two convex shapes, and their nearest points.

use glam::DVec3;

use super::{Convex, Difference, GjkResult, Primitive, gjk};
use crate::math::tolerance::PARALLEL;
use crate::math::{Frame, clamp};
use crate::trace::{Observer, note};

/// Shapes that are within `tolerance` of each other touch. Then the distance is 0, and both points are one they share.
pub fn nearest_pair(
    first: &Convex,
    second: &Convex,
    tolerance: f64,
    observer: &mut impl Observer,
) -> (f64, [DVec3; 2]) {
    if let Primitive::HalfSpace { point, normal } = second.primitive {
        return over_plane(first, point, normal, tolerance, observer);
    }
    if let Primitive::HalfSpace { point, normal } = first.primitive {
        let (distance, [on_second, on_first]) = over_plane(second, point, normal, tolerance, observer);
        return (distance, [on_first, on_second]);
    }

    // Measure from the first shape, so that a pair far from the origin loses nothing. The radii stay out of the search.
    let center = first.primitive.any_point();
    let pair = Difference { first: &first.primitive.moved(-center), second: &second.primitive.moved(-center) };
    observer.enter_body(0, &Frame { origin: center, ..Frame::WORLD }, DVec3::ONE);
    let GjkResult { nearest, distance, gap, .. } = gjk(&|direction| pair.support(direction), observer);
    observer.leave_body();

    let radii = first.radius + second.radius;
    let toward_second = (nearest.on_second - nearest.on_first).normalize_or_zero();
    if gap - radii <= tolerance {
        let midway = clamp(0.5 * (distance + first.radius - second.radius), 0.0, distance);
        return (0.0, [center + nearest.on_first + toward_second * midway; 2]);
    }
    let on_first = nearest.on_first + toward_second * first.radius;
    let on_second = nearest.on_second - toward_second * second.radius;
    (distance - radii, [center + on_first, center + on_second])
}

fn over_plane(
    shape: &Convex,
    point: DVec3,
    normal: DVec3,
    tolerance: f64,
    observer: &mut impl Observer,
) -> (f64, [DVec3; 2]) {
    let lowest = shape.primitive.support(-normal) - normal * shape.radius;
    if let Primitive::HalfSpace { normal: own_normal, .. } = shape.primitive {
        // Another half-space reaches this one unless the two face each other squarely. Go down within it until it does.
        let downhill = if own_normal.dot(normal) >= 0.0 { -normal } else { -normal.reject_from_normalized(own_normal) };
        let height = (lowest - point).dot(normal);
        if height > 0.0 && downhill.length() > PARALLEL {
            return (0.0, [lowest + downhill * (height / downhill.length_squared()); 2]);
        }
    }

    // The shape's lowest point is the nearest to the plane.
    let height = (lowest - point).dot(normal);
    let distance = if height <= tolerance { 0.0 } else { height };
    let foot = lowest - normal * distance;
    note!(observer, "distance.plane", true, distance, on_first = lowest, on_second = foot);
    (distance, [lowest, foot])
}
