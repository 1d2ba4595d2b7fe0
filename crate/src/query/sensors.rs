//! What has entered and left each sensor.

use std::collections::BTreeSet;

use crate::world::{BodyId, Filter, World};

/// What has changed since the last call of [`World::sensor_events`]. Each pair is a sensor and then a body, and each
/// list is in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEvents {
    /// The pairs that touch now, and did not then.
    pub entered: Vec<[BodyId; 2]>,
    /// The pairs that touched then, and do not now. Either may have been removed.
    pub left: Vec<[BodyId; 2]>,
}

impl World {
    /// The bodies that have begun or ceased to touch a sensor since the last call. The first call reports all that
    /// touch one. Sensors do not sense each other.
    ///
    /// Only the bodies that have changed are looked at, and only where they are now.
    pub fn sensor_events(&mut self) -> SensorEvents {
        let mut tracker = self.take_sensor_tracker();
        let changed = std::mem::take(&mut tracker.changed);
        let before: BTreeSet<_> = changed.iter().flat_map(|&id| tracker.pairs_of(id)).collect();

        let mut now = BTreeSet::new();
        let everything = Filter { sensors: true, ..Filter::default() };
        for collider in changed.iter().filter_map(|&id| self.collider(id).ok()).filter(|own| everything.admits(own)) {
            self.each_body_around(collider, &everything, &mut |other| {
                let [sensor, body] = if collider.body.sensor { [collider, other] } else { [other, collider] };
                let pair = [sensor.id, body.id];
                if sensor.body.sensor && !body.body.sensor && !now.contains(&pair) && sensor.touches(body) {
                    now.insert(pair);
                }
            });
        }

        let left: Vec<_> = before.difference(&now).copied().collect();
        let entered: Vec<_> = now.difference(&before).copied().collect();
        left.iter().for_each(|&pair| tracker.remove_pair(pair));
        entered.iter().for_each(|&pair| tracker.insert_pair(pair));
        self.sensor_tracker = Some(tracker);
        SensorEvents { entered, left }
    }
}
