//! The steps that explain a move.

use glam::DVec3;

use crate::query::Contact;

/// The most steps that an explanation of a move lists.
pub const MAX_MOVE_STEPS: usize = 10_000;

/// The part of a move that a step belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovePhase {
    /// Going with the bodies that have moved.
    Carry,
    /// Getting out of what the body is in.
    #[default]
    Free,
    /// All the rest of a [`World::move_and_slide`](crate::World::move_and_slide).
    Slide,
    /// The upward part of a character's move.
    Rise,
    /// The level part.
    Walk,
    /// Up, forward and down, to climb a step.
    Step,
    /// The downward part, and the search for the ground.
    Fall,
}

/// What a step of a move is. Those that say most about how a move ended come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MoveStepKind {
    /// A body that moves has pinned the character, so it stays where it is.
    Squeezed,
    /// The step is `value` high, and `limit` is the step height.
    StepTooHigh,
    /// There is no room above a step that is `value` high.
    NoHeadroom,
    /// The slope is `value`, and `limit` is the steepest that can be stood on, in radians.
    TooSteep,
    /// A wall is in the way.
    Wall,
    /// A ceiling ends the way up.
    Ceiling,
    /// The slide ended `value` short of its target.
    Stopped,
    /// The character went up a step that is `value` high.
    Stepped,
    /// The body was moved by `value`, out of what it was in.
    Freed,
    /// A body that moved pushed the character by `value`.
    Pushed,
    /// The ground carried the character by `value`.
    Carried,
    /// The character was brought down by `value` to stay on the ground. `limit` is the snap distance.
    Snapped,
    /// The character stands on a slope of `value`.
    Grounded,
    /// There is no ground under the character.
    Airborne,
    /// The slide reached its target.
    Arrived,
    /// The shape was swept from `from` toward `goal`, and got to `to`.
    Cast,
    /// The plane of an obstacle now limits the move.
    Plane,
    /// An obstacle has been passed, and its plane is forgotten.
    Release,
}

/// A cast, a plane or a decision. Places are those of the body's position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveStep {
    /// What it is.
    pub kind: MoveStepKind,
    /// The part of the move that it belongs to.
    pub phase: MovePhase,
    /// Where the body was before it.
    pub from: DVec3,
    /// Where the body was headed.
    pub goal: DVec3,
    /// Where the body was after it.
    pub to: DVec3,
    /// The obstacle concerned.
    pub contact: Option<Contact>,
    /// What was measured: see [`MoveStepKind`].
    pub value: f64,
    /// The setting that `value` was compared with.
    pub limit: f64,
}

impl MoveStep {
    /// A step that goes between two offsets.
    pub(super) fn between(kind: MoveStepKind, from: DVec3, to: DVec3) -> Self {
        let phase = MovePhase::default();
        Self { kind, phase, from, goal: to, to, contact: None, value: from.distance(to), limit: 0.0 }
    }

    /// A step that moves nothing.
    pub(super) fn at(kind: MoveStepKind, offset: DVec3) -> Self {
        Self::between(kind, offset, offset)
    }

    pub(super) fn against(self, contact: Contact) -> Self {
        Self { contact: Some(contact), ..self }
    }

    pub(super) fn measuring(self, value: f64, limit: f64) -> Self {
        Self { value, limit, ..self }
    }
}

/// The result that a move would have, and how it comes about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveExplanation<T> {
    /// What the move itself gives.
    pub result: T,
    /// The decision that says most about how it ended.
    pub outcome: MoveStep,
    /// Each cast, plane and decision, in order.
    pub steps: Vec<MoveStep>,
    /// Whether there were more than [`MAX_MOVE_STEPS`].
    pub truncated: bool,
}
