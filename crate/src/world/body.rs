//! Bodies: what the caller describes.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use crate::error::{Result, require};
use crate::math::check;
use crate::math::tolerance::{MAX_COORDINATE, MAX_SHEAR};
use crate::shape::Shape;

/// A shape, where it is, and what it is made of. Start from [`Body::new`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// What it is.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: DVec3,
    /// Of any length but zero.
    pub rotation: DQuat,
    /// May be negative. Spheres and capsules refuse an uneven one, and cylinders and cones one that differs on x and z.
    pub scale: DVec3,
    /// How far x moves for each unit of y, x for each unit of z, and y for each unit of z, after the scale and before
    /// the rotation. Only meshes, hulls, triangles and height fields take any.
    pub shear: DVec3,
    /// The bits that a query's mask is compared with.
    pub layers: u32,
    /// How much of a marble's speed into this body comes back.
    pub restitution: f64,
    /// The coefficient of friction against a marble.
    pub friction: f64,
    /// Whether queries and moves pass through it, unless their filter asks for sensors.
    pub sensor: bool,
    /// A name of the caller's. It need not be unique.
    pub name: Option<Arc<str>>,
    /// A number of the caller's, such as an entity's id.
    pub user_data: u64,
}

impl Body {
    /// A body at the origin, on layer 0, with restitution 0 and friction 0.5.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            position: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            scale: DVec3::ONE,
            shear: DVec3::ZERO,
            layers: 1,
            restitution: 0.0,
            friction: 0.5,
            sensor: false,
            name: None,
            user_data: 0,
        }
    }

    /// The body at `position`.
    #[must_use]
    pub fn at(self, position: DVec3) -> Self {
        Self { position, ..self }
    }

    /// The body with this rotation.
    #[must_use]
    pub fn rotated(self, rotation: DQuat) -> Self {
        Self { rotation, ..self }
    }

    /// The body with this scale.
    #[must_use]
    pub fn scaled(self, scale: DVec3) -> Self {
        Self { scale, ..self }
    }

    /// The body with this shear.
    #[must_use]
    pub fn sheared(self, shear: DVec3) -> Self {
        Self { shear, ..self }
    }

    /// The body on these layers.
    #[must_use]
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The body with this name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The body as a sensor.
    #[must_use]
    pub fn into_sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::point(self.position, "position")?;
        let size = self.scale.abs();
        let is_usable = check::is_point(size) && size.cmpge(DVec3::splat(1.0 / MAX_COORDINATE)).all();
        require(is_usable, "scale", "must not be zero on any axis: each must be from 1e-18 to 1e18 in size")?;
        require(
            self.shear.abs().cmple(DVec3::splat(MAX_SHEAR)).all(),
            "shear",
            "must be finite, and at most 1e6 in size",
        )?;
        check::not_negative(self.restitution, "restitution")?;
        check::not_negative(self.friction, "friction")?;
        self.shape.check(self.scale)
    }
}

/// Names a body of a world. The id of a removed body never reaches a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(u64);

impl BodyId {
    /// The low bits are the slot, plus one. The rest count the bodies that have had the slot before.
    const SLOT_BITS: u32 = 24;

    pub(super) fn first_in(slot: usize) -> Self {
        Self(slot as u64 + 1)
    }

    /// The next id for the same slot, while that still fits the 53 bits of a JavaScript integer.
    pub(super) fn successor(self) -> Option<Self> {
        Some(self.0 + (1 << Self::SLOT_BITS)).filter(|bits| *bits < 1 << 53).map(Self)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        ((self.0 & ((1 << Self::SLOT_BITS) - 1)) as usize).wrapping_sub(1)
    }

    /// The id as a number, never zero.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave. Any other number names no body.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
