use glam::DVec3;

use super::{FacePlane, Nearest, SupportMap, SupportPoint, gjk};
use crate::math::tolerance::CONVERGED;
use crate::trace::Silent;

/// GJK's point is the face's if they are within this many times GJK's precision. The face's is the more exact.
const SAME_POINT: f64 = 16.0;

/// The point on the boundary of a scaled hull that is nearest to `point`, from outside or in.
pub fn point_hull(point: DVec3, planes: &[FacePlane], hull: &dyn SupportMap, scale: DVec3) -> Nearest {
    // From inside, or over a face, it is on the plane that the point is highest above.
    let mut face = Nearest { point, normal: DVec3::Y, distance: f64::NEG_INFINITY };
    for plane in planes.iter().map(|plane| plane.scaled(scale)) {
        let distance = plane.height_of(point);
        if distance > face.distance {
            face = Nearest { point: point - plane.normal * distance, normal: plane.normal, distance };
        }
    }
    if face.distance <= 0.0 {
        return face;
    }

    // Otherwise it is on an edge or a corner, and farther than any plane.
    let support = |direction: DVec3| {
        let on_second = hull.support(scale, -direction);
        SupportPoint { on_first: point, on_second, difference: point - on_second }
    };
    let found = gjk(&support, &mut Silent);
    let on_hull = found.nearest.on_second;
    let rounding = CONVERGED * (point.length() + on_hull.length());
    if found.distance <= face.distance + rounding && on_hull.distance(face.point) <= SAME_POINT * rounding {
        return face;
    }
    let normal = if found.gap > face.distance { found.normal } else { face.normal };
    Nearest { point: on_hull, normal, distance: found.distance }
}
