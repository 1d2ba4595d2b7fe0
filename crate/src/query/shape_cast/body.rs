//! A shape cast against one body.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DMat3, DVec3};

use super::CastShape;
use super::best_touch::{BestTouch, Prospect};
use crate::bvh::Limit;
use crate::geometry::{Convex, Impact, Primitive, Separation, ShapeSweep, cast_convex};
use crate::geometry::{landing_point, point_triangle, touch_point};
use crate::math::tolerance::{ITERATED, MARGIN, PARALLEL, SIDE_ON, TIE};
use crate::math::{Frame, Ray, Span, max, min};
use crate::query::{Cast, Hit, RawHit};
use crate::shape::{AnyConvex, AnyParts, Part, ScaledShape, SweptBox};
use crate::trace::{Observer, Silent, StepOutcome, note};
use crate::world::Collider;

/// However coarse a mesh's corners are, a shape sinks into it by at most this fraction of its own size.
const MAX_SLOP: f64 = 1e-3;

/// A bound on how far the plane of a touch can be off across the shape, as a fraction of the shape's size.
const PLANE_ERROR: f64 = 1e3 * ITERATED;

/// A shape cast in the frame of one body.
pub(crate) struct ShapeCast<'a> {
    collider: &'a Collider,
    cast: &'a Cast<'a>,
    shape: &'a CastShape,
    /// The shape where the cast's range begins, and its frame there.
    moving: Convex<'a>,
    frame: Frame,
    direction: DVec3,
    tolerance: f64,
}

impl<'a> ShapeCast<'a> {
    pub fn new(collider: &'a Collider, cast: &'a Cast<'a>, shape: &'a CastShape) -> Self {
        crate::not_in_figure();
        let ray = collider.frame.ray_to_local(&cast.ray);
        let DMat3 { x_axis, y_axis, z_axis } = shape.collider.frame.axes;
        let to_local = |axis| collider.frame.vector_to_local(axis);
        let axes = DMat3::from_cols(to_local(x_axis), to_local(y_axis), to_local(z_axis));
        let frame = Frame { origin: ray.at(cast.options.min_distance), axes };
        let moving = shape.collider.convex_or_box_in(&frame);
        let tolerance = collider.tolerance(cast.magnitude);
        Self { collider, cast, shape, moving, frame, direction: ray.direction, tolerance }
    }

    /// The first touch within `limit`.
    #[inline(never)]
    pub fn first_hit(&self, limit: f64, observer: &mut impl Observer) -> Option<RawHit> {
        match self.collider.scaled() {
            ScaledShape::Convex(solid) => {
                let (impact, front_face) = self.on_solid(&solid, limit, observer)?;
                let raw = RawHit::on_solid(self.start() + impact.distance, front_face, impact.depth > 0.0);
                self.in_range(raw, true, limit, observer)
            }
            ScaledShape::Parts(parts) => self.on_parts(&parts, limit, observer),
        }
    }

    /// The touch of one part alone, with its impact.
    pub fn on_part(
        &self,
        parts: &AnyParts,
        part: &Part,
        limit: f64,
        observer: &mut impl Observer,
    ) -> Option<(RawHit, Impact)> {
        observer.enter_triangle(part.number);
        let (_, impact) = self.on_triangle(parts, part, limit, observer);
        let impact = impact?;
        let front_face = self.is_from_front(parts, part, &impact);
        let raw = RawHit::on_part(part, self.start() + impact.distance, front_face, impact.depth > 0.0);
        let raw = RawHit { weights: impact.normal, ..raw };
        Some((self.in_range(raw, front_face || self.cast.options.back_faces, limit, observer)?, impact))
    }

