//! One convex shape in one convex part of the world.

use glam::DVec3;

use super::Contact;
use crate::geometry::{Convex, Primitive, Separation};
use crate::math::max;
use crate::query::WorldPart;

/// A way out through a surface's back counts as this many times as long as it is.
///
/// Too small, and a body that is set down on a floor falls through it. Too large, and one that brushes a wall from
/// behind is pulled through.
pub(crate) const BACK_COST: f64 = 2.0;

/// A normal is a face's if the square of the sine between the two is no more than this.
const ALONG_FACE_SQUARED: f64 = 1e-18;

/// A part of the world that a shape is in, and the way out of it.
#[derive(Clone, Copy)]
pub(crate) struct Overlap<'a> {
    pub part: WorldPart<'a>,
    pub separation: Separation,
}

impl<'a> Overlap<'a> {
    /// The overlap of `shape` with `part`, unless they are apart or only touch.
    pub fn between(shape: &Convex, part: &WorldPart<'a>, tolerance: f64) -> Option<Self> {
        let separation = part.separation(shape, tolerance);
        let is_in = separation.gap < -tolerance && separation.gap < -part.thickness(separation.normal);
        is_in.then_some(Self { part: *part, separation })
    }

    /// The overlap as the caller sees it.
    pub fn contact(&self, shape: &Convex, tolerance: f64) -> Contact {
        // After the push, the two touch at the point.
        let Separation { normal, gap } = self.separation;
        let pushed = shape.moved(normal * max(-gap, 0.0));
        Contact {
            body: self.part.collider.id,
            point: self.part.point_toward(&pushed, &Separation { normal, gap: max(gap, 0.0) }, tolerance),
            // Adding 0 turns −0 into 0.
            normal: normal + 0.0,
            depth: -gap,
            triangle: self.part.triangle,
            own_triangle: None,
        }
    }
}

impl WorldPart<'_> {
    /// The normal of the part's front, if it is flat and has one.
    pub fn front(&self) -> Option<DVec3> {
        if let Primitive::Triangle { normal, .. } = self.convex.primitive {
            return Some(normal);
        }
        // A quad is one convex part, and its triangles all face one way.
        let whole = self.collider.parts().filter(|parts| parts.is_convex())?;
        let front = whole.front_of(&whole.part_at(0).triangle).try_normalize()?;
        Some(self.collider.frame.vector_to_world(front))
    }

    /// How thick the boundary is along `normal`. The corners of a mesh were rounded to f32 in its own frame.
    fn thickness(&self, normal: DVec3) -> f64 {
        let frame = &self.collider.frame;
        if let Primitive::Triangle { corners, .. } = self.convex.primitive
            && let Some(surface) = self.collider.concave()
        {
            return surface
                .thickness(&corners.map(|corner| frame.point_to_local(corner)), frame.vector_to_local(normal));
        }
        0.0
    }

    /// Whether `normal` is that of a face of this part, on either side.
    pub fn has_face_along(&self, normal: DVec3) -> bool {
        self.convex
            .primitive
            .face_toward(normal)
            .is_some_and(|face| face.cross(normal).length_squared() <= ALONG_FACE_SQUARED)
    }
}

/// The room between two shapes along the unit vector `normal`, which points toward the first.
#[inline]
pub(crate) fn gap_along(first: &Convex, second: &Convex, normal: DVec3) -> f64 {
    first.primitive.projection(normal).0 - second.primitive.projection(normal).1 - first.radius - second.radius
}
