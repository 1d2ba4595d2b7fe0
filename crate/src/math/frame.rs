use glam::{DMat3, DQuat, DVec3};

use super::tolerance::ROUNDING;
use super::{Aabb, Ray, Triangle};

/// A position and a rotation. It keeps lengths, so a distance is the same inside the frame and out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Where the frame's origin is in the world.
    pub origin: DVec3,
    /// The frame's x, y and z axes, as columns.
    pub axes: DMat3,
}

impl Frame {
    /// The world's own frame.
    pub const WORLD: Self = Self { origin: DVec3::ZERO, axes: DMat3::IDENTITY };

    /// The frame at `origin`, turned by a unit quaternion.
    pub fn new(origin: DVec3, rotation: DQuat) -> Self {
        let axes = DMat3::from_quat(rotation);
        // A quarter turn has no exact quaternion. Snap to the axes, so that a wall given one stands exactly upright.
        let square = DMat3::from_cols_array(&axes.to_cols_array().map(|entry| entry.round_ties_even() + 0.0));
        Self { origin, axes: if axes.abs_diff_eq(square, ROUNDING) { square } else { axes } }
    }

    /// A point of the frame, in the world.
    #[inline]
    pub fn point_to_world(&self, point: DVec3) -> DVec3 {
        self.origin + self.axes * point
    }

    /// A direction of the frame, in the world.
    #[inline]
    pub fn vector_to_world(&self, vector: DVec3) -> DVec3 {
        self.axes * vector
    }

    /// A point of the world, in the frame.
    #[inline]
    pub fn point_to_local(&self, point: DVec3) -> DVec3 {
        self.vector_to_local(point - self.origin)
    }

    /// A direction of the world, in the frame.
    #[inline]
    pub fn vector_to_local(&self, vector: DVec3) -> DVec3 {
        DVec3::new(self.axes.x_axis.dot(vector), self.axes.y_axis.dot(vector), self.axes.z_axis.dot(vector))
    }

    /// A ray of the world, in the frame.
    #[inline(always)]
    pub fn ray_to_local(&self, ray: &Ray) -> Ray {
        Ray { origin: self.point_to_local(ray.origin), direction: self.vector_to_local(ray.direction) }
    }

    /// This frame, as it is seen from within another.
    pub(crate) fn within(&self, outer: &Self) -> Self {
        Self { origin: outer.point_to_local(self.origin), axes: outer.axes.transpose() * self.axes }
    }

    /// A triangle of the frame, in the world.
    #[inline(always)]
    pub fn triangle_to_world(&self, triangle: &Triangle) -> Triangle {
        triangle.map(|corner| self.point_to_world(corner))
    }

    /// The world's box around a box of the frame.
    pub fn box_to_world(&self, local: &Aabb) -> Aabb {
        Aabb::around(self.point_to_world(local.center()), self.axes.abs() * local.half_extents())
    }

    /// The frame's box around a box of the world.
    pub fn box_to_local(&self, world: &Aabb) -> Aabb {
        Aabb::around(self.point_to_local(world.center()), self.axes.transpose().abs() * world.half_extents())
    }
}
