use glam::DVec3;

use super::Nearest;
use super::point_cylinder::around_y;

/// The point on the boundary of a solid cone about y, with its tip up, that is nearest to `point`, from outside or in.
pub fn point_cone(point: DVec3, radius: f64, half_height: f64) -> Nearest {
    // Cut through the axis and the point, the cone is a triangle.
    around_y(point, |flat| {
        let point = flat.extend(0.0);
        let tip = DVec3::new(0.0, half_height, 0.0);
        let rim = DVec3::new(radius, -half_height, 0.0);
        let down_slope = (rim - tip).normalize();
        let slope = DVec3::new(-down_slope.y, down_slope.x, 0.0);
        let above_slope = (point - tip).dot(slope);
        let below_base = -half_height - point.y;
        let on_face = |normal: DVec3, distance: f64| Nearest { point: point - normal * distance, normal, distance };

        if above_slope <= 0.0 && below_base <= 0.0 {
            if above_slope >= below_base { on_face(slope, above_slope) } else { on_face(DVec3::NEG_Y, below_base) }
        } else if below_base > 0.0 && point.x <= radius {
            on_face(DVec3::NEG_Y, below_base)
        } else if (point - tip).dot(down_slope) < 0.0 {
            Nearest::between(tip, point, DVec3::Y)
        } else if (point - rim).dot(down_slope) > 0.0 {
            Nearest::between(rim, point, slope)
        } else {
            on_face(slope, above_slope)
        }
    })
}
