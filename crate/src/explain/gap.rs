//! Where a query comes nearest to something that it misses.

use glam::DVec3;

use super::verdict::Subject;
use crate::bvh::Limit;
use crate::geometry::{Convex, closest_points, point_segment};
use crate::math::{Aabb, Ray, clamp, max, min};
use crate::query::{Cast, WorldPart};
use crate::shape::{Feature, Part, ScaledShape};
use crate::world::Collider;

/// A nearest point is on a face if it is within this many tolerances of it. Those found by iteration need that much.
const ON_FEATURE: f64 = 1e3;

/// The narrowest place between a query and a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// How narrow it is.
    pub width: f64,
    /// On the ray, or on the surface of the swept shape.
    pub from: DVec3,
    /// On the body.
    pub to: DVec3,
    /// How far the query has gone there.
    pub distance: f64,
    /// The part of the body that `to` is on.
    pub feature: Feature,
    /// For meshes and triangles: the triangle that `to` is on.
    pub triangle: Option<u32>,
}

/// Where a query's path and one part of a body are nearest, leaving out the radii of both.
struct NearestPoints {
    between: f64,
    triangle: Option<u32>,
    on_path: DVec3,
    on_primitive: DVec3,
    part: Option<Part>,
}

impl Subject<'_> {
    pub fn gap(&self, cast: &Cast) -> Gap {
        let collider = self.collider;
        let ends = useful_ends(cast, collider.bounds());
        let path = Convex::capsule(ends[0], ends[1], 0.0);
        let measure = |world_part: &WorldPart, part: Option<Part>| {
            let (on_path, on_primitive) = closest_points(&path.primitive, &world_part.convex.primitive, 0.0);
            NearestPoints {
                between: on_path.distance(on_primitive),
                triangle: world_part.triangle,
                on_path,
                on_primitive,
                part,
            }
        };

        let mut best = measure(&self.part.map_or(collider.as_one_part(), |part| collider.world_part(&part)), self.part);
        if let (Some(parts), None) = (collider.concave(), self.part) {
            // No triangle in a box is nearer than the sphere around that box.
            let local = ends.map(|end| collider.frame.point_to_local(end));
            let margin = collider.tolerance(cast.magnitude);
            best.between = f64::INFINITY;
            parts.by_bound(&|bounds| lower_bound(local, bounds) - margin, f64::INFINITY, &mut |part| {
                let found = measure(&collider.world_part(part), Some(*part));
                if (found.between, found.triangle) < (best.between, best.triangle) {
                    best = found;
                }
                Limit::at(best.between)
            });
        }

        let NearestPoints { between, triangle, on_path, on_primitive, part } = best;
        let toward = (on_primitive - on_path).normalize_or_zero();
        let body_radius = collider.convex_or_box().radius;
        let to = on_primitive - toward * body_radius;
        Gap {
            width: max(between - cast.radius - body_radius, 0.0),
            from: on_path + toward * cast.radius + 0.0,
            to: to + 0.0,
            distance: (on_path - cast.ray.origin).dot(cast.ray.direction),
            feature: feature_at(collider, part, to),
            triangle,
        }
    }
}

/// The ends of the part of a query's path that can be nearest to something in `bounds`.
pub(crate) fn useful_ends(cast: &Cast, bounds: Option<Aabb>) -> [DVec3; 2] {
    let Ray { origin, direction } = cast.ray;
    let from = cast.options.min_distance;
    let to = max(min(cast.options.max_distance, cast.end), from);
    // A plane that is missed only gets farther.
    let Some(bounds) = bounds else { return [cast.ray.at(from); 2] };
    let middle = (bounds.center() - origin).dot(direction);
    let reach = bounds.half_extents().dot(direction.abs());
    [middle - reach, middle + reach].map(|distance| cast.ray.at(clamp(distance, from, to)))
}

/// Nothing in `bounds` is nearer than this to the segment.
pub(crate) fn lower_bound(segment: [DVec3; 2], bounds: &Aabb) -> f64 {
    let center = bounds.center();
    point_segment(center, segment[0], segment[1]).0.distance(center) - bounds.half_extents().length()
}

pub(super) fn feature_at(collider: &Collider, part: Option<Part>, point: DVec3) -> Feature {
    let local = collider.frame.point_to_local(point);
    let tolerance = ON_FEATURE * collider.tolerance(0.0);
    match collider.scaled() {
        ScaledShape::Convex(solid) => solid.feature_at(local, tolerance),
        ScaledShape::Parts(parts) => parts.feature_at(&part.unwrap_or_else(|| parts.part_at(0)), local, tolerance),
    }
}
