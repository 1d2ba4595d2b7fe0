//! A surface that changes its shape. Each corner is taken to go straight from its old place to its new one.

use std::ops::ControlFlow;

use glam::DVec3;

use crate::geometry::point_triangle;
use crate::math::{Aabb, Triangle, max};
use crate::shape::ScaledShape;
use crate::world::Collider;

/// A triangle that has not come near in this many steps is only going past.
const MAX_STEPS: usize = 256;

/// A triangle that comes within this many radii of the ball's centre is passing through it.
const PASSING_GAP: f64 = 0.5;

/// Whether a body has the same triangles as before, with their corners in other places in its own frame.
pub(super) fn is_deformed(before: &Collider, now: &Collider) -> bool {
    let is_rescaled = before.body.scale != now.body.scale || before.body.shear != now.body.shear;
    match now.body.shape.scaled(now.body.scale) {
        ScaledShape::Parts(parts) => parts.is_deformed_from(&before.body.shape, is_rescaled),
        // A marble that a solid has grown round is moved out of it.
        ScaledShape::Convex(_) => false,
    }
}

/// Where a ball ends up if it sticks to the first triangle that would pass through it. Without one, nothing is needed:
/// a shallow overlap is undone on the right side anyway.
pub(super) fn carried_by_surface(before: &Collider, now: &Collider, center: DVec3, radius: f64) -> Option<DVec3> {
    let (old_surface, new_surface) = before.parts().zip(now.parts())?;
    // Each is in its own frame, so the ball seems to move too.
    let start = before.frame.point_to_local(center);
    let end = now.frame.point_to_local(center);
    let path = Aabb::between(start, end).grown(radius);

    let mut first: Option<((f64, u32), DVec3)> = None;
    old_surface.in_box(&old_surface.bounds(), &mut |part| {
        let new = new_surface.part_at(part.place).triangle;
        if part.triangle.bounds().union(&new.bounds()).overlaps(&path) {
            let from = part.triangle.map(|corner| corner - start);
            let to = new.map(|corner| corner - end);
            if let Some((time, place)) = meeting(&from, &to, radius)
                && first.is_none_or(|(earliest, _)| (time, part.number) < earliest)
            {
                first = Some(((time, part.number), place));
            }
        }
        ControlFlow::Continue(())
    });
    first.map(|(_, place)| now.frame.point_to_world(end + place))
}

/// When, from 0 to 1, a moving triangle gets half way into a ball at the origin, and where it then carries the ball.
fn meeting(from: &Triangle, to: &Triangle, radius: f64) -> Option<(f64, DVec3)> {
    let speed = max(from.a.distance(to.a), max(from.b.distance(to.b), from.c.distance(to.c)));
    let mut time = 0.0;
    for _ in 0..MAX_STEPS {
        let now = Triangle { a: from.a.lerp(to.a, time), b: from.b.lerp(to.b, time), c: from.c.lerp(to.c, time) };
        let found = point_triangle(DVec3::ZERO, &now);
        if found.nearest.distance <= PASSING_GAP * radius {
            let point = to.a * found.weights.x + to.b * found.weights.y + to.c * found.weights.z;
            let side = now.area_vector().dot(found.nearest.normal).signum();
            let face = to.normal().filter(|_| found.weights.min_element() > 0.0);
            return Some((time, point + face.map_or(found.nearest.normal, |face| face * side) * radius));
        }
        // Aiming for half that gap makes sure that the steps get there.
        time += (found.nearest.distance - 0.5 * PASSING_GAP * radius) / speed;
        if time > 1.0 {
            break;
        }
    }
    None
}
