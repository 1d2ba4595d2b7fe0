//! A ray against one surface.

use crate::bvh::Limit;
use crate::geometry::{ShearedRay, Sweep, ray_triangle};
use crate::math::tolerance::{ROUNDING, TOUCH};
use crate::math::{Ray, Span, sort_by_key};
use crate::query::{Cast, RawHit};
use crate::shape::{AnyParts, Part};
use crate::trace::{Observer, StepOutcome, note};

/// Crossings within this many error bounds of each other are at one place.
const SAME_PLACE: f64 = 16.0;

/// A ray that starts within a boundary crosses the surface within this many tolerances, even at a shallow angle.
const MAX_START_DISTANCE: f64 = 1e9;

/// A cast in the frame of a surface.
pub(crate) struct SurfaceCast<'a> {
    pub surface: AnyParts<'a>,
    pub sweep: Sweep,
    pub cast: &'a Cast<'a>,
    pub tolerance: f64,
}

impl SurfaceCast<'_> {
    /// Every crossing of a ray, nearest first.
    ///
    /// Through an edge or a corner a ray hits all the triangles round it, at one place. That is one crossing, and
    /// the lowest triangle stands for it.
    pub fn crossings(&self, limit: f64, observer: &mut impl Observer) -> Vec<RawHit> {
        let mut raw_hits = Vec::new();
        self.each_crossing(limit, observer, &mut |raw| {
            raw_hits.push(*raw);
            Limit::at(limit)
        });
        self.merge(raw_hits)
    }

    fn merge(&self, mut raw_hits: Vec<RawHit>) -> Vec<RawHit> {
        sort_by_key(&mut raw_hits, |raw| (raw.distance, raw.number.into()));
        let view = self.view();
        let mut merged = Vec::new();
        for together in raw_hits.chunk_by(|a, b| b.distance - a.distance <= SAME_PLACE * self.error_bound()) {
            let first_facing = |front| together.iter().find(|raw| raw.front_face == front);
            let sides = [together.first(), first_facing(!together[0].front_face)];
            // At a saddle the triangles face both ways, and still the ray only goes through once.
            let count = |raw: &RawHit| view.count_crossing(&self.surface.part_at(raw.place).triangle).0;
            let net: i32 = if sides[1].is_some() { together.iter().map(count).sum() } else { 0 };
            let goes_in = (net > 0) != self.surface.is_mirrored();
            merged.extend(sides.into_iter().flatten().filter(|raw| net == 0 || raw.front_face == goes_in));
        }
        merged
    }

    #[inline]
    fn error_bound(&self) -> f64 {
        self.tolerance * (ROUNDING / TOUCH)
    }

    #[inline(always)]
    fn view(&self) -> ShearedRay<'_> {
        ShearedRay::new(&self.sweep.ray, self.error_bound())
    }

    /// Calls `found` for each triangle that the ray crosses in range. It returns the new limit.
    #[inline(never)]
    pub fn each_crossing<O: Observer>(&self, limit: f64, observer: &mut O, found: &mut dyn FnMut(&RawHit) -> Limit) {
        let range = Span { enter: self.cast.options.min_distance, exit: limit };
        let mut limit = Limit::at(limit);
        let visit = |observer: &mut O, part: &Part| {
            if let Some(raw) = &self.cross(part, limit.distance(), observer) {
                limit = found(raw);
            }
            limit
        };
        self.surface.along_ray(&self.sweep.ray, range, self.tolerance, observer, visit);
    }

    /// The ray against one part.
    #[inline(never)]
    pub fn cross(&self, part: &Part, limit: f64, observer: &mut impl Observer) -> Option<RawHit> {
        self.crossing(part, limit, observer)
    }

    /// The same, inlined. For a caller that knows the kind of surface, each `match` on it then compiles away.
    #[inline(always)]
    pub fn crossing(&self, part: &Part, limit: f64, observer: &mut impl Observer) -> Option<RawHit> {
        observer.enter_triangle(part.number);
        let crossing = ray_triangle(&self.view(), &part.triangle, observer)?;
        let ray = &self.sweep.ray;
        let options = &self.cast.options;
        let front_face = crossing.front_face != self.surface.is_mirrored();

        // A ray that starts on the surface only touches it, and hits only by going in at the front.
        let is_touch = options.min_distance == 0.0 && self.starts_on(ray, part, crossing.distance);
        let mut distance = if is_touch { 0.0 } else { crossing.distance };
        let side_counts = if is_touch {
            front_face && self.cast.moves() && !self.leaves_by_another(part)
        } else {
            front_face | options.back_faces
        };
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

        // A line that ends within the boundary reaches it.
        let end = self.cast.end;
        if distance > limit && end <= limit && end < f64::INFINITY && self.lies_on(ray.at(end), &part.triangle) {
            distance = end;
        }

        // Last, it must be in range, and no farther than what has been hit already.
        let from = options.min_distance;
        let is_hit = distance >= from && distance <= limit;
        note!(observer, "triangle.range", StepOutcome::hit_if(is_hit), distance, from, limit, point = ray.at(distance));
        is_hit.then_some(RawHit { weights: crossing.weights, ..RawHit::on_part(part, distance, front_face, false) })
    }

    /// Whether the ray starts within the boundary of the part that it crosses at `distance`.
    #[inline(always)]
    fn starts_on(&self, ray: &Ray, part: &Part, distance: f64) -> bool {
        distance.abs() <= MAX_START_DISTANCE * self.tolerance && self.lies_on(ray.origin, &part.triangle)
    }
}