    /// Works out the rest of a hit, where need be by running the one test that found it again.
    #[inline(never)]
    pub fn complete(&self, raw: &RawHit, mut hit: Hit) -> Hit {
        let (target, impact, part) = match self.collider.scaled() {
            ScaledShape::Convex(solid) => {
                let impact = self.on_solid(&solid, f64::INFINITY, &mut Silent).map(|(impact, _)| impact);
                (solid.in_frame(&Frame::WORLD), impact, None)
            }
            ScaledShape::Parts(parts) => {
                let part = parts.part_at(raw.place);
                let (target, impact) = if raw.inside {
                    self.on_triangle(&parts, &part, f64::INFINITY, &mut Silent)
                } else {
                    let impact = Impact { distance: raw.distance - self.start(), normal: raw.weights, depth: 0.0 };
                    (Convex::triangle(part.triangle), Some(impact))
                };
                (target, impact, parts.numbers_its_parts().then_some(part))
            }
        };
        let Some(Impact { distance, normal, depth }) = impact else { return hit };
        let stopped = self.moving.moved(self.direction * distance);
        let point = if distance > 0.0 {
            landing_point(&stopped, &target, normal, self.tolerance)
        } else {
            touch_point(&stopped, &target, &Separation { normal, gap: -depth }, self.tolerance)
        };

        // Adding 0 turns −0 into 0, which callers would have to mind when they compare.
        hit.point = self.collider.frame.point_to_world(point) + 0.0;
        hit.normal = self.collider.frame.vector_to_world(normal) + 0.0;
        hit.depth = depth;
        hit.triangle = part.map(|part| part.number);
        hit.barycentric = part.map(|part| point_triangle(point, &part.triangle).weights + 0.0);
        hit
    }

    fn start(&self) -> f64 {
        self.cast.options.min_distance
    }

    fn sweep(&self, limit: f64) -> ShapeSweep {
        let limit = limit - self.start() + 2.0 * self.tolerance;
        ShapeSweep { direction: self.direction, limit, tolerance: self.tolerance, slop: self.tolerance }
    }

    /// A part as a convex shape, and the impact on it. Its boundary is as thick as the rounding of its corners.
    #[inline(always)]
    fn on_triangle(
        &self,
        parts: &AnyParts,
        part: &Part,
        limit: f64,
        observer: &mut impl Observer,
    ) -> (Convex<'static>, Option<Impact>) {
        let target = Convex::triangle(part.triangle);
        let normal = target.primitive.face_toward(self.direction).unwrap_or_default();
        let thickness = min(parts.thickness(&part.triangle, normal), MAX_SLOP * self.cast.radius);
        let sweep = ShapeSweep { slop: self.tolerance + thickness, ..self.sweep(limit) };
        (target, cast_convex(&self.moving, &target, &sweep, observer))
    }

    fn in_range(&self, raw: RawHit, side_counts: bool, limit: f64, observer: &mut impl Observer) -> Option<RawHit> {
        // Last, it must be from a side that counts, and no farther than what has been hit already.
        let is_hit = side_counts && raw.distance <= limit;
        note!(
            observer,
            "cast.range",
            StepOutcome::hit_if(is_hit),
            distance = raw.distance,
            limit,
            center = self.frame.origin + self.direction * (raw.distance - self.start())
        );
        is_hit.then_some(raw)
    }

    /// The impact on a solid, and whether it is from outside.
    fn on_solid(&self, solid: &AnyConvex, limit: f64, observer: &mut impl Observer) -> Option<(Impact, bool)> {
        let target = solid.in_frame(&Frame::WORLD);
        let impact = cast_convex(&self.moving, &target, &self.sweep(limit), observer)?;
        if impact.depth == 0.0 {
            Some((impact, true))
        } else if self.cast.options.solid {
            Some((impact, solid.nearest(self.middle()).distance >= 0.0))
        } else {
            Some((self.way_out(solid, &target, &impact)?, false))
        }
    }

    /// Where a shape that starts inside a solid leaves it.
    fn way_out(&self, solid: &AnyConvex, target: &Convex, start: &Impact) -> Option<Impact> {
        let Some(bounds) = solid.bounds() else {
            let climb = start.normal.dot(self.direction);
            return (climb > PARALLEL).then(|| Impact { distance: start.depth / climb, depth: 0.0, ..*start });
        };
        // Both are convex, so the way out is the way in for a shape that comes back from beyond.
        // Two shapes that overlap are clear after twice the sum of their radii. Twice that again leaves room to spare.
        let beyond = 4.0 * (bounds.half_extents().length() + self.cast.radius);
        let back = ShapeSweep { direction: -self.direction, ..self.sweep(f64::INFINITY) };
        let impact = cast_convex(&self.moving.moved(self.direction * beyond), target, &back, &mut Silent)?;
        Some(Impact { distance: max(beyond - impact.distance, 0.0), ..impact })
    }

