//! Splits a polygon into triangles.

use glam::DVec2;

use super::Side;
use crate::planar::{Edge, turn};

/// The share of the area by which triangles may be off. Rounding alone stays far below it; a lost ear is far above.
const AREA_TOLERANCE: f64 = 1e-11;

/// Ear clipping makes few triangles and no new corners, but it can go wrong where rings touch. The area shows when.
pub(super) fn triangulate(sides: &[Side], area: f64) -> Vec<[DVec2; 3]> {
    let ears = tidy(clip_ears(sides));
    let covered = ears.iter().map(|&[a, b, c]| turn(a, b, c)).sum::<f64>() / 2.0;
    if (covered - area).abs() <= area * AREA_TOLERANCE { ears } else { tidy(slice(sides)) }
}

/// Drops flat triangles, and turns the rest counter-clockwise.
fn tidy(mut triangles: Vec<[DVec2; 3]>) -> Vec<[DVec2; 3]> {
    triangles.retain_mut(|triangle| {
        let winding = turn(triangle[0], triangle[1], triangle[2]);
        if winding < 0.0 {
            triangle.swap(1, 2);
        }
        winding != 0.0
    });
    triangles
}

fn clip_ears(sides: &[Side]) -> Vec<[DVec2; 3]> {
    let hole_starts: Vec<usize> = (1..sides.len()).filter(|&side| sides[side].ring_start == side).collect();
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(sides.iter().map(|side| side.local.a.to_array()), &hole_starts, &mut indices);
    indices.as_chunks().0.iter().map(|corners: &[usize; 3]| corners.map(|corner| sides[corner].local.a)).collect()
}

/// Cuts across at the height of every corner. Between two cuts no edges meet, so from left to right they pair up
/// into trapezoids. This makes more triangles, and cannot fail.
fn slice(sides: &[Side]) -> Vec<[DVec2; 3]> {
    let mut heights: Vec<f64> = sides.iter().map(|side| side.local.a.y).collect();
    heights.sort_by(f64::total_cmp);
    heights.dedup();

    let mut triangles = Vec::new();
    for band in heights.windows(2) {
        let low = band[0];
        let high = band[1];
        let spans = |edge: &Edge| edge.bounds().min.y <= low && high <= edge.bounds().max.y;
        let cut = |edge: Edge| Edge { a: at_height(&edge, low), b: at_height(&edge, high) };
        let mut cuts: Vec<Edge> = sides.iter().map(|side| side.local).filter(spans).map(cut).collect();
        cuts.sort_by(|one, other| (one.a.x + one.b.x).total_cmp(&(other.a.x + other.b.x)));
        for [left, right] in cuts.as_chunks().0 {
            triangles.extend([[left.a, right.a, right.b], [left.a, right.b, left.b]]);
        }
    }
    triangles
}

fn at_height(edge: &Edge, y: f64) -> DVec2 {
    if y == edge.b.y {
        return edge.b;
    }
    let along = edge.b - edge.a;
    DVec2::new(edge.a.x + along.x * ((y - edge.a.y) / along.y), y)
}
