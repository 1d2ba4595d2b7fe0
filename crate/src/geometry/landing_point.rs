//! Where a shape that has just come to touch another touches it.

use glam::DVec3;

use super::convex_convex::closest_among;
use super::{Convex, Primitive, Separation, segment_segment, touch_point};
use crate::math::{ArrayVec, Triangle};

/// A corner this many tolerances from the plane of a touch may be part of it. A larger number only costs time.
const NEAR_PLANE: f64 = 1e3;

/// Two edges that meet at less than about this angle, in radians, may touch along their length.
const ALONG: f64 = 1e-3;

/// A triangle that is clipped by a box has at most nine corners, and one clip can at worst double them.
const MAX_CLIPPED: usize = 18;

/// [`touch_point`] for a shape that has just come to touch a sharp one.
/// Only what lies in the plane between them is tried.
pub fn landing_point(first: &Convex, second: &Convex, normal: DVec3, tolerance: f64) -> DVec3 {
    if second.radius == 0.0 && !first.primitive.is_support() && !second.primitive.is_support() {
        let margin = NEAR_PLANE * tolerance;
        let corners =
            [support_corners(&first.primitive, -normal, margin), support_corners(&second.primitive, normal, margin)];
        let (on_first, on_second) = touch_at_one_point(&first.primitive, &second.primitive, corners)
            .or_else(|| middle_of_stretch(&first.primitive, &second.primitive, corners))
            .or_else(|| {
                middle_of_patch(&first.primitive, &second.primitive, normal, tolerance).map(|point| (point, point))
            })
            .unwrap_or_else(|| closest_among(&first.primitive, &second.primitive, corners, tolerance));
        // A rough normal can pick the wrong corners, and then these two do not touch.
        if on_first.distance(on_second) <= first.radius + tolerance {
            return on_second;
        }
    }
    touch_point(first, second, &Separation { normal, gap: 0.0 }, tolerance)
}

/// The nearest points of two primitives, if those `corners` of them can touch at only one: a corner,
/// or edges that cross.
fn touch_at_one_point(first: &Primitive, second: &Primitive, corners: [u32; 2]) -> Option<(DVec3, DVec3)> {
    let lowest = |primitive: &Primitive, corners: u32| primitive.corner(corners.trailing_zeros() as usize);
    let edge =
        |primitive: &Primitive, corners: u32| [corners, corners & (corners - 1)].map(|set| lowest(primitive, set));
    match corners.map(u32::count_ones) {
        [_, 1] => {
            let corner = lowest(second, corners[1]);
            Some((first.nearest(corner).point, corner))
        }
        [1, _] => {
            let corner = lowest(first, corners[0]);
            Some((corner, second.nearest(corner).point))
        }
        [2, 2] => {
            let [a, b] = edge(first, corners[0]);
            let [c, d] = edge(second, corners[1]);
            let min_area = ALONG * ALONG * a.distance_squared(b) * c.distance_squared(d);
            ((b - a).cross(d - c).length_squared() > min_area).then(|| segment_segment([a, b], [c, d]))
        }
        _ => None,
    }
}

/// The middle of the stretch along which a segment lies flat over a triangle, and the point below it.
fn middle_of_stretch(first: &Primitive, second: &Primitive, corners: [u32; 2]) -> Option<(DVec3, DVec3)> {
    let (Primitive::Segment([a, b]), Primitive::Triangle { corners: triangle, normal }, [0b11, 0b111]) =
        (first, second, corners)
    else {
        return None;
    };
    let at_a = triangle.raw_weights(*a, *normal);
    let at_b = triangle.raw_weights(*b, *normal);
    let crossings = at_a / (at_a - at_b);
    let enter = DVec3::select(at_a.cmplt(DVec3::ZERO), crossings, DVec3::ZERO).max_element();
    let exit = DVec3::select(at_b.cmplt(DVec3::ZERO), crossings, DVec3::ONE).min_element();
    let middle = a.lerp(*b, 0.5 * (enter + exit));
    let is_over_face = at_a.max(at_b).cmpge(DVec3::ZERO).all() && enter <= exit;
    is_over_face.then(|| (middle, middle - normal * (middle - triangle.a).dot(*normal)))
}

/// The middle of the patch in which a box touches a triangle. It clips the triangle by each of the box's faces
/// (Sutherland and Hodgman 1974), and takes the mean of the corners that are left.
fn middle_of_patch(first: &Primitive, second: &Primitive, normal: DVec3, tolerance: f64) -> Option<DVec3> {
    let (Primitive::Box { frame, half_extents }, Primitive::Triangle { corners, .. }) = (first, second) else {
        return None;
    };
    let lead = frame.vector_to_local(normal) * *half_extents;
    let mut polygon = &mut ArrayVec::of(&corners.map(|corner| frame.point_to_local(corner)).corners());
    let mut clipped = &mut ArrayVec::new();
    for axis in 0..3 {
        // The faces that the triangle lies against are moved out, so that rounding cannot clip all of it away.
        let is_against = 2.0 * lead[axis].abs() > NEAR_PLANE * tolerance;
        let reach = half_extents[axis] + if is_against { tolerance } else { 0.0 };
        for side in [1.0, -1.0] {
            clip(polygon, |point| reach - point.as_ref()[axis] * side, clipped)?;
            std::mem::swap(&mut polygon, &mut clipped);
        }
    }
    let count = polygon.len();
    (count > 0).then(|| frame.point_to_world(polygon.iter().sum::<DVec3>() / count as f64))
}

/// Keeps the part of a convex polygon whose `depth` is not negative. Gives up if rounding makes it too ragged to hold.
#[inline(always)]
fn clip(polygon: &[DVec3], depth: impl Fn(DVec3) -> f64, kept: &mut ArrayVec<DVec3, MAX_CLIPPED>) -> Option<()> {
    kept.clear();
    let mut from = *polygon.last().filter(|_| 2 * polygon.len() <= MAX_CLIPPED)?;
    for &to in polygon {
        let before = depth(from);
        let after = depth(to);
        if before * after < 0.0 {
            kept.push(from + (to - from) * (before / (before - after)));
        }
        if after >= 0.0 {
            kept.push(to);
        }
        from = to;
    }
    Some(())
}

/// A bit for each corner that is within `margin` of the farthest along `direction`.
fn support_corners(primitive: &Primitive, direction: DVec3, margin: f64) -> u32 {
    match primitive {
        Primitive::Point(_) => 1,
        Primitive::Segment([a, b]) => {
            let lead = (*a - *b).dot(direction);
            u32::from(lead >= -margin) | u32::from(lead <= margin) << 1
        }
        Primitive::Triangle { corners: Triangle { a, b, c }, .. } => {
            let [a, b, c] = [a.dot(direction), b.dot(direction), c.dot(direction)];
            let leads =
                |own: f64, second: f64, third: f64| u32::from((own + margin >= second) & (own + margin >= third));
            leads(a, b, c) | leads(b, c, a) << 1 | leads(c, a, b) << 2
        }
        Primitive::Box { frame, half_extents } => {
            // Each axis rules out the four corners on one side, unless it lies in the plane.
            let lead = frame.vector_to_local(direction) * *half_extents * 2.0;
            let side = |lead: f64, upper: u32| {
                (u32::from(lead >= -margin) * upper) | (u32::from(lead <= margin) * (upper ^ 0xff))
            };
            side(lead.x, 0b1010_1010) & side(lead.y, 0b1100_1100) & side(lead.z, 0b1111_0000)
        }
        Primitive::HalfSpace { .. } | Primitive::Support(_) => 0,
    }
}
