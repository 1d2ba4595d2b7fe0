//! A moving convex shape against a still one, by GJK's ray cast (van den Bergen 2004).

use glam::{DVec2, DVec3};

use super::gjk::{MAX_GJK_STEPS, MAX_IDLE_STEPS};
use super::{Difference, FirstTouch, ShapeSweep, Simplex};
use crate::math::tolerance::{FINER, PARALLEL, TIE, TOUCH};
use crate::math::{magnitude, max};
use crate::trace::{Observer, Value::Direction, note};

/// The outline of a grazing pair is settled long before it has this many points.
const MAX_OUTLINE_POINTS: usize = 64;

/// Where the first shape first touches the second. Both are padded, by `radius` in all.
pub fn gjk_cast(
    pair: &Difference,
    radius: f64,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    let direction = sweep.direction;
    let mut touch = FirstTouch { distance: 0.0, normal: -direction };
    let mut simplex = Simplex::default();
    simplex.push(pair.support(direction));
    let mut closest = simplex.reduce(DVec3::ZERO);
    let mut precision = 0.0;
    let mut idle_steps = 0;

    for _ in 0..MAX_GJK_STEPS {
        // The support point toward the origin gives a plane, and the shape can go as far as that plane.
        let length = closest.length();
        let Some(normal) = closest.try_normalize().filter(|_| length > precision) else { break };
        let found = pair.support(-normal);
        precision = max(precision, FINER * TOUCH * (magnitude(found.difference) + radius));
        let gap = (found.difference + direction * touch.distance).dot(normal) - radius;
        let closing_speed = -normal.dot(direction);
        let is_in_reach = gap <= precision || gap <= closing_speed * (sweep.limit - touch.distance);
        let goes_on = is_in_reach && (gap <= precision || closing_speed > PARALLEL);
        note!(
            observer,
            "cast.advance",
            goes_on,
            gap,
            closing_speed,
            distance = touch.distance,
            point = found.on_second,
            normal = Direction(normal)
        );
        if !goes_on {
            return None;
        }
        if gap > precision {
            touch = FirstTouch { distance: touch.distance + gap / closing_speed, normal };
        } else if length - radius <= precision {
            touch.normal = if gap >= -precision { normal } else { touch.normal };
            break;
        }

        simplex.push(found);
        closest = simplex.reduce(direction * touch.distance);
        idle_steps = if gap > precision || closest.length() < length { 0 } else { idle_steps + 1 };
        if idle_steps == MAX_IDLE_STEPS {
            break;
        }
    }

    // A shape that would only graze is let by, or every flat seam would stop a slide.
    let cuts = cuts_deeper_than(pair, radius, direction, sweep.slop);
    note!(observer, "cast.graze", cuts, distance = touch.distance);
    cuts.then(|| on_face(pair, radius, sweep, touch).unwrap_or(touch))
}

/// The same touch worked out from a face, if it is on one. That is exact, where the search only comes near.
fn on_face(pair: &Difference, radius: f64, sweep: &ShapeSweep, rough: FirstTouch) -> Option<FirstTouch> {
    pair.faces_like(rough.normal).find_map(|normal| {
        let closing_speed = -normal.dot(sweep.direction);
        let distance = (pair.gap_along(normal) - radius) / closing_speed;
        let is_same_touch = closing_speed > PARALLEL && distance >= rough.distance - TIE * sweep.tolerance;
        is_same_touch.then_some(FirstTouch { distance, normal })
    })
}

/// Whether the path goes more than `depth` into the difference. Seen down the path, the difference is a flat shape and
/// the path is the origin. An outline of support points grows until it holds the origin with room to spare.
fn cuts_deeper_than(pair: &Difference, radius: f64, direction: DVec3, depth: f64) -> bool {
    let (right, up) = direction.any_orthonormal_pair();
    let farthest = |outward: DVec2| {
        let point = pair.support(right * outward.x + up * outward.y).difference;
        let seen = DVec2::new(point.dot(right), point.dot(up)) + outward * radius;
        (seen.dot(outward) > depth).then_some(seen)
    };
    let (Some(first), Some(second)) = (farthest(DVec2::X), farthest(DVec2::NEG_X)) else { return false };
    let mut outline = [first; MAX_OUTLINE_POINTS];
    outline[1] = second;

    // Go round counter-clockwise, and push out each edge that is too near the origin.
    let mut count = 2;
    let mut edge = 0;
    while edge < count {
        let outward = (outline[edge] - outline[(edge + 1) % count]).perp().normalize_or_zero();
        if outward == DVec2::ZERO || outline[edge].dot(outward) > 0.5 * depth {
            edge += 1;
            continue;
        }
        let Some(point) = farthest(outward).filter(|_| count < MAX_OUTLINE_POINTS) else { return false };
        outline.copy_within(edge + 1..count, edge + 2);
        outline[edge + 1] = point;
        count += 1;
    }
    true
}
