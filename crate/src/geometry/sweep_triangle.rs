use glam::DVec3;

use super::{Sweep, earlier, sweep_corner, sweep_edge};
use crate::math::Triangle;
use crate::math::tolerance::PARALLEL;
use crate::trace::{Observer, Value::Direction, note};

/// A sphere of radius r that descends at the rate d cuts a rim about r d² / 2 deep. If r d² is under this many grazes,
/// that may count as a graze.
const SHALLOW: f64 = 4.0;

/// Where a sweep's line first touches a triangle: on its face, an edge or a corner (Ericson, section 5.5.6).
///
/// It may give up early on a touch that lies beyond `limit`.
pub fn sweep_triangle(sweep: &Sweep, triangle: &Triangle, limit: f64, observer: &mut impl Observer) -> Option<f64> {
    let Sweep { ray, radius, graze } = *sweep;
    let mut first = None;
    let mut edges = 0b111;
    if let Some(normal) = triangle.normal() {
        let height = (ray.origin - triangle.a).dot(normal);
        let descent = -ray.direction.dot(normal);
        if descent.abs() > PARALLEL {
            // The sphere meets the triangle's plane when its centre is one radius away. Nothing can touch sooner.
            let side = descent.signum();
            let distance = (height - side * radius) / descent;
            let center = ray.at(distance);
            note!(observer, "sweep.plane", distance <= limit, distance, center, normal = Direction(normal * side));
            if distance > limit {
                return None;
            }

            // If it meets the plane inside the triangle, that is the touch.
            let weights = triangle.raw_weights(center, normal);
            let is_on_face = weights.cmpge(DVec3::ZERO).all();
            note!(observer, "sweep.face", is_on_face, distance, center, point = center - normal * side * radius);
            if is_on_face {
                return Some(distance);
            }

            if descent * descent * radius < SHALLOW * graze {
                // At so shallow an angle the rim counts as a graze and is ignored,
                // so the face just past the rim must stop it.
                let sunk = distance + 2.0 * graze / descent.abs();
                first = (triangle.raw_weights(ray.at(sunk), normal).min_element() >= 0.0).then_some(sunk);
            } else {
                // It cuts the plane in a circle that grows from the first touch,
                // so only edges that face that point can be next.
                edges = weights.cmple(DVec3::ZERO).bitmask();
            }
        } else {
            // Moving along the plane, it can only clip the rim, and only if it dips into the plane.
            let dips = height.abs() < radius - graze;
            note!(observer, "sweep.parallel", dips, height, radius);
            if !dips {
                return None;
            }
        }
    }

    // Otherwise it is whichever edge or corner comes first.
    let corners = triangle.corners();
    for opposite in 0..3 {
        if edges >> opposite & 1 != 0 {
            let (from, to) = triangle.edge_ends(opposite);
            first = earlier(first, sweep_edge(sweep, corners[from], corners[to], observer));
        }
    }
    // The corner across from the only edge to try is behind that edge.
    for (index, corner) in corners.iter().enumerate() {
        if edges != 1 << index {
            first = earlier(first, sweep_corner(sweep, *corner, observer));
        }
    }
    first
}
