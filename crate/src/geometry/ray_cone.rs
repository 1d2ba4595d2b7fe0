use glam::DVec3;

use super::ray_cylinder::between_caps;
use crate::math::tolerance::ROUNDING;
use crate::math::{Ray, Span, max, min};
use crate::trace::{Observer, note};

/// The stretch of a ray's line that is inside a solid cone with its tip at y = `tip_height` and its base at the
/// opposite.
pub fn ray_cone(ray: &Ray, radius: f64, tip_height: f64, observer: &mut impl Observer) -> Option<Span> {
    // Measure from where the line is nearest the tip, and stretch y so that the cone is x² + z² ≤ y², below the tip.
    let tip = DVec3::new(0.0, tip_height, 0.0);
    let along = (tip - ray.origin).dot(ray.direction);
    let stretch = DVec3::new(1.0, radius / (2.0 * tip_height), 1.0);
    let from_tip = ray.at(along) - tip;
    let is_through_tip = from_tip.length() <= ROUNDING * (ray.origin.length() + tip_height.abs());
    let start = if is_through_tip { DVec3::ZERO } else { from_tip * stretch };
    let slope = inside_slope(start, ray.direction * stretch);
    note!(observer, "cone.slope", slope.is_some(), tip, closest = ray.at(along), gap = from_tip.length());

    let Span { enter, exit } = slope?;
    between_caps(ray, Span { enter: along + enter, exit: along + exit }, radius, tip_height.abs(), observer)
}

/// Where the line `start + t * velocity` is inside the endless cone x² + z² ≤ y², y ≤ 0.
fn inside_slope(start: DVec3, velocity: DVec3) -> Option<Span> {
    // Inside the cone or its mirror image, a t² + 2 b t + c ≤ 0.
    let cone_dot = |p: DVec3, q: DVec3| p.x * q.x + p.z * q.z - p.y * q.y;
    let a = cone_dot(velocity, velocity);
    let b = cone_dot(start, velocity);
    let c = cone_dot(start, start);
    // This is b² − a c, without the subtraction of two large and nearly equal numbers.
    let across = start.cross(velocity);
    let discriminant = cone_dot(across, across);
    if a > 0.0 && discriminant < 0.0 {
        return None;
    }

    // The two roots, each in the form that loses no digits. Along the slope, a is 0 and one is infinite.
    let q = -(b + max(discriminant, 0.0).sqrt().copysign(b));
    if q == 0.0 && c > 0.0 {
        return None;
    }
    let roots = if q == 0.0 { [0.0; 2] } else { [q / if a > 0.0 { a } else { -a.abs() }, c / q] };
    let first = min(roots[0], roots[1]);
    let last = max(roots[0], roots[1]);

    if a > 0.0 {
        // A shallow line goes in and out of one cone, which may be the mirror image.
        (start.y + velocity.y * 0.5 * (first + last) <= 0.0).then_some(Span { enter: first, exit: last })
    } else if velocity.y < 0.0 {
        // A steep one leaves the mirror image, and then enters the cone for good.
        last.is_finite().then_some(Span { enter: last, ..Span::ALL })
    } else {
        first.is_finite().then_some(Span { exit: first, ..Span::ALL })
    }
}
