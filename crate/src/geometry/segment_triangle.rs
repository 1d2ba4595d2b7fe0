use glam::DVec3;

use super::{Separation, segment_segment};
use crate::math::Triangle;

/// The separation of a segment from a triangle with the unit `normal`, if they are more than `tolerance` apart.
///
/// It is what a capsule on a mesh asks most, and takes a fraction of the time of the test for any two shapes.
pub fn segment_triangle(ends: [DVec3; 2], triangle: &Triangle, normal: DVec3, tolerance: f64) -> Option<Separation> {
    let heights = heights_over(ends, triangle, normal);
    let is_over_face = |point: DVec3| triangle.raw_weights(point, normal).min_element() >= 0.0;
    let from_face = |end: usize| Separation { normal: normal * heights[end].signum(), gap: heights[end].abs() };
    let nearer = usize::from(heights[1].abs() < heights[0].abs());

    // Wholly on one side, and with its nearer end over the face, it is nearest there.
    let is_on_one_side = heights[0] * heights[1] > 0.0;
    if is_on_one_side && is_over_face(ends[nearer]) {
        return Some(from_face(nearer)).filter(|separation| separation.gap > tolerance);
    }
    let pierces = || is_over_face(ends[0].lerp(ends[1], heights[0] / (heights[0] - heights[1])));
    if !is_on_one_side && (heights[0] == heights[1] || pierces()) {
        return None;
    }

    // Otherwise it is nearest to an edge. An end that is over the face is farther than where it passes over the rim.
    let Triangle { a, b, c } = *triangle;
    let way_from = |edge: [DVec3; 2]| {
        let (on_segment, on_edge) = segment_segment(ends, edge);
        on_segment - on_edge
    };
    let shorter = |a: DVec3, b: DVec3| if b.length_squared() < a.length_squared() { b } else { a };
    let shortest = shorter(shorter(way_from([a, b]), way_from([b, c])), way_from([c, a]));
    let gap = shortest.length();
    if gap <= tolerance {
        return None;
    }
    // Straight over a seam, the face's own normal is the exact one.
    let is_over_rim = is_on_one_side && gap <= heights[nearer].abs() + tolerance;
    Some(if is_over_rim { from_face(nearer) } else { Separation { normal: shortest / gap, gap } })
}

/// The end of a segment that is over the face of a triangle, if it is nearer than the other by more than `tolerance`.
/// No other point of the segment is then as near.
pub fn end_over_face(ends: [DVec3; 2], triangle: &Triangle, normal: DVec3, tolerance: f64) -> Option<DVec3> {
    let [first, second] = heights_over(ends, triangle, normal);
    let end = ends[usize::from(second.abs() < first.abs())];
    let is_lone = first * second > 0.0 && (first - second).abs() > tolerance;
    (is_lone && triangle.raw_weights(end, normal).min_element() > 0.0).then_some(end)
}

#[inline(always)]
fn heights_over(ends: [DVec3; 2], triangle: &Triangle, normal: DVec3) -> [f64; 2] {
    [normal.dot(ends[0] - triangle.a), normal.dot(ends[1] - triangle.a)]
}
