//! A ray packet: four rays from one point, such as a camera's, that go through a tree together.
//!
//! Neighbouring rays enter nearly the same boxes. So they share the traversal, and with it the loads, the ordering and
//! the subtraction of the origin. Each still has its own test of each box.

use glam::{BVec4A, Vec3A, Vec4};

use super::ray_stream::StreamQuery;
use super::{Boxes, MAX_FINITE, RayQuery, TreeQuery, Vectors, bits, splat};

/// The rays in a packet. With more, too many of them go through boxes that only a few enter.
pub const PACKET_SIZE: usize = 4;

/// The score of a box is where the first of the rays enters it.
pub struct PacketQuery {
    /// A ray whose direction is 1 or −1 on each axis, as the others' signs are. It finds how far ahead each face is.
    diagonal: RayQuery,
    /// For each ray, the size of one over its direction.
    reciprocals: [Vectors; PACKET_SIZE],
}

impl PacketQuery {
    /// Whether these can be a packet. They must meet the same faces of a box first.
    #[inline(always)]
    pub fn can_hold(directions: [Vec3A; PACKET_SIZE]) -> bool {
        let signs = |ray: usize| directions[ray].is_negative_bitmask();
        (signs(0) == signs(1)) & (signs(0) == signs(2)) & (signs(0) == signs(3))
    }

    /// The arguments are those of [`RayQuery::new`], for rays that start at `origin`.
    #[inline(always)]
    pub fn new(origin: Vec3A, [a, b, c, d]: [Vec3A; PACKET_SIZE], margin: Vec3A) -> Self {
        let one = splat!(Vec3A, 1.0);
        // Kept finite, since 0 × ∞ on a box's face would be NaN.
        let most = splat!(Vec3A, MAX_FINITE);
        let reciprocal = |direction: Vec3A| Vectors::splat((one / direction).abs().min(most));
        Self {
            diagonal: RayQuery::new(origin, one.copysign(a), margin, 0.0),
            reciprocals: [reciprocal(a), reciprocal(b), reciprocal(c), reciprocal(d)],
        }
    }
}

impl StreamQuery for PacketQuery {
    const IDLE: Self = Self { diagonal: RayQuery::IDLE, reciprocals: [Vectors([Vec4::ZERO; 3]); PACKET_SIZE] };

    #[inline(always)]
    fn misses(&self, boxes: &Boxes, limit: f32) -> (BVec4A, Vec4) {
        let (Vectors([x, y, z]), far) = self.diagonal.slabs(boxes);
        // A ray enters at the last of its near faces, so this keeps all four from entering behind their start.
        let near = Vectors([bits::max(x, Vec4::ZERO), y, z]);
        let mut scores = Vec4::INFINITY;
        for &reciprocal in &self.reciprocals {
            let Vectors(near) = near * reciprocal;
            let Vectors(far) = far * reciprocal;
            let enter = bits::max(bits::max(near[0], near[1]), near[2]);
            let exit = bits::min(bits::min(far[0], far[1]), far[2]);
            scores = Vec4::select(bits::less(exit, enter), scores, bits::min(scores, enter));
        }
        (bits::less(Vec4::splat(limit), scores), scores)
    }

    #[inline(always)]
    fn limit_at(&self, distance: f64) -> f32 {
        self.diagonal.limit(distance)
    }
}