    fn on_parts<O: Observer>(&self, parts: &AnyParts, mut limit: f64, observer: &mut O) -> Option<RawHit> {
        let swept = SweptBox {
            ray: Ray { origin: self.middle() - self.direction * self.start(), direction: self.direction },
            axes: self.frame.axes,
            half_extents: (self.shape.bounds.half_extents() - self.moving.radius).max(DVec3::ZERO),
            radius: self.moving.radius + 2.0 * self.tolerance,
            is_the_shape: matches!(self.moving.primitive, Primitive::Box { .. } | Primitive::Segment(_)),
        };

        let mut best: Option<BestTouch> = None;
        let mut may_tie = BinaryHeap::new();
        parts.along_box_sweep(&swept, Span { enter: self.start(), exit: limit }, observer, &mut |observer, part| {
            match best.as_ref().map_or(Prospect::MayBeSooner, |best| best.prospect_of(part)) {
                Prospect::MayBeSooner => self.test_against_best(&mut best, &mut limit, parts, part, observer),
                Prospect::MayTie => may_tie.push(Reverse(u64::from(part.number) << 32 | u64::from(part.place))),
                Prospect::Loses => {}
            }
            Limit::at(limit)
        });

        // A flat face or a corner has many parts that tie. Taken lowest first, the first that is touched settles it.
        while let (Some(Reverse(key)), Some(holder)) = (may_tie.pop(), &best) {
            let part = parts.part_at(key as u32);
            if part.number > holder.raw.number {
                break;
            }
            if holder.prospect_of(&part) != Prospect::Loses {
                self.test_against_best(&mut best, &mut limit, parts, &part, observer);
            }
        }
        best.map(|best| best.raw)
    }

    /// Tests a part, and makes it the best if it beats that.
    #[inline(never)]
    fn test_against_best(
        &self,
        best: &mut Option<BestTouch>,
        limit: &mut f64,
        parts: &AnyParts,
        part: &Part,
        observer: &mut impl Observer,
    ) {
        let Some((raw, impact)) = self.on_part(parts, part, *limit, observer) else { return };
        if best.as_ref().is_none_or(|best| best.loses_to(&raw, impact.depth, TIE * self.tolerance)) {
            *limit = min(*limit, raw.distance + TIE * self.tolerance);
            *best = Some(self.best_of(raw, &impact));
        }
    }

    /// A touch with its plane, which rules out most of the parts round it.
    fn best_of(&self, raw: RawHit, impact: &Impact) -> BestTouch {
        let normal = impact.normal;
        let closing_speed = max(-normal.dot(self.direction), 0.0);
        let at_start = self.moving.primitive.support(-normal).dot(normal) - self.moving.radius;
        let at_touch = at_start - closing_speed * impact.distance;
        let clear = at_touch - MARGIN * self.tolerance - PLANE_ERROR * self.cast.radius;
        // A touch from behind loses a tie whatever its number, and one at the start is judged by depth.
        let wins_ties = raw.front_face && impact.distance > 2.0 * self.tolerance;
        let tied = if wins_ties { at_touch + closing_speed * TIE * self.tolerance } else { clear };
        BestTouch { raw, depth: impact.depth, normal, clear, tied }
    }

    /// The middle of the shape's bounds, where the cast's range begins.
    fn middle(&self) -> DVec3 {
        self.frame.point_to_world(self.shape.bounds.center())
    }

    fn is_from_front(&self, parts: &AnyParts, part: &Part, impact: &Impact) -> bool {
        let front = parts.front_of(&part.triangle).normalize_or_zero();
        let facing = impact.normal.dot(front);
        if facing.abs() > SIDE_ON {
            return facing > 0.0;
        }
        // It meets the rim side on. A shape that is rising through the surface from behind is still behind it.
        let middle = self.middle() + self.direction * impact.distance;
        parts.faces(&part.triangle, middle, self.tolerance) && self.direction.dot(front) <= PARALLEL
    }
}
