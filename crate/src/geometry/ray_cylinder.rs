use glam::{DVec3, Vec3Swizzles};

use crate::math::tolerance::{MARGIN, PARALLEL, ROUNDING};
use crate::math::{Ray, Span, max, min};
use crate::trace::{Observer, note};

/// The stretch of a ray's line that is inside a solid cylinder about y.
pub fn ray_solid_cylinder(ray: &Ray, radius: f64, half_height: f64, observer: &mut impl Observer) -> Option<Span> {
    // Seen from above the wall is a circle. As for a sphere, find the closest approach and step back from it.
    let start = ray.origin.xz();
    let velocity = ray.direction.xz();
    let is_upright = velocity.length() <= PARALLEL;
    let along = if is_upright { 0.0 } else { -start.dot(velocity) / velocity.length_squared() };
    let gap = (start + velocity * along).length();
    let misses = gap > radius * (1.0 + ROUNDING);
    note!(observer, "cylinder.wall", !misses, closest = ray.at(along), axis = DVec3::Y * ray.at(along).y, gap, radius);
    if misses {
        return None;
    }
    let half_chord = max((radius - gap) * (radius + gap), 0.0).sqrt() / velocity.length();
    let wall = if is_upright { Span::ALL } else { Span { enter: along - half_chord, exit: along + half_chord } };
    between_caps(ray, wall, radius, half_height, observer)
}

/// The part of `wall` that lies from y = `-half_height` to y = `half_height`.
pub(super) fn between_caps(
    ray: &Ray,
    wall: Span,
    radius: f64,
    half_height: f64,
    observer: &mut impl Observer,
) -> Option<Span> {
    // The line must be within the wall and between the caps at once. On a rim the two differ only by rounding.
    let climb = ray.direction.y;
    let Span { mut enter, mut exit } = wall;
    let is_level = climb.abs() <= PARALLEL;
    if !is_level {
        enter = max(enter, (-half_height.copysign(climb) - ray.origin.y) / climb);
        exit = min(exit, (half_height.copysign(climb) - ray.origin.y) / climb);
    }
    let rounding = MARGIN * ROUNDING * (ray.origin.length() + radius + half_height);
    let is_between = !is_level || ray.origin.y.abs() <= half_height;
    let hits = is_between && enter - exit <= rounding;
    note!(observer, "cylinder.caps", hits, enter, exit, from = ray.at(enter), to = ray.at(exit));
    hits.then_some(Span { enter, exit })
}
