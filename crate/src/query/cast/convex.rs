//! A ray or a sweep against one solid.

use crate::geometry::Sweep;
use crate::math::max;
use crate::math::tolerance::PARALLEL;
use crate::query::{Cast, RawHit};
use crate::shape::AnyConvex;
use crate::trace::{Observer, Silent, StepOutcome, note};

/// The hit within `limit`, if there is one. `sweep` is the cast in the solid's frame.
#[inline(always)]
pub(crate) fn cast_solid(
    solid: &AnyConvex,
    sweep: &Sweep,
    cast: &Cast,
    tolerance: f64,
    limit: f64,
    observer: &mut impl Observer,
) -> Option<RawHit> {
    let enter = solid.entry(sweep, observer)?;
    let ray = &sweep.ray;
    let from = cast.options.min_distance;

    // The line meets the solid. What that means depends on where the query starts.
    let start = ray.at(from);
    let nearest = solid.nearest(start);
    let gap = nearest.distance - sweep.radius;
    note!(observer, "solid.start", true, gap, start, nearest = nearest.point);

    // The braces make a copy for the rare call, so that the common path keeps `solid` in registers.
    let way_out = || Some(RawHit::on_solid(exit_after(&{ *solid }, &{ *sweep }, from)?, false, false));
    let raw = if gap > tolerance {
        // From outside, it hits unless the solid is behind.
        (enter >= from).then(|| RawHit::on_solid(enter, true, false))
    } else if gap < -tolerance {
        // From inside, it has hit already.
        if cast.options.solid { Some(RawHit::on_solid(from, nearest.distance >= 0.0, true)) } else { way_out() }
    } else {
        // From the boundary, it hits only by moving inward.
        let face = if sweep.radius > 0.0 { None } else { solid.face_normal_at(start, ray.direction, tolerance) };
        let normal = face.unwrap_or(nearest.normal);
        if normal.dot(ray.direction) < -PARALLEL && cast.moves() {
            Some(RawHit::on_solid(if from > 0.0 { max(enter, from) } else { 0.0 }, true, false))
        } else if from > 0.0 && !cast.options.solid {
            way_out()
        } else {
            None
        }
    };

    // Last, it must be in range, and no farther than what has been hit already.
    let distance = raw.map_or(enter, |raw| raw.distance);
    let raw = raw.filter(|_| distance <= limit);
    note!(observer, "solid.range", StepOutcome::hit_if(raw.is_some()), distance, from, limit, point = ray.at(distance));
    raw
}

/// Where a sweep leaves a solid, unless that is before `from`.
#[inline(never)]
fn exit_after(solid: &AnyConvex, sweep: &Sweep, from: f64) -> Option<f64> {
    // A solid is convex, so the way out is the way in for a ray that goes the other way.
    let exit = -solid.entry(&Sweep { ray: sweep.ray.reversed(), ..*sweep }, &mut Silent)?;
    (exit >= from && exit < f64::INFINITY).then_some(exit)
}
