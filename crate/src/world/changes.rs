//! The slots that changed last, so that a watcher of the world need not look at every body each frame.

use super::{Collider, World};

/// How many changes are remembered. A watcher that has missed more looks at every slot.
const REMEMBERED: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    /// A ring of the latest slots.
    slots: Vec<u32>,
    count: u64,
}

impl Changes {
    #[inline]
    pub fn note(&mut self, slot: usize) {
        match self.slots.get_mut(self.count as usize % REMEMBERED) {
            Some(oldest) => *oldest = slot as u32,
            None => self.slots.push(slot as u32),
        }
        self.count += 1;
    }
}

impl World {
    /// Calls `visit` with every slot that has changed since the count of changes was `seen`, and with what is in it now.
    /// It may repeat slots, or add others. Returns the count to pass next time.
    pub(crate) fn each_change<'a>(&'a self, seen: u64, visit: &mut dyn FnMut(usize, Option<&'a Collider>)) -> u64 {
        let Changes { slots, count } = &self.changes;
        if count.wrapping_sub(seen) > REMEMBERED as u64 {
            self.slots.iter().enumerate().for_each(|(slot, collider)| visit(slot, collider.as_ref()));
        } else {
            let changed = (seen..*count).map(|change| slots[change as usize % REMEMBERED] as usize);
            changed.for_each(|slot| visit(slot, self.slots[slot].as_ref()));
        }
        *count
    }
}
