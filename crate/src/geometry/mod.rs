//! Stateless tests between two shapes, one file for each pair.
//!
//! Tests of rays and sweeps answer for the whole line, behind the start too. Which part of it counts is the caller's
//! business, so a start inside a shape is never mistaken for a miss.

mod bisect;
mod cast_box_triangle;
mod cast_capsule_triangle;
mod cast_convex;
mod convex;
mod convex_convex;
mod epa;
mod gjk;
mod gjk_cast;
mod landing_point;
mod nearest_pair;
mod point_box;
mod point_cone;
mod point_cylinder;
mod point_hull;
mod point_segment;
mod point_triangle;
mod polytope;
mod ray_box;
mod ray_capsule;
mod ray_cone;
mod ray_cylinder;
mod ray_hull;
mod ray_plane;
mod ray_sphere;
mod ray_triangle;
mod sat;
mod segment_segment;
mod segment_triangle;
mod separating_plane;
mod simplex;
mod support;
mod support_pair;
mod sweep_box;
mod sweep_convex;
mod sweep_edge;
mod sweep_triangle;

use glam::DVec3;

pub(crate) use bisect::bisect;
pub(crate) use cast_convex::{FirstTouch, Impact, ShapeSweep, cast_convex};
pub(crate) use convex::{Convex, Primitive};
pub use convex_convex::Separation;
pub(crate) use convex_convex::{closest_points, separation, touch_point, true_separation};
pub(crate) use gjk::{GjkResult, gjk};
pub(crate) use landing_point::landing_point;
pub(crate) use nearest_pair::nearest_pair;
pub use point_box::point_box;
pub use point_cone::point_cone;
pub use point_cylinder::point_cylinder;
pub(crate) use point_hull::point_hull;
pub use point_segment::point_segment;
pub(crate) use point_triangle::nearest_on_triangle;
pub use point_triangle::{TrianglePoint, point_triangle};
pub(crate) use polytope::Polytope;
pub use ray_box::{BoxCrossing, ray_box};
pub use ray_capsule::{WallCrossing, ray_capsule, ray_cylinder};
pub use ray_cone::ray_cone;
pub use ray_cylinder::ray_solid_cylinder;
pub(crate) use ray_hull::{FacePlane, ray_hull};
pub use ray_plane::ray_plane;
pub use ray_sphere::ray_sphere;
pub use ray_triangle::{ShearedRay, TriangleCrossing, ray_triangle};
pub(crate) use sat::separating_axis;
pub use segment_segment::segment_segment;
pub(crate) use separating_plane::{passes_beside, stays_clear};
pub(crate) use simplex::Simplex;
pub(crate) use support::{Difference, Support, SupportMap, SupportPoint, away_from_axis};
pub use sweep_box::sweep_box;
pub(crate) use sweep_convex::{Approach, sweep_convex};
pub use sweep_edge::{Sweep, sweep_corner, sweep_edge};
pub use sweep_triangle::sweep_triangle;

/// The point of a shape's boundary that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// On the boundary.
    pub point: DVec3,
    /// The unit vector that leads straight out of the shape there.
    pub normal: DVec3,
    /// How far the other point is along `normal`: negative inside.
    pub distance: f64,
}

impl Nearest {
    /// From `point`, on a shape with no inside, to `other`. `fallback` is the normal when they are the same.
    #[inline(always)]
    pub(crate) fn between(point: DVec3, other: DVec3, fallback: DVec3) -> Self {
        let distance = point.distance(other);
        Self { point, normal: if distance > 0.0 { (other - point) / distance } else { fallback }, distance }
    }

    /// The same for the shape put in `frame`.
    pub(crate) fn in_frame(self, frame: &crate::math::Frame) -> Self {
        Self { point: frame.point_to_world(self.point), normal: frame.vector_to_world(self.normal), ..self }
    }

    /// The same for the shape padded by `radius` all round.
    pub(crate) fn padded(self, radius: f64) -> Self {
        Self { point: self.point + self.normal * radius, normal: self.normal, distance: self.distance - radius }
    }
}

/// The earlier of two distances, either of which may be a miss.
#[inline]
fn earlier(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    match (a, b) {
        (Some(a), Some(b)) => Some(crate::math::min(a, b)),
        _ => a.or(b),
    }
}
