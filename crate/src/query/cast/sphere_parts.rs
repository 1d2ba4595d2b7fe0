//! A moving sphere against one surface.

use glam::DVec3;

use super::SurfaceCast;
use super::touch_plane::TouchPlane;
use crate::IS_FIGURE;
use crate::bvh::Limit;
use crate::geometry::{Sweep, point_triangle, sweep_triangle};
use crate::math::tolerance::PARALLEL;
use crate::math::{Span, max};
use crate::query::RawHit;
use crate::shape::Part;
use crate::trace::{Observer, StepOutcome, note};

/// A touch that is within this many thicknesses of the boundary from the start may be a touch at the start.
const NEAR_START: f64 = 1e3;

impl SurfaceCast<'_> {
    /// The sweep's first touch within `limit`.
    #[inline(never)]
    pub fn sweep<O: Observer>(&self, limit: f64, observer: &mut O) -> Option<RawHit> {
        let Sweep { ray, radius, .. } = self.sweep;
        let range = Span { enter: self.cast.options.min_distance, exit: limit };
        let mut limit = Limit::at(limit);
        let mut best: Option<RawHit> = None;
        let mut plane = None;
        let mut visit = |observer: &mut O, part: &Part| {
            // An explanation shows the test of each part that is in reach.
            if let Some(best) = best.as_ref().filter(|_| !IS_FIGURE && !observer.is_watching())
                && best.number < part.number
                && let Some(plane) = plane.get_or_insert_with(|| self.plane_of(best))
                && plane.rules_out(&part.triangle)
            {
                return limit;
            }
            let Some(raw) = self.touch(part, limit.distance(), observer) else { return limit };
            // A sharp edge is in front of one of its triangles and behind the other. The front is the one to report.
            let rank = |raw: &RawHit| (!raw.inside, raw.distance, !raw.front_face, raw.number);
            if best.as_ref().is_none_or(|best| rank(&raw) < rank(best)) {
                limit = if raw.inside { Limit::STOP } else { Limit::at(raw.distance) };
                best = Some(raw);
                plane = None;
            }
            limit
        };
        let reach = radius + self.tolerance;
        match self.surface.as_mesh().filter(|_| !IS_FIGURE) {
            Some(mesh) => mesh.search_sweep(&ray, range, reach, true, observer, &mut visit),
            None => self.surface.along_sweep(&ray, range, reach, observer, &mut visit),
        }

        // Of all the triangles that it starts in, the way out is from the nearest.
        let mut raw = best?;
        if raw.inside {
            let start = ray.at(range.enter);
            let faces = |part: &Part| self.surface.faces(&part.triangle, start, self.tolerance);
            let nearest =
                self.surface.nearest(start, radius, if self.cast.options.back_faces { None } else { Some(&faces) })?;
            let part = self.surface.part_at(nearest.place);
            raw = RawHit::on_part(&part, raw.distance, faces(&part), true);
        }
        Some(raw)
    }

    /// The plane of a touch that wins its ties. One from behind does not, and one at the start has rules of its own.
    #[inline(always)]
    fn plane_of(&self, raw: &RawHit) -> Option<TouchPlane> {
        let near_start = self.cast.options.min_distance + self.tolerance + NEAR_START * self.surface.max_thickness();
        if !raw.front_face || raw.distance <= near_start {
            return None;
        }
        TouchPlane::new(self.surface.part_at(raw.place).triangle, self.sweep.ray.at(raw.distance), self.tolerance)
    }

    /// The sweep against one part.
    #[inline(never)]
    pub fn touch(&self, part: &Part, limit: f64, observer: &mut impl Observer) -> Option<RawHit> {
        observer.enter_triangle(part.number);
        let Sweep { ray, radius, .. } = self.sweep;
        let from = self.cast.options.min_distance;
        let triangle = &part.triangle;
        let enter = sweep_triangle(&self.sweep, triangle, limit + self.tolerance, observer)?;

        // The line touches the triangle. If that is not clearly ahead,
        // what it means depends on where the sphere starts.
        let mut distance = enter;
        let mut inside = false;
        let thickest = self.sweep_thickness(triangle, DVec3::ONE);
        if enter <= from + self.tolerance + NEAR_START * thickest {
            let start = point_triangle(ray.at(from), triangle).nearest;
            let gap = start.distance - radius;
            let slop = self.tolerance + self.sweep_thickness(triangle, start.normal);
            inside = gap < -slop;
            let moves_in = if gap <= slop { start.normal.dot(ray.direction) < -PARALLEL } else { enter > from };
            note!(observer, "sweep.start", inside || moves_in, gap, start = ray.at(from), nearest = start.point);
            if !inside && !moves_in {
                return None;
            }
            distance = if inside || (from == 0.0 && gap <= slop) { from } else { max(enter, from) };
        }
        if !inside && distance <= limit && self.only_slides(triangle, distance, thickest) {
            return None;
        }

        // Last, it must be from a side that counts, and no farther than what has been hit already.
        let center = ray.at(distance);
        let front_face = self.surface.faces(triangle, center, self.tolerance);
        let is_hit = distance <= limit && (front_face || self.cast.options.back_faces);
        note!(observer, "sweep.range", StepOutcome::hit_if(is_hit), distance, limit, center);
        is_hit.then_some(RawHit::on_part(part, distance, front_face, inside))
    }
}
