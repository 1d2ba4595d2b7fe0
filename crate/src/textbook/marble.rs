//! A marble that knows the world only as bounded planes.

use glam::{DQuat, DVec2, DVec3};

use super::{BoundedPlane, sphere_bounded_plane};
use crate::games::marble::{ContactTest, WholeShapes};
use crate::geometry::{Convex, Nearest, Primitive};
use crate::math::Ray;
use crate::{Marble, Result, World};

/// [`Marble::step`], but each face is a bounded plane that is tested where the marble lands. Edges and corners are
/// never felt, so it cuts through them. Round bodies and endless planes are tested as usual.
pub fn step_marble(marble: &mut Marble, world: &World, seconds: f64, push: DVec3) -> Result<()> {
    marble.step_with(&BoundedPlanes, world, seconds, push)
}

struct BoundedPlanes;

impl ContactTest for BoundedPlanes {
    fn nearest(&self, part: &Convex, center: DVec3) -> Option<Nearest> {
        let is_over_a_face = match part.primitive {
            Primitive::Triangle { corners, normal } => corners.raw_weights(center, normal).min_element() >= 0.0,
            // Opposite faces have the same bounds, so one test serves for each axis.
            Primitive::Box { frame, half_extents } => (0..3).any(|axis| {
                let local = frame.point_to_local(center);
                let across = (axis + 1) % 3;
                let along = (axis + 2) % 3;
                let half_extents = DVec2::new(half_extents[across], half_extents[along]);
                let face = BoundedPlane { position: DVec3::ZERO, rotation: DQuat::IDENTITY, half_extents };
                sphere_bounded_plane(DVec3::new(local[across], local[axis], local[along]), f64::MAX, &face).is_some()
            }),
            _ => true,
        };
        WholeShapes.nearest(part, center).filter(|_| is_over_a_face)
    }

    fn sweep(&self, part: &Convex, path: &Ray, radius: f64, slop: f64, limit: f64) -> Option<(f64, DVec3)> {
        let has_faces = matches!(part.primitive, Primitive::Triangle { .. } | Primitive::Box { .. });
        if has_faces { None } else { WholeShapes.sweep(part, path, radius, slop, limit) }
    }
}
