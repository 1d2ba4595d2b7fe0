use glam::DVec3;

use super::point_segment;
use crate::math::clamp;

/// The nearest points of two segments: one on `first`, then one on `second` (Ericson, section 5.1.9).
pub fn segment_segment(first: [DVec3; 2], second: [DVec3; 2]) -> (DVec3, DVec3) {
    // Where the first line passes closest to the second. Parallel lines are as close anywhere.
    let along_first = first[1] - first[0];
    let along_second = second[1] - second[0];
    let across = along_first.cross(along_second);
    let fraction = match across.length_squared() {
        0.0 => 0.5,
        size => clamp((second[0] - first[0]).cross(along_second).dot(across) / size, 0.0, 1.0),
    };

    // Each end that gets in the way moves the nearest point on the other segment.
    let (on_second, _) = point_segment(first[0] + along_first * fraction, second[0], second[1]);
    let (on_first, _) = point_segment(on_second, first[0], first[1]);
    (on_first, on_second)
}
