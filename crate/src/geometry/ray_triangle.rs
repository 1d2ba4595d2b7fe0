//! The watertight test of Woop, Benthin and Wald (2013): look straight down the ray, and ask which side of each edge
//! it is on. Two triangles that share an edge work out the same number for it, so no ray can slip between them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::math::{Ray, Triangle, max};
use crate::trace::{Observer, note};

/// A triangle that looks no longer than this many error bounds is a point, which can be hit, and is not seen edge-on.
const POINT_SIZE: f64 = 8.0;

/// A view down a ray, in which the ray is the point (0, 0) and z is the distance along it.
#[derive(Clone, Copy, Debug)]
pub struct ShearedRay<'a> {
    ray: &'a Ray,
    /// The axes that become x, y and z. The ray runs mostly along the last.
    axes: [usize; 3],
    shear: DVec3,
    /// 1, or −1 when the ray runs the way that shows everything mirrored.
    mirror: f64,
    error_bound: f64,
}

impl<'a> ShearedRay<'a> {
    /// `error_bound` is how far rounding may have moved the ray.
    /// One that passes as near as that to an edge is on the edge.
    #[inline(always)]
    pub fn new(ray: &'a Ray, error_bound: f64) -> Self {
        let axes = Self::axes_for(ray.direction.abs().to_array());
        let direction = reordered(ray.direction, axes);
        let shear = direction.with_z(1.0) / direction.z;
        Self { ray, axes, shear, mirror: 1f64.copysign(-direction.z), error_bound }
    }

    /// The axes in cyclic order, ending with the one whose size is largest. It uses a table, since a branch here
    /// could not be predicted.
    #[inline(always)]
    fn axes_for([x, y, z]: [f64; 3]) -> [usize; 3] {
        static ORDERS: [[usize; 3]; 4] = [[1, 2, 0], [2, 0, 1], [0, 1, 2], [0, 1, 2]];
        let is_z = usize::from(z >= x) & usize::from(z >= y);
        ORDERS[2 * is_z + usize::from(y > x)]
    }

    #[inline(always)]
    fn view(&self, point: DVec3) -> DVec3 {
        let DVec3 { x, y, z } = reordered(point - self.ray.origin, self.axes);
        DVec3::new((x - self.shear.x * z) * self.mirror, y - self.shear.y * z, self.shear.z * z)
    }

    /// How the line passes through the triangle, and at what distance: 1 into its front, −1 into its back, and 0 not at
    /// all. A line through an edge or a corner is treated as if it were moved very slightly aside, so just one of the
    /// triangles there counts, and the sum is the number of crossings.
    pub fn count_crossing(&self, triangle: &Triangle) -> (i32, f64) {
        let seen = triangle.map(|corner| self.view(corner));
        let side = |from: DVec3, to: DVec3| {
            let tests = [edge_side(from, to), from.y - to.y, to.x - from.x];
            tests.into_iter().find(|test| *test != 0.0).map_or(0, |test| test.signum() as i32)
        };
        let count = (side(seen.b, seen.c) + side(seen.c, seen.a) + side(seen.a, seen.b)) / 3;
        let sides = edge_sides(&seen);
        (count, sides.dot(depths(&seen)) / sides.element_sum())
    }
}

#[inline(always)]
fn reordered(vector: DVec3, [x, y, z]: [usize; 3]) -> DVec3 {
    // A fourth component and `& 3` let the optimiser drop the bounds checks.
    let components = vector.extend(0.0).to_array();
    DVec3::new(components[x & 3], components[y & 3], components[z & 3])
}

/// Where a line passes through a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TriangleCrossing {
    /// The distance along the ray.
    pub distance: f64,
    /// How much of each corner is in the point. They add up to 1.
    pub weights: DVec3,
    /// Whether the ray meets the front.
    pub front_face: bool,
}

