use glam::DVec3;

use super::point_triangle::nearest_on_edges;
use super::{Separation, segment_segment};
use crate::math::Triangle;
use crate::math::tolerance::OFF_SQUARE;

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
    let weights = triangle.raw_weights(ends[nearer], normal);
    if is_on_one_side && weights.cmpge(DVec3::ZERO).all() {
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
    let to_rim = || shorter(shorter(way_from([a, b]), way_from([b, c])), way_from([c, a]));
    let from_end = if is_on_one_side { end_by_rim(ends, nearer, triangle, weights) } else { None };
    let shortest = from_end.map_or_else(to_rim, |on_rim| ends[nearer] - on_rim);
    let gap = shortest.length();
    if gap <= tolerance {
        return None;
    }
    // Straight over a seam, the face's own normal is the exact one.
    let is_over_rim = is_on_one_side && gap <= heights[nearer].abs() + tolerance;
    Some(if is_over_rim { from_face(nearer) } else { Separation { normal: shortest / gap, gap } })
}

/// The nearest points of a segment and a triangle, if one end is clearly nearer than all the rest of the segment.
pub fn nearest_end(ends: [DVec3; 2], triangle: &Triangle, normal: DVec3, tolerance: f64) -> Option<(DVec3, DVec3)> {
    let [first, second] = heights_over(ends, triangle, normal);
    let nearer = usize::from(second.abs() < first.abs());
    let end = ends[nearer];
    if first * second <= 0.0 || (first - second).abs() <= tolerance {
        return None;
    }
    let weights = triangle.raw_weights(end, normal);
    if weights.cmpgt(DVec3::ZERO).all() {
        return Some((end, end - normal * [first, second][nearer]));
    }
    end_by_rim(ends, nearer, triangle, weights).map(|on_rim| (end, on_rim))
}

/// The point of the rim that is nearest to one end of a segment, if the rest of the segment clearly leans away from
/// it. That end has these `weights`, and is not over the face.
#[inline(always)]
fn end_by_rim(ends: [DVec3; 2], index: usize, triangle: &Triangle, weights: DVec3) -> Option<DVec3> {
    let end = ends[index];
    let on_rim = nearest_on_edges(end, triangle, weights).point;

    let axis = ends[1 - index] - end;
    let lean = axis.dot(end - on_rim);
    let min_lean = OFF_SQUARE * axis.abs().element_sum() * (end - on_rim).abs().element_sum();
    (lean > min_lean).then_some(on_rim)
}

#[inline(always)]
fn heights_over(ends: [DVec3; 2], triangle: &Triangle, normal: DVec3) -> [f64; 2] {
    [normal.dot(ends[0] - triangle.a), normal.dot(ends[1] - triangle.a)]
}
