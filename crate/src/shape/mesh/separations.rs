//! The triangles round a convex shape, each with a plane that it lies behind.
//!
//! A shape that makes several short moves can keep those planes. It needs no test of a triangle until it reaches one.

use std::ops::ControlFlow;

use glam::{DMat3, DVec3, Vec4};

use super::ScaledMesh;
use super::cull::{BoundingPlanes, Corners};
use crate::bvh::{BoxQuery, TreeQuery, Vectors, each_leaf_in, rounded};
use crate::math::{Aabb, Frame, magnitude};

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
    /// A bit for each plane that the box comes within `margin` of, on a move by `delta` from an `offset`, and how much
    /// of the move it has made by then, at least. The margin must allow for the rounding of both.
    #[inline(always)]
    pub fn reached(&self, offset: Vectors, delta: Vectors, margin: Vec4) -> (u32, Vec4) {
        let room = (self.gap - margin - self.toward.dot(offset)).max(Vec4::ZERO);
        let approach = self.toward.dot(delta).max(Vec4::splat(f32::MIN_POSITIVE));
        (room.cmple(approach).bitmask(), room / approach)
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
        let is_turned = frame.axes != DMat3::IDENTITY;
        let center = splat(frame.origin);
        let scale = splat(self.scale);
        let size = Vec4::splat((magnitude(frame.origin) + 2.0 * half_extents.element_sum()) as f32);
        let half_extents = splat(half_extents);

        let query = BoxQuery::new(&region.scaled(self.scale.recip()));
        let mut visited = self.mesh.visited();
        let _ = each_leaf_in(&self.mesh.nodes, &query, &mut |index| {
            let leaf = &self.mesh.leaves[index];
            let lanes = query.test(&leaf.boxes(), 0.0).0 & leaf.used();
            if lanes == 0 || visited.is_repeat(index) {
                return ControlFlow::Continue(());
            }

            // Look at each triangle from the point of the box that is nearest to its middle.
            let [a, b, c] = leaf.corners();
            let [mut a, mut b, mut c] = [a * scale - center, b * scale - center, c * scale - center];
            if is_turned {
                [a, b, c] = [a.along(&into_frame), b.along(&into_frame), c.along(&into_frame)];
            }
            let middle = (a + b + c) * Vec4::splat(1.0 / 3.0);
            let on_box = middle.zip(half_extents, |middle, half| middle.min(half).max(-half));
            let BoundingPlanes { toward, gap } = Corners::of([a - on_box, b - on_box, c - on_box], size).tight_planes();
            let gap = gap + toward.dot(on_box) - toward.abs().dot(half_extents);

            let is_used = glam::BVec4A::new(lanes & 1 != 0, lanes & 2 != 0, lanes & 4 != 0, lanes & 8 != 0);
            let gap = Vec4::select(is_used, gap, Vec4::INFINITY);
            visit(&Separations { toward, gap, place: 4 * index as u32 })
        });
    }
}
