//! A moving capsule against a triangle. It first touches with one of its ends, or with its wall on an edge or a corner.

use glam::DVec3;

use super::{FirstTouch, ShapeSweep, Sweep, TrianglePoint, point_segment, point_triangle, sweep_edge, sweep_triangle};
use crate::math::tolerance::PARALLEL;
use crate::math::{Ray, Triangle, min};
use crate::trace::{Observer, Silent, Value::Direction, note};

/// A bound on the error of a touch's normal, in radians, as a multiple of the tolerance over the radius.
const NORMAL_ERROR: f64 = 1e3;

/// A sphere of radius r that closes at the speed s cuts about r s² / 2 deep.
/// Within this many slops, r s² may be a graze.
const GLANCING: f64 = 16.0;

/// A touch is taken as the first if no other can be sooner by more than this fraction of the tolerance.
const FLUSH: f64 = 1.0 / 64.0;

/// Where the line of the capsule around `ends` first touches the triangle, behind the start too.
pub fn cast_capsule_triangle(
    ends: [DVec3; 2],
    radius: f64,
    triangle: &Triangle,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    let touch = first_touch(ends, radius, triangle, sweep, observer)?;
    // A glancing touch counts only if a capsule that is thinner by the slop would touch too.
    let slop = min(sweep.slop, 0.5 * radius);
    let closing_speed = touch.normal.dot(sweep.direction);
    let is_glancing = slop > sweep.tolerance && closing_speed * closing_speed * radius <= GLANCING * slop;
    let endless = ShapeSweep { limit: f64::INFINITY, ..*sweep };
    (!is_glancing || first_touch(ends, radius - slop, triangle, &endless, &mut Silent).is_some()).then_some(touch)
}

fn first_touch(
    ends: [DVec3; 2],
    radius: f64,
    triangle: &Triangle,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    let direction = sweep.direction;
    let graze = min(sweep.tolerance, 0.5 * radius);
    let ball = |origin, direction| Sweep { ray: Ray { origin, direction }, radius, graze };
    let mut first: Option<FirstTouch> = None;
    let limit = |first: Option<FirstTouch>| first.map_or(sweep.limit, |first| first.distance);

    // Nothing can beat a touch whose plane the two shapes cross by no more than rounding.
    let is_flush = |overhang: f64, normal: DVec3| overhang <= -FLUSH * sweep.tolerance * normal.dot(direction);

    // Each end is a moving sphere. The one that reaches the triangle's plane first is the likelier.
    let area = triangle.area_vector();
    let leading = usize::from((ends[1] - ends[0]).dot(area) * direction.dot(area) > 0.0);
    for index in [leading, 1 - leading] {
        let end = ends[index];
        let found = sweep_triangle(&ball(end, direction), triangle, limit(first), observer);
        if let Some(distance) = found.filter(|distance| *distance < limit(first)) {
            let TrianglePoint { nearest, weights } = point_triangle(end + direction * distance, triangle);
            let normal = nearest.normal;
            first = Some(FirstTouch { distance, normal });

            // If the rest of the capsule leans away from the plane of this touch, nothing can have touched sooner.
            let axis = ends[1 - index] - end;
            let leans_away = axis.dot(normal) * radius > NORMAL_ERROR * sweep.tolerance * axis.abs().element_sum();
            if leans_away || (weights.cmpgt(DVec3::ZERO).all() && is_flush(-axis.dot(normal), normal)) {
                return first;
            }
        }
        if index != leading {
            break;
        }

        // The wall on an edge is likelier than the other end, and quicker to test.
        let Triangle { a, b, c } = *triangle;
        for corners in [b, c, a, b, c].windows(3) {
            let Some(found) = wall_on_edge(ends, radius, [corners[0], corners[1]], direction, observer) else {
                continue;
            };
            if found.distance < limit(first) {
                first = Some(found);
            }
            if is_flush((corners[2] - corners[0]).dot(found.normal), found.normal) {
                return first;
            }
        }
    }

    // Seen from the capsule, each corner is a point that moves the other way.
    for corner in triangle.corners() {
        let found = sweep_edge(&ball(corner, -direction), ends[0], ends[1], &mut Silent);
        note!(observer, "cast.corner", found.is_some(), corner, distance = found.unwrap_or(0.0));
        if let Some(distance) = found.filter(|distance| *distance < limit(first)) {
            let seen = corner - direction * distance;
            let normal = (point_segment(seen, ends[0], ends[1]).0 - seen).normalize_or(-direction);
            first = Some(FirstTouch { distance, normal });
        }
    }
    first
}

/// Where the capsule's wall meets an edge between the ends of both.
fn wall_on_edge(
    ends: [DVec3; 2],
    radius: f64,
    edge: [DVec3; 2],
    direction: DVec3,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    // Two lines are nearest along the direction that is square to both.
    let axis = ends[1] - ends[0];
    let along = edge[1] - edge[0];
    let across = axis.cross(along);
    let size = across.length_squared();
    let approach = across.dot(direction);
    let is_parallel = size <= PARALLEL * PARALLEL * axis.length_squared() * along.length_squared();
    if is_parallel || approach * approach <= PARALLEL * PARALLEL * size {
        return None;
    }

    // Go on until they are one radius apart, and see whether their nearest points are between the ends.
    let normal = across * -approach.signum() / size.sqrt();
    let distance = ((ends[0] - edge[0]).dot(normal) - radius) / -normal.dot(direction);
    let offset = edge[0] - ends[0] - direction * distance;
    let on_axis = offset.cross(along).dot(across);
    let on_edge = offset.cross(axis).dot(across);
    let is_between = (0.0..=size).contains(&on_axis) && (0.0..=size).contains(&on_edge);
    note!(observer, "cast.edge", is_between, a = edge[0], b = edge[1], distance, normal = Direction(normal));
    is_between.then_some(FirstTouch { distance, normal })
}
