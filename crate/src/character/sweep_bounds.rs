//! Finds the parts of a body that a moving convex shape may meet, by searching only the space that it sweeps.

use glam::DVec3;

use crate::bvh::Limit;
use crate::geometry::{Convex, Primitive};
use crate::math::{Aabb, Frame, max, min};
use crate::query::WorldPart;
use crate::world::Collider;

/// A convex shape on a straight move, with a margin all round.
#[derive(Clone, Copy)]
pub(super) struct SweptShape<'s> {
    pub shape: Convex<'s>,
    /// A unit vector, or zero for a shape that stays where it is.
    pub direction: DVec3,
    pub length: f64,
    pub margin: f64,
}

/// The room that a shape takes up along one axis, and how fast that moves.
#[derive(Clone, Copy, Default)]
struct Slab {
    axis: DVec3,
    low: f64,
    high: f64,
    speed: f64,
}

/// A swept shape as it is seen along the axes of a frame and of its own faces.
/// It is the separating axis test, with time.
pub(super) struct SweepBounds {
    slabs: [Slab; 6],
    count: usize,
    length: f64,
}

impl SweptShape<'_> {
    /// The bounds for testing boxes that are given in `frame`.
    pub fn bounds_in(&self, frame: &Frame) -> SweepBounds {
        let mut bounds = SweepBounds { slabs: Default::default(), count: 0, length: self.length };
        let faces = self.shape.primitive.face_normals();
        let frame_axes = [frame.axes.x_axis, frame.axes.y_axis, frame.axes.z_axis];
        for (slab, &axis) in bounds.slabs.iter_mut().zip(frame_axes.iter().chain(faces.iter())) {
            let (low, mut high) = self.shape.primitive.projection(axis);
            if let Primitive::HalfSpace { point, normal } = self.shape.primitive
                && normal == axis
            {
                high = normal.dot(point);
            }
            let origin = axis.dot(frame.origin);
            let padding = self.shape.radius + self.margin;
            *slab = Slab {
                axis: frame.vector_to_local(axis),
                low: low - origin - padding,
                high: high - origin + padding,
                speed: axis.dot(self.direction),
            };
            bounds.count += 1;
        }
        bounds
    }

    /// Calls `visit` with the parts of `collider` that the shape may meet, nearer ones first. It returns the new limit.
    pub fn each_part_of<'a>(&self, collider: &'a Collider, visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit) {
        let Some(surface) = collider.concave() else {
            visit(&collider.as_one_part());
            return;
        };
        let bounds = Self { margin: self.margin + collider.tolerance(0.0), ..*self }.bounds_in(&collider.frame);
        surface.by_bound(&|node| bounds.distance_to(node), self.length, &mut |part| visit(&collider.world_part(part)));
    }
}

impl SweepBounds {
    /// The least distance that the shape must go to touch `target`, or infinity if it cannot.
    pub fn distance_to(&self, target: &Aabb) -> f64 {
        let center = target.center();
        let half_extents = target.half_extents();
        let mut enter = 0.0;
        let mut exit = self.length;
        for slab in &self.slabs[..self.count] {
            let middle = slab.axis.dot(center);
            let reach = slab.axis.abs().dot(half_extents);
            // They overlap on this axis while the shape's move along it is between these two.
            let least = middle - reach - slab.high;
            let most = middle + reach - slab.low;
            if slab.speed != 0.0 {
                enter = max(enter, min(least / slab.speed, most / slab.speed));
                exit = min(exit, max(least / slab.speed, most / slab.speed));
            }
            if enter > exit || slab.speed == 0.0 && (least > 0.0 || most < 0.0) {
                return f64::INFINITY;
            }
        }
        enter
    }
}
