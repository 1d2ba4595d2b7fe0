//! Rays and moving circles against a polygon.

use glam::DVec2;

use super::validate::by_angle;
use super::{Polygon, Side};
use crate::planar::{Edge, EdgeName, Location, PlanarError, Ray2, circle_edge, ray_edge};

/// A circle that overlaps by less than this share of the largest coordinate only touches. It must cover the
/// rounding in an earlier cast's answer, or a circle put where it stopped would start inside.
pub(crate) const TOUCHING: f64 = 1e-13;

/// Where a ray or a moving shape meets a polygon or a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit2 {
    /// How far the ray, or the circle's centre, went.
    pub distance: f64,
    /// On the boundary; for a ray that starts inside, its origin.
    pub point: DVec2,
    /// For a ray, the edge's outward normal. For a circle, from `point` to its centre.
    pub normal: DVec2,
    /// The cast started inside. `normal` and `depth` then lead out by the nearest edge.
    pub inside: bool,
    /// 0 unless `inside`.
    pub depth: f64,
    /// The edge that was met.
    pub edge: EdgeName,
}

impl Polygon {
    /// The first point of the polygon along a ray, no farther than `max_distance`.
    ///
    /// A ray that starts on the boundary may slide along it or leave, and hits at 0 if it heads inward.
    pub fn raycast(&self, ray: &Ray2, max_distance: f64) -> Option<Hit2> {
        let hit_on = |side: &Side, distance: f64| {
            let normal = side.edge.outward();
            Hit2 { distance, point: ray.at(distance), normal, inside: false, depth: 0.0, edge: side.name }
        };
        let location = self.locate(ray.origin);
        if location == Location::Inside {
            return Some(Hit2 { point: ray.origin, ..self.way_out(ray.origin, 0.0, location) });
        }
        if location == Location::Boundary
            && let Some(side) = self.side_entered_at_origin(ray)
        {
            return Some(hit_on(side, 0.0));
        }
        let test = |edge: &Edge| if edge.holds(ray.origin) { None } else { ray_edge(ray, edge) };
        self.first_side(ray, 0.0, max_distance, &test).map(|(side, distance)| hit_on(side, distance))
    }

    /// Where a circle whose centre moves along the ray first touches the polygon. Radius 0 is a ray.
    pub fn circle_cast(&self, ray: &Ray2, radius: f64, max_distance: f64) -> Result<Option<Hit2>, PlanarError> {
        if !(0.0..=crate::planar::MAX_COORDINATE).contains(&radius) {
            return Err(PlanarError::BadArgument("radius"));
        }
        if radius == 0.0 {
            return Ok(self.raycast(ray, max_distance));
        }
        let location = self.locate(ray.origin);
        let start = self.way_out(ray.origin, radius, location);
        if location != Location::Outside || start.depth > (self.bounds().magnitude() + radius) * TOUCHING {
            return Ok(Some(start));
        }
        let first = self.first_side(ray, radius, max_distance, &|edge| circle_edge(ray, radius, edge));
        Ok(first.map(|(side, distance)| {
            let center = ray.at(distance);
            let point = side.edge.closest_point(center);
            let normal = (center - point).normalize_or(side.edge.outward());
            Hit2 { distance, point, normal, inside: false, depth: 0.0, edge: side.name }
        }))
    }

    /// The side for which `test` gives the least distance. Ties go to the edge that the caller gave first.
    fn first_side(
        &self,
        ray: &Ray2,
        radius: f64,
        max_distance: f64,
        test: &dyn Fn(&Edge) -> Option<f64>,
    ) -> Option<(&Side, f64)> {
        let mut first: Option<&Side> = None;
        let mut reach = max_distance;
        self.tree.traverse(|rect, run| {
            if !ray.passes(rect, radius, reach) {
                return false;
            }
            let side = &self.sides[run.start];
            if run.len() == 1
                && side.is_wall
                && let Some(distance) = test(&side.edge)
                && (distance < reach || (distance == reach && first.is_none_or(|best| side.name < best.name)))
            {
                first = Some(side);
                reach = distance;
            }
            true
        });
        first.map(|side| (side, reach))
    }

    /// A ray from the boundary heads inward if the nearest spoke clockwise of it has the inside on that hand.
    fn side_entered_at_origin(&self, ray: &Ray2) -> Option<&Side> {
        let clockwise_angle = |tip: DVec2| {
            let spoke = tip - ray.origin;
            let angle = libm::atan2(spoke.perp_dot(ray.aim), spoke.dot(ray.aim));
            if angle < 0.0 { angle + core::f64::consts::TAU } else { angle }
        };
        let mut spokes = self.spokes(ray.origin);
        spokes.retain(|spoke| self.sides[spoke.side].is_wall);
        let closest = spokes.iter().min_by(|a, b| clockwise_angle(a.tip).total_cmp(&clockwise_angle(b.tip)))?;
        // A slit with no width has two spokes in line, with the inside on both hands.
        let in_line = || spokes.iter().filter(|spoke| by_angle(ray.origin, spoke.tip, closest.tip).is_eq());
        let nearest = in_line().find(|spoke| spoke.leaves)?;
        let slides = clockwise_angle(nearest.tip) == 0.0 && in_line().all(|spoke| spoke.leaves);
        // At a reflex corner, only one of the two sides may face the ray.
        let other = spokes.iter().max_by(|a, b| clockwise_angle(a.tip).total_cmp(&clockwise_angle(b.tip)))?;
        let faces_ray = |side: usize| self.sides[side].edge.outward().dot(ray.aim) < 0.0;
        (!slides).then(|| &self.sides[if faces_ray(nearest.side) { nearest.side } else { other.side }])
    }

    /// The push that takes a circle at `center` out by the nearest edge. Its depth is negative if there is a gap.
    fn way_out(&self, center: DVec2, radius: f64, location: Location) -> Hit2 {
        let side = self.nearest_side(center);
        let point = side.edge.closest_point(center);
        let (outward, depth) = match location {
            Location::Inside => (point - center, radius + point.distance(center)),
            Location::Boundary => (DVec2::ZERO, radius),
            Location::Outside => (center - point, radius - point.distance(center)),
        };
        let normal = outward.normalize_or(side.edge.outward());
        Hit2 { distance: 0.0, point, normal, inside: true, depth, edge: side.name }
    }

    pub(super) fn nearest_side(&self, point: DVec2) -> &Side {
        let mut nearest = &self.sides[self.components[0]];
        let mut gap = f64::INFINITY;
        self.tree.traverse(|rect, run| {
            if rect.distance_to(point) >= gap {
                return false;
            }
            // Trying the middle edge of every run shrinks the search long before the leaves are reached.
            let side = &self.sides[run.start + run.len() / 2];
            let distance = side.edge.distance_to(point);
            if side.is_wall && distance < gap {
                nearest = side;
                gap = distance;
            }
            true
        });
        nearest
    }
}
