//! What the car's sensors see.

use glam::DVec2;

use super::{Arena, CAR, EntityId};
use crate::planar::{Polygon, Pose2, Ray2};

/// Stretches of road this close, in metres, are joined. It has only to cover rounding at the far edge of the arena.
const SEAM: f64 = 1e-5;

/// The nearest solid thing along a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// What was seen.
    pub entity: EntityId,
    /// How far away it is.
    pub distance: f64,
}

impl Arena {
    /// The ray of a sensor that looks `angle` to the left of straight ahead. It starts at the car's outline.
    pub fn sensor_ray(&self, angle: f64) -> Option<Ray2> {
        let car: &Polygon = &self.entities[0].shape;
        let Pose2 { position, angle: heading } = car.pose();
        let direction = Pose2 { position, angle: heading + angle }.facing();
        let inward = Ray2::new(position + direction * 2.0 * self.entities[0].radius, -direction).ok()?;
        Ray2::new(car.raycast(&inward, f64::INFINITY)?.point, direction).ok()
    }

    /// The nearest solid entity within `range` along the ray, other than the car.
    pub fn look(&mut self, ray: &Ray2, range: f64) -> Option<Sighting> {
        self.refresh_tree();
        let mut nearest: Option<Sighting> = None;
        self.tree.traverse(|rect, run| {
            let reach = nearest.map_or(range, |seen| seen.distance);
            if !ray.passes(rect, 0.0, reach) {
                return false;
            }
            let entity = &self.entities[self.order[run.start]];
            if run.len() == 1
                && entity.role.solid
                && entity.id != CAR
                && let Some(hit) = entity.shape.raycast(ray, reach)
                && nearest.is_none_or(|seen| (hit.distance, entity.id) < (seen.distance, seen.entity))
            {
                nearest = Some(Sighting { entity: entity.id, distance: hit.distance });
            }
            true
        });
        nearest
    }

    /// How far the ray stays on the road, up to `range`. Roads that meet count as one.
    pub fn road_ahead(&self, ray: &Ray2, range: f64) -> f64 {
        if self.roads.is_empty() {
            return range;
        }
        let mut spans = Vec::new();
        for road in &self.roads {
            road.spans(ray, range, &mut spans);
        }
        spans.sort_by(|one, other| one.0.total_cmp(&other.0));
        spans
            .iter()
            .fold(0.0, |reached, &(enter, leave)| if enter <= reached + SEAM { leave.max(reached) } else { reached })
    }

    /// Whether the point is on a road. An arena with no roads is paved all over.
    pub fn is_road(&self, point: DVec2) -> bool {
        self.roads.is_empty() || self.roads.iter().any(|road| road.holds(point))
    }

    /// Whether `inner` lies wholly within `outer`, clear of its edges.
    pub fn encloses(&self, outer: EntityId, inner: EntityId) -> bool {
        let (Some(outer), Some(inner)) = (self.entity(outer), self.entity(inner)) else {
            return false;
        };
        let holds = |one: &Polygon, other: &Polygon| {
            other.edges().any(|edge| one.locate(edge.a) != crate::planar::Location::Outside)
        };
        // With no edges meeting, a corner of `outer` within `inner` is a hole, or the whole of it.
        outer.shape.crossings(&inner.shape).is_empty()
            && holds(&outer.shape, &inner.shape)
            && !holds(&inner.shape, &outer.shape)
    }
}
