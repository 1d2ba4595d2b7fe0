//! What a world remembers between two calls of `sensor_events`.

use std::collections::BTreeSet;

use super::{BodyId, World};

#[derive(Clone, Debug)]
pub(crate) struct SensorTracker {
    /// The bodies that were added, changed or removed since the last call.
    pub changed: BTreeSet<BodyId>,
    /// Each pair that touched at the last call, under both of its ids: that id, then the sensor and the body.
    pairs: BTreeSet<(BodyId, [BodyId; 2])>,
}

impl SensorTracker {
    pub fn pairs_of(&self, id: BodyId) -> impl Iterator<Item = [BodyId; 2]> {
        let from_first = self.pairs.range((id, [BodyId::from_bits(0); 2])..);
        from_first.take_while(move |(owner, _)| *owner == id).map(|(_, pair)| *pair)
    }

    pub fn insert_pair(&mut self, pair: [BodyId; 2]) {
        self.pairs.extend(pair.map(|id| (id, pair)));
    }

    pub fn remove_pair(&mut self, pair: [BodyId; 2]) {
        for id in pair {
            self.pairs.remove(&(id, pair));
        }
    }

    /// Notes a change to a body. One that is gone and touched nothing is forgotten, so that `changed` stays no larger
    /// than the world, however long it is until the next call.
    pub(super) fn note(&mut self, id: BodyId, is_removed: bool) {
        if is_removed && self.pairs_of(id).next().is_none() {
            self.changed.remove(&id);
        } else {
            self.changed.insert(id);
        }
    }
}

impl World {
    /// The tracker, or at the first call a new one, to which every sensor is new.
    pub(crate) fn take_sensor_tracker(&mut self) -> SensorTracker {
        self.sensor_tracker.take().unwrap_or_else(|| {
            let sensors = self.bodies().filter(|collider| collider.body.sensor);
            SensorTracker { changed: sensors.map(|collider| collider.id).collect(), pairs: BTreeSet::new() }
        })
    }
}
