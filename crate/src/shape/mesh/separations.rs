//! The triangles round a convex shape, each with a plane that it lies behind.
//!
//! A shape that makes several short moves can keep those planes. It needs no test of a triangle until it reaches one.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3, Vec4};

use super::ScaledMesh;
use super::cull::{BoundingPlanes, Corners};
use crate::bvh::{BoxProbe, CONTINUE, F32_ROUNDING, Probe, Tree, Vectors, rounded, traverse};
use crate::math::{Aabb, Frame, magnitude};
use crate::shape::tree_query::go_on_if;
use crate::trace::Silent;

/// The planes between a box and four triangles.
#[derive(Clone, Copy)]
pub(crate) struct Separations {
    /// Unit vectors from the box toward the triangles, in the box's frame.
    toward: Vectors,
    /// No more than the room between the box and each plane. It is infinite where there is no triangle.
    gap: Vec4,
    /// The place of the first triangle. The others follow.
    pub place: u32,
}

impl Separations {
    /// For each triangle, the box must go at least this far to come within `margin` of it, from an `offset` and along a
    /// unit vector. The margin must allow for the rounding of the offset.
    #[inline(always)]
    pub fn soonest(&self, offset: Vectors, direction: Vectors, margin: Vec4) -> Vec4 {
        let room = self.gap - self.toward.dot(offset) - margin;
        room / (self.toward.dot(direction).max(Vec4::ZERO) + F32_ROUNDING)
    }
}

impl ScaledMesh<'_> {
    /// Calls `visit` with the parts that may overlap `region`, and the planes between them and the box of these
    /// `half_extents` round the origin of `frame`.
    #[inline(never)]
    pub(crate) fn separations_in(
        &self,
        region: &Aabb,
        frame: &Frame,
        half_extents: DVec3,
        visit: &mut dyn FnMut(&Separations) -> ControlFlow<()>,
    ) {
        let splat = |vector: DVec3| Vectors::splat(rounded(vector));
        let columns = |axes: DMat3| [splat(axes.x_axis), splat(axes.y_axis), splat(axes.z_axis)];
        let into_frame = columns(frame.axes);
        let center = splat(frame.origin);
        let scale = splat(self.scale);
        let size = Vec4::splat((magnitude(frame.origin) + 2.0 * half_extents.element_sum()) as f32);
        let half_extents = splat(half_extents);

        let probe = BoxProbe::new(&region.scaled(self.scale.recip()));
        let mut visited = self.mesh.visited();
        // The last move has most likely left these nodes in the cache.
        traverse(Tree::without_fetching(&self.mesh.nodes), &probe, CONTINUE, &mut Silent, |_, index| {
            let leaf = &self.mesh.leaves[index];
            let lanes = probe.test(&leaf.boxes(), 0.0).0 & leaf.used();
            if lanes == 0 || visited.is_repeat(index) {
                return CONTINUE;
            }

            // Look at each triangle from the point of the box that is nearest to its middle.
            let seen = |corner: Vectors| (corner * scale - center).along(&into_frame);
            let [a, b, c] = leaf.corners();
            let [a, b, c] = [seen(a), seen(b), seen(c)];
            let middle = (a + b + c) * Vec4::splat(1.0 / 3.0);
            let on_box = middle.zip(half_extents, |middle, half| middle.min(half).max(-half));
            let BoundingPlanes { toward, gap } = Corners::of([a - on_box, b - on_box, c - on_box], size).tight_planes();
            let gap = gap + toward.dot(on_box) - toward.abs().dot(half_extents);

            let is_used = glam::BVec4A::new(lanes & 1 != 0, lanes & 2 != 0, lanes & 4 != 0, lanes & 8 != 0);
            let gap = Vec4::select(is_used, gap, Vec4::INFINITY);
            go_on_if(visit(&Separations { toward, gap, place: 4 * index as u32 }))
        });
    }
}
