use glam::DVec3;

use super::{check, unit};
use crate::error::Result;

/// A start and a unit direction, so that a step of `t` along it is a distance of `t`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
}

impl Ray {
    /// A ray along `direction`, which may be of any length but zero.
    #[inline(always)]
    pub fn new(origin: DVec3, direction: DVec3) -> Result<Self> {
        Self::check(origin, direction).map(|()| Self::unchecked(origin, direction))
    }

    /// The checks of [`Self::new`]. Hot calls use its two halves, since in WebAssembly a ray that is returned inside a
    /// `Result` is copied through memory.
    #[inline(always)]
    pub(crate) fn check(origin: DVec3, direction: DVec3) -> Result<()> {
        check::point(origin, "origin")?;
        check::not_zero(direction, "direction")
    }

    /// The rest of [`Self::new`], for numbers that have been checked.
    #[inline(always)]
    pub(crate) fn unchecked(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction: unit(direction) }
    }

    /// Where the ray starts.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The unit direction.
    pub fn direction(&self) -> DVec3 {
        self.direction
    }

    /// The point at `distance` from the start.
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The ray from the same start that goes the other way.
    pub fn reversed(&self) -> Self {
        Self { origin: self.origin, direction: -self.direction }
    }
}

/// A stretch of a ray's line, as distances from its start. Those behind the start are negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Where the stretch begins.
    pub enter: f64,
    /// Where it ends.
    pub exit: f64,
}

impl Span {
    /// The whole line.
    pub const ALL: Self = Self { enter: f64::NEG_INFINITY, exit: f64::INFINITY };
}
