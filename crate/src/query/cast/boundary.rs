//! Casts that start, end or slide on a surface. Its boundary is as thick as the rounding of its vertices, so a mesh
//! floor at y = 0.1, which f32 cannot hold, behaves as one at y = 0.5 does.

use glam::DVec3;

use super::SurfaceCast;
use crate::geometry::{Sweep, point_triangle, sweep_triangle};
use crate::math::tolerance::{PARALLEL, SAME_FACE};
use crate::math::{Triangle, min};
use crate::shape::Part;
use crate::trace::Silent;

/// A ray that starts within the boundary, and at a slant, meets the triangle's plane up to this many thicknesses away.
///
/// Too small, and a ray from beside a seam slips under the next triangle. Too large, and a ray beyond a rim hits it.
const MAX_SLANT: f64 = 100.0;

impl SurfaceCast<'_> {
    /// Whether a point of a ray that crosses a triangle is within that triangle's boundary.
    #[inline(never)]
    pub(super) fn lies_on(&self, point: DVec3, triangle: &Triangle) -> bool {
        // Heights and thicknesses are both multiplied by the area here, which spares a square root.
        let area = triangle.area_vector();
        let slop = self.surface.thickness(triangle, area) + self.tolerance * area.abs().element_sum();
        if (point - triangle.a).dot(area).abs() > slop {
            return false;
        }
        let thickness = self.surface.thickness(triangle, area.normalize_or_zero());
        let distance = point_triangle(point, triangle).nearest.distance;
        if distance > self.tolerance + MAX_SLANT * thickness {
            return false;
        }
        // A point beyond this triangle's rim counts only if it is on a neighbour, and not in the open.
        let reach = self.tolerance + self.surface.thickness(triangle, DVec3::ONE);
        distance <= reach || self.surface.nearest(point, reach, None).is_some()
    }

    /// Whether a ray that starts on `entered`, and heads into its front, is really leaving by another triangle.
    ///
    /// That happens on a convex edge, and on a wall with a triangle for each side. There the lower triangle stands for
    /// the wall, as it does for a ray that hits it.
    #[cold]
    pub(super) fn leaves_by_another(&self, entered: &Part) -> bool {
        let start = self.sweep.ray.origin;
        let leaves_by = |other: &Part| {
            let front = self.surface.front_of(&other.triangle).normalize_or_zero();
            let slop = self.tolerance + self.surface.thickness(&other.triangle, front);
            let flush = slop + self.surface.thickness(&entered.triangle, front);
            let heights =
                DVec3::from_array(entered.triangle.corners().map(|corner| (corner - other.triangle.a).dot(front)));
            let is_behind =
                heights.max_element() <= flush && (heights.min_element() < -flush || other.number < entered.number);
            front.dot(self.sweep.ray.direction) > PARALLEL && is_behind && self.lies_on(start, &other.triangle)
        };
        let reach = self.tolerance + self.surface.thickness(&entered.triangle, DVec3::ONE);
        self.surface.nearest(start, reach, Some(&leaves_by)).is_some()
    }

    /// How far a swept sphere may sink into a triangle, along `normal`, and still only touch it.
    #[inline(always)]
    pub(super) fn sweep_thickness(&self, triangle: &Triangle, normal: DVec3) -> f64 {
        min(self.surface.thickness(triangle, normal), 0.5 * self.sweep.radius)
    }

    /// Whether a sphere that touches a triangle at `distance` is only sliding along a face there, and goes on to sink
    /// no deeper than the triangle's boundary, which is `thickest` at most.
    pub(super) fn only_slides(&self, triangle: &Triangle, distance: f64, thickest: f64) -> bool {
        let Sweep { ray, radius, .. } = self.sweep;
        let cuts = |point: DVec3, depth: f64| {
            (point - ray.origin).cross(ray.direction).length_squared() < (radius - depth) * (radius - depth)
        };
        if thickest == 0.0 || cuts(triangle.a, thickest) {
            return false;
        }
        let touch = point_triangle(ray.at(distance), triangle).nearest;
        let thickness = self.sweep_thickness(triangle, touch.normal);
        let shrunk = Sweep { radius: radius - thickness, ..self.sweep };
        if cuts(touch.point, thickness) || sweep_triangle(&shrunk, triangle, f64::INFINITY, &mut Silent).is_some() {
            return false;
        }
        // The face may be another triangle's: a sphere that rolls onto a tile first touches the top of its side.
        let is_slid_on = |part: &Part| {
            let Triangle { a, b, c } = part.triangle;
            let Some(face) = part.triangle.normal() else { return false };
            // Rounding tilts a triangle by up to its thickness over its width.
            let perimeter = a.distance(b) + b.distance(c) + c.distance(a);
            let tilt = self.surface.thickness(&part.triangle, face) * perimeter / part.triangle.area_vector().length();
            face.dot(ray.direction).abs() <= PARALLEL + tilt && face.dot(touch.normal).abs() > SAME_FACE
        };
        self.surface.nearest(touch.point, thickest + self.tolerance, Some(&is_slid_on)).is_some()
    }
}
