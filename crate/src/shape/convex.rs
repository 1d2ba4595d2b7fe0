//! The shapes that have an inside, in their own frames.

use glam::DVec3;

use crate::geometry::{Nearest, Primitive, Sweep, point_box, ray_box, ray_capsule, ray_plane, ray_sphere, sweep_box};
use crate::math::clamp;
use crate::trace::Observer;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solid {
    Sphere { radius: f64 },
    Box { half_extents: DVec3 },
    Capsule { radius: f64, top: DVec3 },
    Plane { normal: DVec3 },
}

impl Solid {
    /// Where a sweep's line first touches the solid, behind its start too. With radius 0 it is a ray's.
    #[inline]
    pub fn entry(&self, sweep: &Sweep, observer: &mut impl Observer) -> Option<f64> {
        let Sweep { ray, radius: padding, .. } = sweep;
        match *self {
            Self::Sphere { radius } => Some(ray_sphere(ray, DVec3::ZERO, radius + padding, observer)?.enter),
            Self::Box { half_extents } if *padding > 0.0 => sweep_box(sweep, half_extents, observer),
            Self::Box { half_extents } => Some(ray_box(ray, half_extents, observer)?.span.enter),
            Self::Capsule { radius, top } => ray_capsule(ray, -top, top, radius + padding, observer),
            Self::Plane { normal } => Some(ray_plane(ray, normal, *padding, observer)?.enter),
        }
    }

    /// The point of the boundary that is nearest to `point`.
    pub fn nearest(&self, point: DVec3) -> Nearest {
        match *self {
            Self::Sphere { radius } => Nearest::between(DVec3::ZERO, point, DVec3::Y).padded(radius),
            Self::Box { half_extents } => point_box(point, half_extents),
            Self::Capsule { radius, top } => {
                let on_axis = DVec3::new(0.0, clamp(point.y, -top.y.abs(), top.y.abs()), 0.0);
                Nearest::between(on_axis, point, DVec3::X).padded(radius)
            }
            Self::Plane { normal } => Primitive::HalfSpace { point: DVec3::ZERO, normal }.nearest(point),
        }
    }

    /// The normal at a point on the boundary. An edge of a box has several, and this is the one that agrees most with
    /// `toward`.
    pub fn normal_at(&self, point: DVec3, toward: DVec3, tolerance: f64) -> DVec3 {
        let Self::Box { half_extents } = *self else { return self.nearest(point).normal };
        let faces = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let near = faces.filter(|normal| point.dot(*normal) >= half_extents.dot(normal.abs()) - tolerance);
        let best = near.reduce(|best, normal| if normal.dot(toward) > best.dot(toward) { normal } else { best });
        best.unwrap_or_else(|| self.nearest(point).normal)
    }

    pub fn half_extents(&self) -> Option<DVec3> {
        match *self {
            Self::Sphere { radius } => Some(DVec3::splat(radius)),
            Self::Box { half_extents } => Some(half_extents),
            Self::Capsule { radius, top } => Some(top.abs() + radius),
            Self::Plane { .. } => None,
        }
    }
}
