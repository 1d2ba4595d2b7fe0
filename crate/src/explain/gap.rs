//! Where a query comes nearest to something that it misses.

use glam::DVec3;

use super::verdict::Subject;
use crate::geometry::{Convex, closest_points, point_segment, point_triangle};
use crate::math::{Aabb, Ray, Triangle, clamp, max, min};
use crate::query::{Cast, WorldPart};
use crate::shape::{Part, Solid};
use crate::world::{Collider, Form};

/// The part of a shape that a point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// A face, or a round surface.
    Surface,
    /// An edge. On a triangle, the one across from this corner.
    Edge(Option<u8>),
    /// A corner. On a triangle, this one.
    Corner(Option<u8>),
}

/// The narrowest place between a query and a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// How narrow it is.
    pub width: f64,
    /// On the ray, or on the surface of the swept sphere.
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

impl Subject<'_> {
    pub fn gap(&self, cast: &Cast) -> Gap {
        let collider = self.collider;
        let ends = useful_ends(cast, collider.bounds());
        let path = Convex::capsule(ends[0], ends[1], 0.0);
        let measure = |world_part: &WorldPart| {
            let (on_path, on_core) = closest_points(&path.primitive, &world_part.convex.primitive, 0.0);
            (on_path.distance(on_core), world_part.triangle, on_path, on_core)
        };

        let mut best =
            (measure(&self.part.map_or(collider.as_one_part(), |part| collider.world_part(&part))), self.part);
        if let (Some(mesh), None) = (collider.mesh(), self.part) {
            // No triangle in a box is nearer than the sphere around that box.
            let local = ends.map(|end| collider.frame.point_to_local(end));
            let margin = collider.tolerance(cast.magnitude);
            best.0.0 = f64::INFINITY;
            mesh.by_bound(&|bounds| least_distance(local, bounds) - margin, &mut |_, part| {
                let found = measure(&collider.world_part(part));
                if (found.0, found.1) < (best.0.0, best.0.1) {
                    best = (found, Some(*part));
                }
                best.0.0
            });
        }

        let ((between, triangle, on_path, on_core), part) = best;
        let (toward, body_radius) = ((on_core - on_path).normalize_or_zero(), collider.convex().radius);
        let to = on_core - toward * body_radius;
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
    let (middle, reach) = ((bounds.center() - origin).dot(direction), bounds.half_extents().dot(direction.abs()));
    [middle - reach, middle + reach].map(|distance| cast.ray.at(clamp(distance, from, to)))
}

/// Nothing in `bounds` is nearer than this to the segment.
pub(crate) fn least_distance(segment: [DVec3; 2], bounds: &Aabb) -> f64 {
    let center = bounds.center();
    point_segment(center, segment[0], segment[1]).0.distance(center) - bounds.half_extents().length()
}

fn feature_at(collider: &Collider, part: Option<Part>, point: DVec3) -> Feature {
    let local = collider.frame.point_to_local(point);
    let on_box = |half_extents: DVec3| {
        let is_at_limit = (half_extents - local.abs()).cmple(DVec3::splat(1e3 * collider.tolerance(0.0)));
        [Feature::Surface, Feature::Surface, Feature::Edge(None), Feature::Corner(None)]
            [is_at_limit.bitmask().count_ones() as usize]
    };
    match (collider.form(), part) {
        (_, Some(part)) => on_triangle(&part.triangle, local),
        (Form::Solid(Solid::Box { half_extents }), _) => on_box(half_extents),
        (Form::Surface(surface), _) if !collider.numbers_its_triangles() => on_box(surface.bounds().half_extents()),
        (Form::Surface(surface), _) => {
            surface.part(0).map_or(Feature::Surface, |only| on_triangle(&only.triangle, local))
        }
        _ => Feature::Surface,
    }
}

fn on_triangle(triangle: &Triangle, point: DVec3) -> Feature {
    let weights = point_triangle(point, triangle).weights;
    match weights.cmple(DVec3::splat(1e-9)).bitmask().count_ones() {
        0 => Feature::Surface,
        1 => Feature::Edge(Some(weights.min_position() as u8)),
        _ => Feature::Corner(Some(weights.max_position() as u8)),
    }
}
