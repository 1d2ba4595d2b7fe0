//! Is a point in a triangle? By the signs of its edges, and by the weights of its corners.

use glam::DVec2;

use super::{Location, Rect, turn};

/// The working of [`edge_signs`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeSigns {
    /// For v1→v2, v2→v3 and v3→v1: positive when the point is on the left.
    pub sides: [f64; 3],
    /// The answer.
    pub location: Location,
}

/// Walk round the triangle. A point inside stays on the same hand the whole way. Exact, for any triangle.
pub fn edge_signs([v1, v2, v3]: [DVec2; 3], point: DVec2) -> EdgeSigns {
    let sides = [turn(v1, v2, point), turn(v2, v3, point), turn(v3, v1, point)];
    let any_left = sides.iter().any(|&side| side > 0.0);
    let any_right = sides.iter().any(|&side| side < 0.0);

    // A flat triangle gives three zeros all along its line, so the bounding box has to say where it ends.
    let location = if (any_left && any_right) || !Rect::around(&[v1, v2, v3]).contains(point) {
        Location::Outside
    } else if sides.contains(&0.0) {
        Location::Boundary
    } else {
        Location::Inside
    };
    EdgeSigns { sides, location }
}

/// The working of [`weights`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// How much of v1, v2 and v3 makes the point. They add up to 1.
    pub weights: [f64; 3],
    /// Whether the point is inside or on the boundary.
    pub inside: bool,
}

/// Write the point as a blend of the corners. It is inside when no weight is negative. A flat triangle has none.
pub fn weights([v1, v2, v3]: [DVec2; 3], point: DVec2) -> Option<Weights> {
    // Once for a triangle.
    let to_v2 = v2 - v1;
    let to_v3 = v3 - v1;
    let area = to_v2.perp_dot(to_v3);
    if area == 0.0 {
        return None;
    }

    // Once for a point. A corner's weight is the share of the area that lies opposite it.
    let to_point = point - v1;
    let w2 = to_point.perp_dot(to_v3) / area;
    let w3 = to_v2.perp_dot(to_point) / area;
    let w1 = 1.0 - w2 - w3;
    Some(Weights { weights: [w1, w2, w3], inside: w1 >= 0.0 && w2 >= 0.0 && w3 >= 0.0 })
}
