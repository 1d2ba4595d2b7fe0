use glam::DVec3;

use super::{earlier, ray_sphere};
use crate::math::Ray;
use crate::trace::{Observer, note};

/// Where a ray's line enters a capsule: all that is within `radius` of the segment from `a` to `b`.
pub fn ray_capsule(ray: &Ray, a: DVec3, b: DVec3, radius: f64, observer: &mut impl Observer) -> Option<f64> {
    // A line that comes in through the wall cannot have met an end first.
    if let Some(wall) = ray_cylinder(ray, a, b, radius, observer) {
        return Some(wall.enter);
    }
    let mut end = |center| ray_sphere(ray, center, radius, observer).map(|span| span.enter);
    earlier(end(a), end(b))
}

/// Where a line comes in through the wall of a cylinder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallCrossing {
    /// The distance along the ray.
    pub enter: f64,
    /// The square of the least distance between the line and the cylinder's axis.
    pub gap_squared: f64,
}

/// Where a ray's line comes in through the wall of the open cylinder from `a` to `b`.
#[inline]
pub fn ray_cylinder(ray: &Ray, a: DVec3, b: DVec3, radius: f64, observer: &mut impl Observer) -> Option<WallCrossing> {
    // Seen down the axis the wall is a circle. The cross products give that view, magnified by the axis's length.
    let axis = b - a;
    let start = (ray.origin - a).cross(axis);
    let velocity = ray.direction.cross(axis);
    let length_squared = axis.length_squared();
    let speed_squared = velocity.length_squared();
    if speed_squared == 0.0 {
        return None;
    }

    // As for a sphere, find the closest approach and step back from it.
    let along = -start.dot(velocity) / speed_squared;
    let gap_squared = (start + velocity * along).length_squared() / length_squared;
    let misses = gap_squared > radius * radius;
    note!(observer, "cylinder.gap", !misses, a, b, closest = ray.at(along), gap = gap_squared.sqrt(), radius);
    if misses {
        return None;
    }
    let enter = along - ((radius * radius - gap_squared) * length_squared / speed_squared).sqrt();

    // The wall ends at a and b.
    let fraction = (ray.at(enter) - a).dot(axis) / length_squared;
    let is_on_wall = (0.0..=1.0).contains(&fraction);
    note!(observer, "cylinder.ends", is_on_wall, a, b, enter, fraction, point = ray.at(enter));
    is_on_wall.then_some(WallCrossing { enter, gap_squared })
}
