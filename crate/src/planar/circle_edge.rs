//! A moving circle against an edge: the same as a ray against the edge made `radius` thicker all round.

use glam::DVec2;

use super::{Edge, Ray2};

/// How far a circle's centre goes along the ray before the circle touches the edge, from either side.
///
/// A circle that touches already is stopped at 0 if it moves closer, and is free to slide along or leave.
pub fn circle_edge(ray: &Ray2, radius: f64, edge: &Edge) -> Option<f64> {
    let touches =
        [circle_face(ray, radius, edge), circle_corner(ray, radius, edge.a), circle_corner(ray, radius, edge.b)];
    touches.into_iter().flatten().reduce(f64::min)
}

/// Below this sine of the angle of approach, a circle is sliding. Any smaller, and rounding makes it catch on the
/// edge it slides along; much larger, and a long slide could sink in.
const SLIDING: f64 = 1e-14;

fn circle_face(ray: &Ray2, radius: f64, edge: &Edge) -> Option<f64> {
    // Take the normal on the circle's side of the edge.
    let from_a = ray.origin - edge.a;
    let normal = edge.outward() * from_a.dot(edge.outward()).signum();
    let approach = -ray.direction.dot(normal);
    if approach <= SLIDING {
        return None;
    }
    let distance = ((from_a.dot(normal) - radius) / approach).max(0.0);

    // The circle now touches the edge's line. That counts only between the two ends.
    let along = edge.b - edge.a;
    let progress = (from_a + ray.direction * distance).dot(along);
    (0.0..=along.length_squared()).contains(&progress).then_some(distance)
}

pub(super) fn circle_corner(ray: &Ray2, radius: f64, corner: DVec2) -> Option<f64> {
    // Measure from the ray's closest approach to the corner, which stays accurate far away.
    let to_corner = corner - ray.origin;
    let ahead = to_corner.dot(ray.direction);
    let aside = ray.direction.perp_dot(to_corner).abs();
    if ahead <= 0.0 || aside >= radius * (1.0 - SLIDING) {
        return None;
    }
    let half_chord = ((radius - aside) * (radius + aside)).sqrt();
    Some((ahead - half_chord).max(0.0))
}
