//! The shape that a query asks about, which need not be in the world.

use std::borrow::Cow;

use crate::error::Result;
use crate::world::{Body, BodyId, Collider, World};

/// What a query asks about. A [`BodyId`] or a `&Body` turns into one.
#[derive(Clone, Copy, Debug)]
pub enum Probe<'a> {
    /// A body of the world, which the query then leaves out of its answer.
    Body(BodyId),
    /// A shape in a pose, which is in no world.
    Free(&'a Body),
}

impl From<BodyId> for Probe<'_> {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl<'a> From<&'a Body> for Probe<'a> {
    fn from(body: &'a Body) -> Self {
        Self::Free(body)
    }
}

impl World {
    /// A probe as queries see a body. A free one has an id that names no body.
    pub(crate) fn probe(&self, probe: Probe) -> Result<Cow<'_, Collider>> {
        match probe {
            Probe::Body(id) => self.collider(id).map(Cow::Borrowed),
            Probe::Free(body) => Collider::new(BodyId::from_bits(0), body.clone()).map(Cow::Owned),
        }
    }
}
