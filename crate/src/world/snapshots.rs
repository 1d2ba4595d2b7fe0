//! The world as it was at an earlier moment, so that a marble can work out how its bodies have moved since.
//!
//! A snapshot is copy-on-write. It starts empty, and the world saves a body in it just before that body first changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Collider, World};

/// Names a snapshot, in its world and in any clone of that. A snapshot is dropped when none of its handles is left.
#[derive(Clone, Debug)]
pub(crate) struct SnapshotHandle(Arc<()>);

#[derive(Clone, Debug)]
struct Snapshot {
    handle: Weak<()>,
    /// The slots that have changed, in the order of their first changes, each with the body that it had. There is none
    /// if the slot's present body was added since.
    saved: Vec<(usize, Option<Collider>)>,
    /// Where each of those slots is in `saved`.
    places: BTreeMap<usize, usize>,
}

impl Snapshot {
    fn is_held(&self) -> bool {
        self.handle.strong_count() > 0
    }
}

/// From the oldest to the newest. They are behind a lock because a marble only borrows its world.
#[derive(Debug, Default)]
pub(super) struct Snapshots(Mutex<Vec<Snapshot>>);

impl Clone for Snapshots {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl Snapshots {
    fn lock(&self) -> MutexGuard<'_, Vec<Snapshot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// To be called before the body in a slot changes, and with `None` when one is added or removed.
    #[inline]
    pub fn save(&mut self, slot: usize, before: Option<&Collider>) {
        let snapshots = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !crate::IS_FIGURE && !snapshots.is_empty() {
            save_in_each(snapshots, slot, before);
        }
    }
}

#[inline(never)]
fn save_in_each(snapshots: &mut Vec<Snapshot>, slot: usize, before: Option<&Collider>) {
    snapshots.retain(Snapshot::is_held);
    for Snapshot { saved, places, .. } in snapshots {
        let place = *places.entry(slot).or_insert(saved.len());
        if place == saved.len() {
            saved.push((slot, before.cloned()));
        } else if before.is_none() {
            saved[place].1 = None;
        }
    }
}

impl World {
    /// A snapshot of the world as it is now. All who ask between two changes share one.
    pub(crate) fn snapshot(&self) -> SnapshotHandle {
        share_or_add(&mut self.snapshots.lock())
    }

    /// Calls `visit` with each body that may have changed since a snapshot, as it was and as it is. The handle then
    /// names a snapshot of the present.
    pub(crate) fn each_change_since<'a>(
        &'a self,
        handle: &mut SnapshotHandle,
        visit: &mut dyn FnMut(&Collider, &'a Collider),
    ) {
        let mut snapshots = self.snapshots.lock();
        if let Some(snapshot) = snapshots.iter().find(|snapshot| snapshot.handle.as_ptr() == Arc::as_ptr(&handle.0)) {
            if snapshot.saved.is_empty() {
                return;
            }
            for (slot, before) in &snapshot.saved {
                if let (Some(before), Some(now)) = (before, &self.slots[*slot]) {
                    visit(before, now);
                }
            }
        }
        *handle = share_or_add(&mut snapshots);
        snapshots.retain(Snapshot::is_held);
    }
}

fn share_or_add(snapshots: &mut Vec<Snapshot>) -> SnapshotHandle {
    let up_to_date = snapshots.last().filter(|newest| newest.saved.is_empty());
    if let Some(shared) = up_to_date.and_then(|newest| newest.handle.upgrade()) {
        return SnapshotHandle(shared);
    }
    let handle = Arc::new(());
    snapshots.retain(Snapshot::is_held);
    snapshots.push(Snapshot { handle: Arc::downgrade(&handle), saved: Vec::new(), places: BTreeMap::new() });
    SnapshotHandle(handle)
}
