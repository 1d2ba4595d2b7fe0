//! What the world keeps of a body.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::{Body, BodyId};
use crate::error::{Result, require};
use crate::geometry::{Convex, Primitive};
use crate::math::tolerance::{MAX_COORDINATE, TOUCH};
use crate::math::{Aabb, Frame, magnitude, max};
use crate::shape::{AnyParts, ScaledShape, Shape, Shear, ShearedParts};

/// How far from 1 the squared length of a quaternion can be just after it is normalised.
const UNIT_ROUNDING: f64 = 4.0 * f64::EPSILON;

/// A body that has been checked, with what queries need of it worked out.
#[derive(Clone, Debug)]
pub(crate) struct Collider {
    pub id: BodyId,
    pub frame: Frame,
    /// Whether the frame's axes differ from the world's.
    pub is_rotated: bool,
    /// The size of the largest coordinate in play, which sets the tolerances.
    pub magnitude: f64,
    shear: Option<Arc<Shear>>,
    pub body: Body,
}

impl Collider {
    pub fn new(id: BodyId, mut body: Body) -> Result<Self> {
        body.check()?;
        body.rotation = unit_rotation(body.rotation)?;
        let is_sheared = !crate::IS_FIGURE && body.shear != DVec3::ZERO;
        let shear = if is_sheared { Some(Arc::new(Shear::new(body.shear, &body.shape, body.scale)?)) } else { None };
        let frame = Frame::new(body.position, body.rotation);
        let mut collider = Self { id, frame, is_rotated: frame.axes != Frame::WORLD.axes, magnitude: 0.0, shear, body };
        collider.measure();
        require(collider.magnitude <= 2.0 * MAX_COORDINATE, "scale", "makes the body larger than 1e18")?;
        Ok(collider)
    }

    pub fn measure(&mut self) {
        self.magnitude =
            max(magnitude(self.frame.origin), self.local_bounds().map_or(0.0, |bounds| bounds.magnitude()));
    }

    /// How near to the boundary a query counts as touching it, when its own largest coordinate or size is this.
    #[inline]
    pub fn tolerance(&self, query_magnitude: f64) -> f64 {
        TOUCH * max(self.magnitude, query_magnitude)
    }

    /// Its shape as queries see it: convex, or made of parts.
    #[inline(always)]
    pub fn scaled(&self) -> ScaledShape<'_> {
        match self.shear() {
            Some(shear) if shear.copy.is_none() => {
                let sheared = ShearedParts { shape: &self.body.shape, scale: &self.body.scale, shear };
                ScaledShape::Parts(AnyParts::Sheared(sheared))
            }
            _ => self.shape().scaled(self.body.scale),
        }
    }

    #[inline(always)]
    pub fn shear(&self) -> Option<&Shear> {
        self.shear.as_deref().filter(|_| !crate::IS_FIGURE)
    }

    /// Its shape before the scale. For a hull or a triangle, any shear is worked in.
    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        self.shear().and_then(|shear| shear.copy.as_ref()).unwrap_or(&self.body.shape)
    }

    /// No point that touches the body is farther from it than this.
    pub fn boundary_thickness(&self) -> f64 {
        self.tolerance(0.0) + self.parts().map_or(0.0, |parts| parts.max_thickness())
    }

    /// Its triangles, unless it is a solid.
    #[inline(always)]
    pub fn parts(&self) -> Option<AnyParts<'_>> {
        match self.scaled() {
            ScaledShape::Convex(_) => None,
            ScaledShape::Parts(parts) => Some(parts),
        }
    }

    /// Its triangles, if contacts must take them one at a time. A solid, a quad and a lone triangle are convex whole.
    #[inline]
    pub fn concave(&self) -> Option<AnyParts<'_>> {
        self.parts().filter(|parts| !parts.is_convex())
    }

    /// Whether it goes on for ever, as a plane does.
    #[inline]
    pub fn is_endless(&self) -> bool {
        matches!(self.scaled(), ScaledShape::Convex(solid) if solid.is_endless())
    }

    /// Whether hits name a triangle.
    #[inline]
    pub fn numbers_its_triangles(&self) -> bool {
        self.parts().is_some_and(|parts| parts.numbers_its_parts())
    }

    /// The box around the body in its frame. A plane has none.
    pub fn local_bounds(&self) -> Option<Aabb> {
        self.scaled().bounds()
    }

    /// A box around the body in the world: the smallest, except for a rotated mesh or height field.
    pub fn bounds(&self) -> Option<Aabb> {
        match self.scaled() {
            ScaledShape::Convex(solid) => solid.bounds_in(&self.frame),
            ScaledShape::Parts(parts) => Some(parts.bounds_in(&self.frame)),
        }
    }

    /// The body as one convex shape in the world. For a concave one, that is only the box around it in its own frame.
    pub fn convex_or_box(&self) -> Convex<'_> {
        self.convex_or_box_in(&self.frame)
    }

    /// The same, with the body put in another frame.
    pub fn convex_or_box_in(&self, frame: &Frame) -> Convex<'_> {
        match self.scaled() {
            ScaledShape::Convex(solid) => solid.in_frame(frame),
            ScaledShape::Parts(parts) => parts.as_convex(frame).unwrap_or_else(|| {
                let bounds = parts.bounds();
                let frame = Frame { origin: frame.point_to_world(bounds.center()), ..*frame };
                Convex::sharp(Primitive::Box { frame, half_extents: bounds.half_extents() })
            }),
        }
    }
}

pub(crate) fn unit_rotation(rotation: DQuat) -> Result<DQuat> {
    require(rotation.is_finite(), "rotation", "must be finite")?;
    // Left alone when it is a unit already, so that updating a body again and again does not turn it.
    if (rotation.length_squared() - 1.0).abs() <= UNIT_ROUNDING {
        return Ok(rotation);
    }
    let largest = max(magnitude(rotation.xyz()), rotation.w.abs());
    require(largest > 0.0, "rotation", "must not be zero")?;
    let rescaled = rotation / largest;
    Ok(rescaled / rescaled.length())
}
