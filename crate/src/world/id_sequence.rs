//! Making a world again with the same ids, as a figure does when its bodies move to the whole WebAssembly module.

use super::{BodyId, World};

impl World {
    /// The ids of the bodies, and then those that the next bodies will get.
    pub(crate) fn id_sequence(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.ids().chain(self.free_ids.iter().rev().copied())
    }

    /// An empty world whose bodies get these ids, in this order.
    #[cfg(feature = "wasm-world")]
    pub(crate) fn with_id_sequence(ids: impl DoubleEndedIterator<Item = BodyId>) -> crate::Result<Self> {
        let mut world = Self { free_ids: ids.rev().collect(), ..Self::default() };
        let slot_count = world.free_ids.iter().map(|id| id.slot() + 1).max().unwrap_or(0);
        world.slots.grow_to(slot_count)?;
        world.tree.reserve(slot_count)?;
        Ok(world)
    }
}
