use glam::{DVec2, DVec3};

use super::{Nearest, away_from_axis, point_box};

/// The point on the boundary of a solid cylinder about y that is nearest to `point`, from outside or in.
pub fn point_cylinder(point: DVec3, radius: f64, half_height: f64) -> Nearest {
    // Cut through the axis and the point, the cylinder is a rectangle.
    around_y(point, |flat| point_box(flat.extend(0.0), DVec3::new(radius, half_height, f64::MAX)))
}

/// The nearest point of a shape that is round about y. `in_section` answers in the plane of the axis and the point,
/// where x is the distance from the axis.
pub(super) fn around_y(point: DVec3, in_section: impl FnOnce(DVec2) -> Nearest) -> Nearest {
    let outward = away_from_axis(point).unwrap_or(DVec3::X);
    let flat = in_section(DVec2::new(point.dot(outward).abs(), point.y));
    let turned = |vector: DVec3| (outward * vector.x).with_y(vector.y);
    Nearest { point: turned(flat.point), normal: turned(flat.normal), distance: flat.distance }
}