/// Where a ray's line passes through a triangle, edges included. A line in the triangle's plane misses it.
#[inline(always)]
pub fn ray_triangle(ray: &ShearedRay, triangle: &Triangle, observer: &mut impl Observer) -> Option<TriangleCrossing> {
    // Redraw the corners as they look down the ray.
    let seen = triangle.map(|corner| ray.view(corner));
    note!(observer, "triangle.view", true, a = triangle.a, b = triangle.b, c = triangle.c);

    // The ray is inside if it is on the same side of all three edges.
    let sides = edge_sides(&seen);
    let area_error = ray.error_bound * (seen.a.xy().abs() + seen.b.xy().abs() + seen.c.xy().abs()).element_sum();
    let is_inside = (sides * 1f64.copysign(sides.x)).cmpgt(DVec3::splat(area_error)).all();
    let misses =
        !is_inside && sides.cmpgt(DVec3::splat(area_error)).any() && sides.cmplt(DVec3::splat(-area_error)).any();
    note!(observer, "triangle.edges", !misses, bc = sides.x, ca = sides.y, ab = sides.z);
    if misses {
        return None;
    }
    if !is_inside {
        // The cold call returns through memory. Copying its fields one by one lets the common path return in registers.
        let TriangleCrossing { distance, weights: DVec3 { x, y, z }, front_face } =
            near_the_rim(ray.ray, ray.error_bound, triangle, observer)?;
        return Some(TriangleCrossing { distance, weights: DVec3::new(x, y, z), front_face });
    }

    // Each side is the area of the part across from a corner, and its share of the whole is that corner's weight.
    let crossing = inside(&seen, sides);
    let TriangleCrossing { distance, weights, .. } = crossing;
    note!(observer, "triangle.weights", true, wa = weights.x, wb = weights.y, wc = weights.z, distance);
    Some(crossing)
}

/// Twice the area between the ray and an edge: positive when the edge goes counter-clockwise round the ray.
#[inline]
fn edge_side(from: DVec3, to: DVec3) -> f64 {
    from.x * to.y - from.y * to.x
}

#[inline]
fn edge_sides(seen: &Triangle) -> DVec3 {
    DVec3::new(edge_side(seen.b, seen.c), edge_side(seen.c, seen.a), edge_side(seen.a, seen.b))
}

#[inline]
fn depths(seen: &Triangle) -> DVec3 {
    DVec3::new(seen.a.z, seen.b.z, seen.c.z)
}

#[inline]
fn inside(seen: &Triangle, sides: DVec3) -> TriangleCrossing {
    let area = sides.element_sum();
    let weights = sides / area;
    // Measured from a corner, so that a triangle square to the ray is at exactly its corners' distance.
    let distance = seen.a.z + weights.dot(depths(seen) - seen.a.z);
    TriangleCrossing { distance, weights, front_face: area > 0.0 }
}

/// The rare ray that is within rounding of an edge's line. A hit on a corner or an edge is worked out from that
/// corner or edge alone, so all the triangles that share it give the very same distance.
#[cold]
#[inline(never)]
fn near_the_rim(
    ray: &Ray,
    error_bound: f64,
    triangle: &Triangle,
    observer: &mut impl Observer,
) -> Option<TriangleCrossing> {
    let view = ShearedRay::new(ray, error_bound);
    let seen = &triangle.map(|corner| view.view(corner));
    let corners = seen.corners();
    let sides = edge_sides(seen);
    let flat: [DVec2; 3] = corners.map(|corner| corner.xy());

    // A triangle seen edge-on has no width to hit. Its neighbours' edges cover the place.
    let length = max(max(flat[0].distance(flat[1]), flat[1].distance(flat[2])), flat[2].distance(flat[0]));
    let area = (flat[1] - flat[0]).perp_dot(flat[2] - flat[0]);
    let facing = triangle.area_vector().dot(ray.direction);
    let is_edge_on = facing == 0.0 || (length > POINT_SIZE * error_bound && area.abs() <= 0.5 * error_bound * length);
    note!(observer, "triangle.edge-on", !is_edge_on, area);
    if is_edge_on {
        return None;
    }

    let on_corner = (0..3).find(|&corner| flat[corner].length() <= error_bound).map(|corner| (corner, corner, 0.0));
    let on_edge = |opposite| {
        let (from, to) = triangle.edge_ends(opposite);
        let edge = flat[to] - flat[from];
        let fraction = -flat[from].dot(edge) / edge.length_squared();
        let is_on = (0.0..=1.0).contains(&fraction) && flat[from].perp_dot(edge).abs() <= error_bound * edge.length();
        is_on.then_some((from, to, fraction))
    };
    let crossing = match on_corner.or_else(|| (0..3).find_map(on_edge)) {
        Some((from, to, fraction)) => Some(TriangleCrossing {
            distance: corners[from].z + fraction * (corners[to].z - corners[from].z),
            weights: DVec3::AXES[from] * (1.0 - fraction) + DVec3::AXES[to] * fraction,
            front_face: facing < 0.0,
        }),
        None => (sides.cmpgt(DVec3::ZERO).all() || sides.cmplt(DVec3::ZERO).all()).then(|| inside(seen, sides)),
    };
    note!(observer, "triangle.rim", crossing.is_some(), bc = sides.x, ca = sides.y, ab = sides.z);
    crossing
}
