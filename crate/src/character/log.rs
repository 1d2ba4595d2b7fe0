//! What a move met, and on request each step that it took.

use glam::DVec3;

use super::{MAX_MOVE_STEPS, MoveExplanation, MovePhase, MoveStep, MoveStepKind};
use crate::math::tolerance::SAME_DIRECTION;
use crate::query::Contact;

/// A contact is compared with this many of the last, so that a floor is not listed again for each of its triangles.
const RECENT_CONTACTS: usize = 8;

#[derive(Default)]
pub(crate) struct MoveLog {
    pub(super) contacts: Vec<Contact>,
    pub(super) phase: MovePhase,
    /// The body's position at offset zero, when steps are wanted.
    origin: Option<DVec3>,
    outcome: Option<MoveStep>,
    steps: Vec<MoveStep>,
    truncated: bool,
}

impl MoveLog {
    /// A log that keeps the steps of a body that starts at `origin`.
    pub(super) fn explaining(origin: DVec3) -> Self {
        Self { origin: Some(origin), ..Self::default() }
    }

    /// Lists a contact, unless it repeats a recent one.
    pub(super) fn touch(&mut self, contact: Contact) {
        let is_same =
            |other: &Contact| other.body == contact.body && other.normal.distance(contact.normal) < SAME_DIRECTION;
        if !self.contacts.iter().rev().take(RECENT_CONTACTS).any(is_same) {
            if self.contacts.capacity() == 0 {
                // A list would start with room for four, and the allocator is much quicker with the smaller size.
                self.contacts = Vec::with_capacity(2);
            }
            self.contacts.push(contact);
        }
    }

    /// Keeps a step, if steps are wanted. Otherwise `step` is never called.
    #[inline]
    pub(super) fn note(&mut self, step: impl FnOnce() -> MoveStep) {
        if let Some(origin) = self.origin {
            self.keep(step(), origin);
        }
    }

    fn keep(&mut self, step: MoveStep, origin: DVec3) {
        let [from, goal, to] = [step.from, step.goal, step.to].map(|offset| origin + offset);
        let step = MoveStep { phase: self.phase, from, goal, to, ..step };
        // `Airborne` and `Grounded` rank alike, so that the later of the two is the outcome.
        let weight = |kind| if kind == MoveStepKind::Airborne { MoveStepKind::Grounded } else { kind };
        if self.outcome.is_none_or(|outcome| weight(step.kind) <= weight(outcome.kind)) {
            self.outcome = Some(step);
        }
        if self.steps.len() < MAX_MOVE_STEPS {
            self.steps.push(step);
        } else {
            self.truncated = true;
        }
    }

    pub(super) fn explain<T>(self, result: T) -> MoveExplanation<T> {
        let outcome = self.outcome.unwrap_or(MoveStep::at(MoveStepKind::Arrived, self.origin.unwrap_or_default()));
        MoveExplanation { result, outcome, steps: self.steps, truncated: self.truncated }
    }
}
