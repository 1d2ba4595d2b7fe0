use glam::DVec3;

use super::tolerance::SLIVER;
use super::{Aabb, magnitude};

/// Three corners. From the front they run counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// The first corner.
    pub a: DVec3,
    /// The second corner.
    pub b: DVec3,
    /// The third corner.
    pub c: DVec3,
}

impl Triangle {
    /// The corners in order.
    #[inline]
    pub fn corners(&self) -> [DVec3; 3] {
        [self.a, self.b, self.c]
    }

    /// The triangle with `change` applied to each corner.
    #[inline(always)]
    pub fn map(&self, change: impl Fn(DVec3) -> DVec3) -> Self {
        Self { a: change(self.a), b: change(self.b), c: change(self.c) }
    }

    /// A vector out of the front, as long as twice the area.
    #[inline(always)]
    pub fn area_vector(&self) -> DVec3 {
        (self.b - self.a).cross(self.c - self.a)
    }

    /// The same from the two shortest edges, which keeps the direction right for a long thin triangle.
    pub(crate) fn best_area_vector(&self) -> DVec3 {
        let edges = [self.b - self.a, self.c - self.b, self.a - self.c];
        let longest = DVec3::from_array(edges.map(DVec3::length_squared)).max_position();
        edges[(longest + 1) % 3].cross(edges[(longest + 2) % 3])
    }

    /// The unit normal of the front, or `None` for a triangle so thin that it is a line or a point.
    #[inline(always)]
    pub fn normal(&self) -> Option<DVec3> {
        self.has_face().then(|| self.area_vector() / self.area_vector().length())
    }

    /// Whether the triangle is more than a line or a point.
    #[inline(always)]
    pub(crate) fn has_face(&self) -> bool {
        let min_area = SLIVER * (self.a.distance_squared(self.b) + self.a.distance_squared(self.c));
        self.area_vector().length_squared() > min_area * min_area
    }

    /// The corners' weights at the foot of `point` on the plane with this `normal`, not yet divided by their sum.
    /// All are zero or more when the foot is inside.
    #[inline(always)]
    pub fn raw_weights(&self, point: DVec3, normal: DVec3) -> DVec3 {
        let side = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(normal);
        DVec3::new(side(self.b, self.c), side(self.c, self.a), side(self.a, self.b))
    }

    /// The corner numbers at the ends of the edge across from corner `opposite`.
    ///
    /// They are ordered by position, so two triangles that share the edge do the same arithmetic on it and tie exactly.
    #[inline(always)]
    pub fn edge_ends(&self, opposite: usize) -> (usize, usize) {
        let (first, second, p, q) = match opposite {
            0 => (1, 2, self.b, self.c),
            1 => (2, 0, self.c, self.a),
            _ => (0, 1, self.a, self.b),
        };
        // Compare by x, then y, then z, with no branch: x counts for more than y and z together.
        let votes = |p: DVec3, q: DVec3| 4 * u8::from(p.x < q.x) + 2 * u8::from(p.y < q.y) + u8::from(p.z < q.z);
        if votes(p, q) >= votes(q, p) { (first, second) } else { (second, first) }
    }

    /// How far rounding the corners to f32 may have moved the triangle along the unit vector `normal`.
    #[inline]
    pub(crate) fn rounding_along(&self, normal: DVec3) -> f64 {
        // Rounding moves a number by at most half of `EPSILON` of itself. The rest is a margin.
        let size = |axis: usize| magnitude(DVec3::new(self.a[axis], self.b[axis], self.c[axis]));
        0.51 * f64::from(f32::EPSILON) * normal.abs().dot(DVec3::new(size(0), size(1), size(2)))
    }

    /// The smallest box around the triangle.
    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.a.min(self.b).min(self.c), max: self.a.max(self.b).max(self.c) }
    }
}
