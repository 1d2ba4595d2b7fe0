use glam::DVec3;

/// The point of the segment from `a` to `b` that is nearest to `point`, and the fraction of the way that it lies.
///
/// The point is measured from the nearer end, so it has the same bits whichever end is given first. Two triangles that
/// share an edge then tie exactly.
#[inline(always)]
pub fn point_segment(point: DVec3, a: DVec3, b: DVec3) -> (DVec3, f64) {
    let edge = b - a;
    let past_a = (point - a).dot(edge);
    let before_b = (b - point).dot(edge);
    if past_a <= 0.0 {
        (a, 0.0)
    } else if before_b <= 0.0 {
        (b, 1.0)
    } else if past_a < before_b {
        let fraction = past_a / edge.length_squared();
        (a + edge * fraction, fraction)
    } else if before_b < past_a {
        let rest = before_b / edge.length_squared();
        (b - edge * rest, 1.0 - rest)
    } else {
        (a.midpoint(b), 0.5)
    }
}
