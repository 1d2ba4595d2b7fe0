//! A ray against four boxes at once.

use glam::{BVec4A, Vec3A, Vec4};

use super::tree_query::finite_limit;
use super::{Boxes, Vectors, bits, loaded, splat};
use super::{F32_ROUNDING, MAX_FINITE, TreeQuery};

/// A ray, against boxes that are padded by a margin. The score is where it enters (Ize 2013).
#[derive(Clone, Copy)]
pub struct RayQuery {
    /// For each axis, where in [`Boxes::planes`] the face is that the ray comes to first, and the other: the bits of
    /// each float are an offset in bytes.
    near_plane: Vec3A,
    far_plane: Vec3A,
    /// The origin, moved by the margin toward each face. That is cheaper than moving the faces.
    near_origin: Vec3A,
    far_origin: Vec3A,
    /// One over the direction. For far faces it is a little more, which makes up for all the rounding.
    near_reciprocal: Vec3A,
    far_reciprocal: Vec3A,
    start: f64,
}

impl RayQuery {
    const LOWER_PLANES: Vec3A = Vec3A::new(f32::from_bits(0), f32::from_bits(16), f32::from_bits(32));
    const UPPER_PLANES: Vec3A = Vec3A::new(f32::from_bits(48), f32::from_bits(64), f32::from_bits(80));

    /// One to fill an empty slot.
    pub(super) const IDLE: Self = Self {
        near_plane: Vec3A::ZERO,
        far_plane: Vec3A::ZERO,
        near_origin: Vec3A::ZERO,
        far_origin: Vec3A::ZERO,
        near_reciprocal: Vec3A::ZERO,
        far_reciprocal: Vec3A::ZERO,
        start: 0.0,
    };

    /// `origin` is the ray's point at the distance `start`, and it moves by `direction` for each unit of distance.
    #[inline(always)]
    pub fn new(origin: Vec3A, direction: Vec3A, margin: Vec3A, start: f64) -> Self {
        // This is the sign of the reciprocal, even for −0, without waiting for the division.
        let one = splat!(Vec3A, 1.0);
        let is_backward = one.copysign(direction).cmplt(Vec3A::ZERO);
        // Kept finite, since 0 × ∞ on a box's face would be NaN.
        let reciprocal = (one / direction).min(splat!(Vec3A, MAX_FINITE)).max(splat!(Vec3A, -MAX_FINITE));
        // The margin is never zero, or a ray that starts on a face would leave it at −0,
        // which `bits` takes to be before 0.
        let rounding = (margin + origin.abs()) * splat!(Vec3A, 0.5 * F32_ROUNDING) + splat!(Vec3A, f32::MIN_POSITIVE);
        let margin = Vec3A::select(is_backward, -(margin + rounding), margin + rounding);
        let lower_planes = loaded(&Self::LOWER_PLANES);
        let upper_planes = loaded(&Self::UPPER_PLANES);
        Self {
            near_plane: Vec3A::select(is_backward, upper_planes, lower_planes),
            far_plane: Vec3A::select(is_backward, lower_planes, upper_planes),
            near_origin: origin + margin,
            far_origin: origin - margin,
            near_reciprocal: reciprocal,
            far_reciprocal: reciprocal * splat!(Vec3A, 1.0 + F32_ROUNDING),
            start,
        }
    }

    /// Where the ray comes to the nearer face of each box on each axis, and to the farther.
    #[inline(always)]
    pub(super) fn slabs(&self, boxes: &Boxes) -> (Vectors, Vectors) {
        // SAFETY: the offsets are only ever zero or those of `LOWER_PLANES` and `UPPER_PLANES`, so each is a plane's.
        let plane = |offset: f32| unsafe { *boxes.planes.as_ptr().byte_add(offset.to_bits() as usize) };
        let faces = |offsets: &Vec3A| Vectors([plane(offsets.x), plane(offsets.y), plane(offsets.z)]);
        let splat = |vector: &Vec3A| Vectors([Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]);
        let near = (faces(&self.near_plane) - splat(&self.near_origin)) * splat(&self.near_reciprocal);
        let far = (faces(&self.far_plane) - splat(&self.far_origin)) * splat(&self.far_reciprocal);
        (near, far)
    }

    /// Which boxes the ray does not enter within `limit`, and where it enters the others.
    #[inline(always)]
    pub(super) fn misses(&self, boxes: &Boxes, limit: f32) -> (BVec4A, Vec4) {
        let (Vectors(near), Vectors(far)) = self.slabs(boxes);
        // Of negative distances any will do: an entry behind the start counts as 0, and an exit there is a miss.
        let enter = bits::max(bits::max(near[0], near[1]), bits::max(near[2], Vec4::ZERO));
        let exit = bits::min(bits::min(far[0], far[1]), bits::min(far[2], Vec4::splat(limit)));
        (bits::less(exit, enter), enter)
    }
}

impl TreeQuery for RayQuery {
    #[inline(always)]
    fn test(&self, boxes: &Boxes, limit: f32) -> (u32, Vec4) {
        let (missed, enter) = self.misses(boxes, limit);
        (missed.bitmask() ^ 0b1111, enter)
    }

    #[inline(always)]
    fn as_ray(&self) -> Option<&RayQuery> {
        Some(self)
    }

    #[inline(always)]
    fn limit(&self, distance: f64) -> f32 {
        finite_limit((distance - self.start) as f32)
    }
}
