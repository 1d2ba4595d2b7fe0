use glam::DVec3;

use crate::math::{Ray, Span};
use crate::trace::{Observer, note};

/// The stretch of a ray's line that is inside a sphere.
///
/// It measures from the line's closest point, where the textbook subtracts two huge squares and loses a far sphere
/// (Ray Tracing Gems, chapter 7).
#[inline]
pub fn ray_sphere(ray: &Ray, center: DVec3, radius: f64, observer: &mut impl Observer) -> Option<Span> {
    // Walk along the ray until the centre is straight to the side.
    let to_center = center - ray.origin;
    let along = to_center.dot(ray.direction);
    note!(observer, "sphere.closest", true, center, along, closest = ray.at(along));

    // The line is never nearer to the centre than it is there.
    let gap_squared = (to_center - ray.direction * along).length_squared();
    let misses = gap_squared > radius * radius;
    note!(observer, "sphere.gap", !misses, center, closest = ray.at(along), gap = gap_squared.sqrt(), radius);
    if misses {
        return None;
    }

    // The gap, half the chord and the radius are the sides of a right triangle.
    let half_chord = (radius * radius - gap_squared).sqrt();
    let enter = along - half_chord;
    let exit = along + half_chord;
    note!(observer, "sphere.chord", true, half_chord, enter, exit, from = ray.at(enter), to = ray.at(exit));
    Some(Span { enter, exit })
}
