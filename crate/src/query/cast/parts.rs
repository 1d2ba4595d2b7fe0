//! A ray or a sweep against one surface.

use crate::bvh::STOP;
use crate::geometry::{ShearedRay, Sweep, point_triangle, ray_triangle, sweep_triangle};
use crate::math::tolerance::{PARALLEL, ROUNDING, TOUCH};
use crate::math::{Ray, Span, max, sort_by_key};
use crate::query::{Cast, Strike};
use crate::shape::{Facet, Surface, is_mirror};
use crate::trace::{Observer, StepOutcome, note};

/// A cast in the frame of a surface.
pub(crate) struct SurfaceCast<'a> {
    pub surface: Surface<'a>,
    pub sweep: Sweep,
    pub cast: &'a Cast<'a>,
    pub tolerance: f64,
}

impl SurfaceCast<'_> {
    /// Every crossing of a ray, nearest first.
    ///
    /// Through an edge or a corner a ray hits all the triangles round it, at one place. That is one crossing, and
    /// the lowest triangle stands for it.
    pub fn crossings(&self, limit: f64, observer: &mut impl Observer) -> Vec<Strike> {
        let mut strikes = Vec::new();
        self.each_crossing(limit, observer, &mut |strike| {
            strikes.push(*strike);
            limit
        });
        self.merge(strikes)
    }

    fn merge(&self, mut strikes: Vec<Strike>) -> Vec<Strike> {
        sort_by_key(&mut strikes, |strike| (strike.distance, strike.number.into()));
        let view = self.view();
        let mut merged = Vec::new();
        for together in strikes.chunk_by(|a, b| b.distance - a.distance <= 16.0 * self.blur()) {
            let first_facing = |front| together.iter().find(|strike| strike.front_face == front);
            let sides = [together.first(), first_facing(!together[0].front_face)];
            // At a saddle the triangles face both ways, and still the ray only goes through once.
            let count = |strike: &Strike| view.count_crossing(&self.surface.facet_at(strike.place).triangle).0;
            let net: i32 = if sides[1].is_some() { together.iter().map(count).sum() } else { 0 };
            let goes_in = (net > 0) != is_mirror(self.surface.scale);
            merged.extend(sides.into_iter().flatten().filter(|strike| net == 0 || strike.front_face == goes_in));
        }
        merged
    }

    #[inline]
    fn blur(&self) -> f64 {
        self.tolerance * (ROUNDING / TOUCH)
    }

    #[inline]
    fn view(&self) -> ShearedRay<'_> {
        ShearedRay::new(&self.sweep.ray, self.blur())
    }

    /// Calls `found` for each triangle that the ray crosses in range. It returns the distance that still matters.
    #[inline(never)]
    pub fn each_crossing<O: Observer>(&self, mut limit: f64, observer: &mut O, found: &mut dyn FnMut(&Strike) -> f64) {
        let range = Span { enter: self.cast.options.min_distance, exit: limit };
        let mut visit = |observer: &mut O, facet: &Facet| {
            if let Some(strike) = &self.cross(facet, limit, observer) {
                limit = found(strike);
            }
            limit
        };
        match self.surface.mesh() {
            Some(mesh) => mesh.along_ray(&self.sweep.ray, range, self.tolerance, observer, visit),
            None => self.surface.visit_loose_facets(observer, &mut visit),
        }
    }

    /// The ray against one facet.
    #[inline(never)]
    pub fn cross(&self, facet: &Facet, limit: f64, observer: &mut impl Observer) -> Option<Strike> {
        observer.enter_triangle(facet.number);
        let crossing = ray_triangle(&self.view(), &facet.triangle, observer)?;
        let (ray, options) = (&self.sweep.ray, &self.cast.options);
        let front_face = crossing.front_face != is_mirror(self.surface.scale);

        // A ray that starts on the surface only touches it, and hits only by going in at the front.
        let is_touch = options.min_distance == 0.0 && self.starts_on(ray, facet, crossing.distance);
        let distance = if is_touch { 0.0 } else { crossing.distance };
        let side_counts = if is_touch { front_face && self.cast.moves() } else { front_face | options.back_faces };
        note!(
            observer,
            "triangle.side",
            side_counts,
            front = f64::from(u8::from(front_face)),
            point = ray.at(distance)
        );
        if !side_counts {
            return None;
        }

        // Last, it must be in range, and no farther than what has been hit already.
        let from = options.min_distance;
        let is_hit = distance >= from && distance <= limit;
        note!(observer, "triangle.range", StepOutcome::hit_if(is_hit), distance, from, limit, point = ray.at(distance));
        is_hit.then_some(Strike { weights: crossing.weights, ..Strike::on_facet(facet, distance, front_face, false) })
    }

    /// Whether the ray starts within the tolerance of the facet that it crosses at `distance`.
    #[inline]
    fn starts_on(&self, ray: &Ray, facet: &Facet, distance: f64) -> bool {
        // At a shallow angle a start that is off the surface by a hair is far from the crossing, but not this far.
        distance.abs() <= 1e6 * self.tolerance
            && point_triangle(ray.origin, &facet.triangle).nearest.distance <= self.tolerance
    }

    /// The sweep's first touch within `limit`.
    #[inline(never)]
    pub fn sweep<O: Observer>(&self, mut limit: f64, observer: &mut O) -> Option<Strike> {
        let Sweep { ray, radius, .. } = self.sweep;
        let range = Span { enter: self.cast.options.min_distance, exit: limit };
        let mut best: Option<Strike> = None;
        let mut visit = |observer: &mut O, facet: &Facet| {
            let Some(strike) = self.touch(facet, limit, observer) else { return limit };
            // A sharp edge is in front of one of its triangles and behind the other. The front is the one to report.
            let rank = |strike: &Strike| (!strike.inside, strike.distance, !strike.front_face, strike.number);
            if best.as_ref().is_none_or(|best| rank(&strike) < rank(best)) {
                (limit, best) = (if strike.inside { STOP } else { strike.distance }, Some(strike));
            }
            limit
        };
        match self.surface.mesh() {
            Some(mesh) => mesh.along_sweep(&ray, range, radius + self.tolerance, observer, &mut visit),
            None => self.surface.visit_loose_facets(observer, &mut visit),
        }

        // Of all the triangles that it starts in, the way out is from the nearest.
        let mut strike = best?;
        if strike.inside {
            let start = ray.at(range.enter);
            let faces = |facet: &Facet| self.surface.faces(&facet.triangle, start, self.tolerance);
            let (facet, _) =
                self.surface.nearest(start, radius, if self.cast.options.back_faces { None } else { Some(&faces) })?;
            strike = Strike::on_facet(&facet, strike.distance, faces(&facet), true);
        }
        Some(strike)
    }

    /// The sweep against one facet.
    pub fn touch(&self, facet: &Facet, limit: f64, observer: &mut impl Observer) -> Option<Strike> {
        observer.enter_triangle(facet.number);
        let Sweep { ray, radius, .. } = self.sweep;
        let (from, triangle) = (self.cast.options.min_distance, &facet.triangle);
        let enter = sweep_triangle(&self.sweep, triangle, limit + self.tolerance, observer)?;

        // The line touches the triangle. If that is not clearly ahead, what it means depends on where the sphere starts.
        let (mut distance, mut inside) = (enter, false);
        if enter <= from + self.tolerance {
            let start = point_triangle(ray.at(from), triangle).nearest;
            let gap = start.distance - radius;
            inside = gap < -self.tolerance;
            let moves_in = gap <= self.tolerance && start.normal.dot(ray.direction) < -PARALLEL;
            note!(observer, "sweep.start", inside || moves_in, gap, start = ray.at(from), nearest = start.point);
            if !inside && !moves_in {
                return None;
            }
            distance = if from > 0.0 && !inside { max(enter, from) } else { from };
        }

        // Last, it must be from a side that counts, and no farther than what has been hit already.
        let center = ray.at(distance);
        let front_face = self.surface.faces(triangle, center, self.tolerance);
        let is_hit = distance <= limit && (front_face || self.cast.options.back_faces);
        note!(observer, "sweep.range", StepOutcome::hit_if(is_hit), distance, limit, center);
        is_hit.then_some(Strike::on_facet(facet, distance, front_face, inside))
    }
}
