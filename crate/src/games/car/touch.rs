//! Who is touching whom, and the events that follow when that changes.

use std::collections::BTreeSet;

use glam::DVec2;

use super::body::Body;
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
    /// Notes that two bodies touch. That is an event only if they did not before, and one is the car or is watched.
    pub fn note(&mut self, one: &Body, other: &Body, point: DVec2, speed: f64) {
        if self.would_be_news(one, other) {
            let pair = pair_of(one, other);
            self.pairs.insert(pair);
            self.events.push(Event::Met { pair, point, speed });
        }
    }

    fn would_be_news(&self, one: &Body, other: &Body) -> bool {
        let wanted = |body: &Body| body.id == CAR || body.role.watched;
        one.id != other.id && (wanted(one) || wanted(other)) && !self.pairs.contains(&pair_of(one, other))
    }
}

fn pair_of(one: &Body, other: &Body) -> [EntityId; 2] {
    [one.id.min(other.id), one.id.max(other.id)]
}

impl Arena {
    /// Notes everything that this body overlaps, solid or not.
    pub(super) fn note_overlaps(&mut self, index: usize) {
        let body = &self.bodies[index];
        self.tree.each_near(&body.shape.bounds(), |slot| {
            let other = &self.bodies[self.order[slot]];
            if self.touches.would_be_news(body, other)
                && let Some(contact) = body.shape.contact(&other.shape)
            {
                self.touches.note(body, other, contact.point, 0.0);
            }
        });
    }

    /// Ends the touches of bodies that have moved apart or been removed.
    pub(super) fn note_partings(&mut self) {
        let mut touches = core::mem::take(&mut self.touches);
        touches.pairs.retain(|&pair| {
            let (Some(one), Some(other)) = (self.body(pair[0]), self.body(pair[1])) else {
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
