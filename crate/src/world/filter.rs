//! Which bodies a query sees.

use super::{BodyId, Collider};

/// Which bodies a query sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter<'a> {
    /// Only bodies with one of these bits in their layers.
    pub mask: u32,
    /// Bodies to leave out. Removed ones are ignored.
    pub exclude: &'a [BodyId],
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self { mask: u32::MAX, exclude: &[] }
    }
}

impl Filter<'_> {
    #[inline]
    pub(crate) fn admits(&self, collider: &Collider) -> bool {
        collider.body.layers & self.mask != 0 && !self.exclude.contains(&collider.id)
    }
}
