//! Casts of any bounded convex shape. They take the same way through the world as rays, and differ at each body.

mod best_touch;
mod body;

use glam::{DQuat, DVec3};

use super::{Cast, Hit, Options, Want};
use crate::error::{Error, Result};
use crate::geometry::{Convex, Primitive};
use crate::math::{Aabb, Ray};
use crate::shape::Shape;
use crate::trace::Silent;
use crate::world::{Body, BodyId, Collider, World};

pub(crate) use body::ShapeCast;

/// A bounded convex shape that has been checked, to cast any number of times. Its origin follows the ray.
#[derive(Clone, Debug)]
pub struct CastShape {
    pub(crate) collider: Collider,
    /// The box around it in its own frame.
    bounds: Aabb,
    /// Its radius, if it is a sphere.
    sphere_radius: Option<f64>,
}

impl CastShape {
    /// Refuses a plane, a mesh and a height field.
    pub fn new(shape: Shape, rotation: DQuat, scale: DVec3) -> Result<Self> {
        Self::of(Body::new(shape).rotated(rotation).scaled(scale))
    }

    /// The shape of a body, as it is turned and scaled. Its position plays no part.
    pub fn of(body: Body) -> Result<Self> {
        let collider = Collider::new(BodyId::from_bits(0), body.at(DVec3::ZERO))?;
        let (None, Some(bounds)) = (collider.concave(), collider.local_bounds()) else {
            return Err(Error::invalid("shape", "must be convex and bounded: not a plane, a mesh or a height field"));
        };
        let Convex { primitive, radius } = collider.convex_or_box();
        let sphere_radius = matches!(primitive, Primitive::Point(_)).then_some(radius);
        Ok(Self { collider, bounds, sphere_radius })
    }
}

impl PartialEq for CastShape {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<'a> Cast<'a> {
    /// A convex shape that moves along a ray without turning.
    #[inline(always)]
    pub fn of_shape(ray: Ray, shape: &'a CastShape, options: &Options<'a>) -> Result<Self> {
        if let Some(radius) = shape.sphere_radius {
            return Self::new(ray, radius, options);
        }
        Self::check(0.0, options)?;
        // To the tree of bodies, it is the sphere around it.
        let reach = shape.bounds.min.abs().max(shape.bounds.max.abs()).length();
        Ok(Self { shape: Some(shape), ..Self::unchecked(ray, reach, options) })
    }
}

impl World {
    /// The first touch of a convex shape that moves along a ray. The normal points from the body toward the shape.
    pub fn shape_cast(&self, ray: &Ray, shape: &CastShape, options: &Options) -> Result<Option<Hit>> {
        Ok(self.cast_one(&Cast::of_shape(*ray, shape, options)?, Want::Nearest, &mut Silent))
    }

    /// The first touch of a moving convex shape on each body, nearest first.
    pub fn shape_cast_all(&self, ray: &Ray, shape: &CastShape, options: &Options) -> Result<Vec<Hit>> {
        Ok(self.cast(&Cast::of_shape(*ray, shape, options)?, Want::All, &mut Silent))
    }
}
