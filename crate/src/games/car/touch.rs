//! Who is touching whom, and the events that follow when that changes.

use std::collections::BTreeSet;

use glam::DVec2;

use super::entity::Entity;
use super::{Arena, CAR, EntityId};

/// Something that happened in a step. The lower id comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Two entities began to touch.
    Met {
        /// The two entities.
        pair: [EntityId; 2],
        /// Where.
        point: DVec2,
        /// How fast they were closing; 0 if nothing was stopped.
        speed: f64,
    },
    /// Two entities ceased to touch.
    Parted {
        /// The two entities.
        pair: [EntityId; 2],
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    pairs: BTreeSet<[EntityId; 2]>,
    pub events: Vec<Event>,
}

impl Touches {
    /// Notes that two entities touch. That is an event only if they did not before, and one is the car or is watched.
    pub fn note(&mut self, one: &Entity, other: &Entity, point: DVec2, speed: f64) {
        if self.should_report(one, other) {
            let pair = pair_of(one, other);
            self.pairs.insert(pair);
            self.events.push(Event::Met { pair, point, speed });
        }
    }

    fn should_report(&self, one: &Entity, other: &Entity) -> bool {
        let wanted = |entity: &Entity| entity.id == CAR || entity.role.watched;
        one.id != other.id && (wanted(one) || wanted(other)) && !self.pairs.contains(&pair_of(one, other))
    }
}

fn pair_of(one: &Entity, other: &Entity) -> [EntityId; 2] {
    [one.id.min(other.id), one.id.max(other.id)]
}

impl Arena {
    /// Notes everything that this entity overlaps, solid or not.
    pub(super) fn note_overlaps(&mut self, index: usize) {
        let entity = &self.entities[index];
        self.tree.each_near(&entity.shape.bounds(), |slot| {
            let other = &self.entities[self.order[slot]];
            if self.touches.should_report(entity, other)
                && let Some(contact) = entity.shape.contact(&other.shape)
            {
                self.touches.note(entity, other, contact.point, 0.0);
            }
        });
    }

    /// Ends the touches of entities that have moved apart or been removed.
    pub(super) fn end_touches(&mut self) {
        let mut touches = core::mem::take(&mut self.touches);
        touches.pairs.retain(|&pair| {
            let (Some(one), Some(other)) = (self.entity(pair[0]), self.entity(pair[1])) else {
                return false;
            };
            let touching = !(one.moved || other.moved) || one.shape.intersects(&other.shape);
            if !touching {
                touches.events.push(Event::Parted { pair });
            }
            touching
        });
        self.touches = touches;
    }
}
