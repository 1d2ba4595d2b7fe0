//! The point, segment, triangle or tetrahedron that GJK moves toward the origin.

use glam::DVec3;

use super::polytope::orientation;
use super::{SupportPoint, point_segment};
use crate::math::tolerance::ROUNDING;
use crate::math::{Triangle, magnitude, max, min};

/// Up to four points of a Minkowski difference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Simplex {
    points: [SupportPoint; 4],
    /// How much of each is in the point that is nearest to the origin.
    weights: [f64; 4],
    len: usize,
}

/// The point of a simplex that is nearest to the origin, and how much of each corner is in it.
#[derive(Clone, Copy)]
struct Closest {
    point: DVec3,
    weights: [f64; 4],
}

impl Simplex {
    /// Adds a point, unless it has that one already.
    pub fn push(&mut self, point: SupportPoint) {
        if self.len < 4 && self.points[..self.len].iter().all(|own| own.difference != point.difference) {
            self.points[self.len] = point;
            self.len += 1;
        }
    }

    /// Finds its nearest point to the origin when it is moved by `shift`,
    /// and drops the corners that have no part in it.
    pub fn reduce(&mut self, shift: DVec3) -> DVec3 {
        let corners = self.points.map(|point| point.difference + shift);
        let Closest { point, weights } = match self.len {
            0 | 1 => Closest { point: corners[0], weights: [1.0, 0.0, 0.0, 0.0] },
            2 => on_edge(&corners, 0, 1),
            3 => on_face(&corners, [0, 1, 2]),
            _ => in_tetrahedron(&corners),
        };
        let count = std::mem::take(&mut self.len);
        for index in (0..count).filter(|index| weights[*index] > 0.0) {
            self.points[self.len] = self.points[index];
            self.weights[self.len] = weights[index];
            self.len += 1;
        }
        point
    }

    /// The nearest point that `reduce` last found, with the point of each shape that it comes from.
    pub fn nearest(&self) -> SupportPoint {
        // Measured from one corner, so that a coordinate which they all share is kept exactly.
        let blend = |of: fn(&SupportPoint) -> DVec3| {
            let base = of(&self.points[0]);
            (1..self.len).fold(base, |sum, index| sum + (of(&self.points[index]) - base) * self.weights[index])
        };
        SupportPoint {
            on_first: blend(|point| point.on_first),
            on_second: blend(|point| point.on_second),
            difference: blend(|point| point.difference),
        }
    }

    pub fn size(&self) -> usize {
        self.len
    }

    /// A corner. Those past the last repeat it.
    pub fn corner(&self, index: usize) -> DVec3 {
        self.points[index.min(self.len.saturating_sub(1))].difference
    }
}

/// The nearest of three points of the hull of `corners`.
fn nearest_of(candidates: [Closest; 3], corners: &[DVec3]) -> Closest {
    // Lengths that are the same but for rounding can still point different ways. The right point is then the one whose
    // direction leaves the most room in front of all the corners, which is a far more sensitive test.
    let rounding = ROUNDING * corners.iter().fold(0.0, |size, corner| max(size, magnitude(*corner)));
    let room = |closest: &Closest| {
        let direction = closest.point.normalize_or_zero();
        corners.iter().fold(f64::INFINITY, |least, corner| min(least, corner.dot(direction)))
    };
    let nearer = |best: Closest, other: Closest| {
        let gain = best.point.length() - other.point.length();
        if gain > rounding || gain >= -rounding && room(&other) > room(&best) { other } else { best }
    };
    nearer(nearer(candidates[0], candidates[1]), candidates[2])
}

fn on_edge(corners: &[DVec3; 4], from: usize, to: usize) -> Closest {
    let (mut point, fraction) = point_segment(DVec3::ZERO, corners[from], corners[to]);
    if fraction > 0.0 && fraction < 1.0 {
        // Close to the origin, rounding along the edge would turn the next search direction. So take that part out.
        let edge = corners[to] - corners[from];
        point -= edge * (point.dot(edge) / edge.length_squared());
    }
    let mut weights = [0.0; 4];
    weights[from] = 1.0 - fraction;
    weights[to] = fraction;
    Closest { point, weights }
}

fn on_face(corners: &[DVec3; 4], [a, b, c]: [usize; 3]) -> Closest {
    let triangle = Triangle { a: corners[a], b: corners[b], c: corners[c] };
    let normal = triangle.best_area_vector().normalize_or_zero();
    let shares = triangle.raw_weights(DVec3::ZERO, normal);
    if !shares.cmpgt(DVec3::ZERO).all() {
        return nearest_of(
            [on_edge(corners, a, b), on_edge(corners, b, c), on_edge(corners, c, a)],
            &triangle.corners(),
        );
    }
    let mut weights = [0.0; 4];
    for (corner, share) in [a, b, c].into_iter().zip(shares.to_array()) {
        weights[corner] = share / shares.element_sum();
    }
    Closest { point: normal * normal.dot(triangle.a), weights }
}

/// Each face of a tetrahedron is across from the corner of the same number, and all are wound alike.
const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

fn in_tetrahedron(corners: &[DVec3; 4]) -> Closest {
    let sides = FACES.map(|[a, b, c]| orientation(corners[a], corners[b], corners[c], DVec3::ZERO));
    let is_inside = sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0);
    // The last corner was found beyond the face across from it, so from outside that face cannot be the nearest.
    let face = nearest_of([0, 1, 2].map(|face| on_face(corners, FACES[face])), corners);
    if !is_inside {
        return face;
    }

    // Each corner's weight is the volume across from it.
    // In a very flat tetrahedron those are noise, and a face is nearer.
    let volumes = FACES.map(|[a, b, c]| {
        Triangle { a: corners[a], b: corners[b], c: corners[c] }.best_area_vector().dot(corners[a]).abs()
    });
    let whole: f64 = volumes.iter().sum();
    let inside = volumes.map(|volume| volume / whole);
    let miss = |weights: [f64; 4]| corners.iter().zip(weights).map(|(corner, w)| corner * w).sum::<DVec3>().length();
    let better = |best: [f64; 4], other: [f64; 4]| if miss(other) < miss(best) { other } else { best };
    let weights = [on_face(corners, FACES[3]).weights, inside].into_iter().fold(face.weights, better);
    Closest { point: DVec3::ZERO, weights }
}
