use glam::DVec3;

use super::{Nearest, point_segment};
use crate::math::Triangle;

/// The point of a triangle that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrianglePoint {
    /// The point, and the way from it to the other.
    pub nearest: Nearest,
    /// How much of each corner is in the point. A zero puts it on the edge across from that corner.
    pub weights: DVec3,
}

/// The point of a triangle that is nearest to `point`. The triangle may have no area.
pub fn point_triangle(point: DVec3, triangle: &Triangle) -> TrianglePoint {
    locate(point, triangle)
}

/// Just that point and its distance, which spares the divisions of the normal and the weights.
pub(crate) fn nearest_on_triangle(point: DVec3, triangle: &Triangle) -> (DVec3, f64) {
    let TrianglePoint { nearest, .. } = locate(point, triangle);
    (nearest.point, nearest.distance)
}

#[inline(always)]
fn locate(point: DVec3, triangle: &Triangle) -> TrianglePoint {
    // Over the face, it is straight below.
    let area = triangle.area_vector();
    let raw_weights = if triangle.has_face() { triangle.raw_weights(point, area) } else { DVec3::ZERO };
    if raw_weights.cmpgt(DVec3::ZERO).all() {
        let normal = area / area.length();
        let height = (point - triangle.a).dot(normal);
        let side = if height < 0.0 { -normal } else { normal };
        let nearest = Nearest { point: point - normal * height, normal: side, distance: height.abs() };
        return TrianglePoint { nearest, weights: raw_weights / raw_weights.element_sum() };
    }

    let RimPoint { point: on_rim, distance_squared, opposite, fraction } =
        nearest_on_edges(point, triangle, raw_weights);
    let cycle = [1.0 - fraction, fraction, 0.0, 1.0 - fraction, fraction];
    let weights = DVec3::new(cycle[2 - opposite], cycle[3 - opposite], cycle[4 - opposite]);
    let normal_on_rim = if distance_squared > 0.0 { None } else { triangle.normal() };
    TrianglePoint { nearest: Nearest::between(on_rim, point, normal_on_rim.unwrap_or(DVec3::Y)), weights }
}

/// A point of the edge across from the corner `opposite`, and the fraction of the way along it that it lies.
pub(super) struct RimPoint {
    pub point: DVec3,
    distance_squared: f64,
    opposite: usize,
    fraction: f64,
}

/// The nearest point of a triangle to one with these `weights`, which is not over its face. It is on one of the edges
/// that the point lies beyond.
#[inline(always)]
pub(super) fn nearest_on_edges(point: DVec3, triangle: &Triangle, weights: DVec3) -> RimPoint {
    // The list wraps round, and `| 0b100` bounds the index, so that neither a remainder nor a bounds check is needed.
    let corners = [&triangle.a, &triangle.b, &triangle.c, &triangle.a, &triangle.b];
    let mut edges = weights.cmple(DVec3::ZERO).bitmask();
    let mut best = RimPoint { point: triangle.a, distance_squared: f64::INFINITY, opposite: 2, fraction: 0.0 };
    while edges != 0 {
        let opposite = (edges | 0b100).trailing_zeros() as usize;
        let (on_edge, fraction) = point_segment(point, *corners[opposite + 1], *corners[opposite + 2]);
        let distance_squared = on_edge.distance_squared(point);
        if distance_squared < best.distance_squared {
            best = RimPoint { point: on_edge, distance_squared, opposite, fraction };
        }
        edges &= edges - 1;
    }
    best
}
