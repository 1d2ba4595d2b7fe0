//! What a sphere's first touch on a surface tells about the parts that are still to test.

use glam::DVec3;

use crate::geometry::{Nearest, point_triangle};
use crate::math::Triangle;

/// A corner is clearly behind a plane if it is seen at more than this angle behind it, in radians.
///
/// Too small, and rounding could put it in front. Too large, and few parts are spared their test.
const CLEARLY_BEHIND: f64 = 1e-6;

/// A bound on how far the point of a touch can be off, in tolerances, which tilts its plane.
const POINT_ERROR: f64 = 1e3;

/// The plane at which a sphere touches an edge or a corner. Until then, the sphere is all in front of it.
///
/// The triangles round that edge or corner do the same arithmetic on it, and tie. One whose other corners are all
/// behind the plane cannot be touched any sooner, so it needs no test unless it would win a tie.
pub(super) struct TouchPlane {
    triangle: Triangle,
    point: DVec3,
    normal: DVec3,
    min_angle: f64,
}

impl TouchPlane {
    /// There is none for a touch that may be on the face, where each triangle has arithmetic of its own.
    #[inline(never)]
    pub fn new(triangle: Triangle, center: DVec3, tolerance: f64) -> Option<Self> {
        let Nearest { point, normal, distance } = point_triangle(center, &triangle).nearest;
        let plane = Self { triangle, point, normal, min_angle: CLEARLY_BEHIND + POINT_ERROR * tolerance / distance };
        plane.has_corner_behind(&triangle).then_some(plane)
    }

    /// Whether the sphere can at best touch `other` at the very same distance.
    #[inline(always)]
    pub fn rules_out(&self, other: &Triangle) -> bool {
        let Triangle { a, b, c } = self.triangle;
        let same = |p: DVec3, q: DVec3| (p.x == q.x) & (p.y == q.y) & (p.z == q.z);
        let mut behind = 0;
        for corner in other.corners() {
            if self.is_behind(corner) {
                behind += 1;
            } else if !(same(corner, a) | same(corner, b) | same(corner, c)) {
                return false;
            }
        }
        behind > 0
    }

    #[inline(always)]
    fn has_corner_behind(&self, triangle: &Triangle) -> bool {
        self.is_behind(triangle.a) | self.is_behind(triangle.b) | self.is_behind(triangle.c)
    }

    #[inline(always)]
    fn is_behind(&self, corner: DVec3) -> bool {
        let offset = self.point - corner;
        offset.dot(self.normal) > self.min_angle * offset.abs().element_sum()
    }
}
