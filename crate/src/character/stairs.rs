//! Steps: up, forward and down, undone unless the landing is ground within the step height.

use glam::DVec3;

use super::ground::{CharacterMover, UPRIGHT};
use super::log::MoveLog;
use super::move_step::{MovePhase, MoveStep, MoveStepKind};
use super::walk::Place;
use crate::query::Contact;

impl CharacterMover<'_> {
    /// Where the character lands by stepping onto `blocker`, if that leaves it less than `shortfall` from `target`.
    pub fn climb(
        &self,
        from: Place,
        blocker: &Contact,
        target: DVec3,
        shortfall: f64,
        log: &mut MoveLog,
    ) -> Option<Place> {
        let skin = self.mover.skin;
        let foot = self.foot_at(from.offset);
        let base = foot + from.footing?.above_foot;
        let highest = base + self.step_height;
        let (top, _) = self.tread(blocker, highest)?;

        // Rising no more than the step needs gets under a low ceiling. The full height gets over an uneven top.
        log.phase = MovePhase::Step;
        let known_contacts = log.contacts.len();
        let landed = [top, highest].into_iter().find_map(|height| {
            let rise = height + 2.0 * skin - foot;
            let raised = self.raise(from.offset, rise, blocker, log)?;
            let (ahead, _) = self.along(raised, target, log);
            let drop = self.up.dot(ahead - from.offset) + self.snap_distance + 2.0 * skin;
            let landed = self.descend(ahead, drop, log);
            let is_low_enough = self.foot_at(landed.offset) + landed.footing?.above_foot <= highest + 2.0 * skin;
            let gets_nearer =
                self.level(target - landed.offset).length() < shortfall - self.mover.negligible_distance();
            (is_low_enough && gets_nearer).then_some(landed)
        });
        log.contacts.truncate(known_contacts);

        let landed = landed?;
        let step = MoveStep::between(MoveStepKind::Stepped, from.offset, landed.offset).against(*blocker);
        log.note(|| step.measuring(top - self.floor_under(from, top), self.step_height));
        Some(landed)
    }

    /// The offset that is `rise` higher, if there is room there and from there to over the edge of the step.
    fn raise(&self, from: DVec3, rise: f64, step: &Contact, log: &mut MoveLog) -> Option<DVec3> {
        let raised = from + self.up * rise;
        if self.mover.logged_cast(from, raised, log).is_some() {
            return None;
        }
        // A round head would otherwise get part of the way up, and wedge under a lintel.
        let to_edge = self.level(step.point - self.mover.bounds.center() - from);
        let ahead = self.mover.logged_cast(raised, raised + to_edge, log);
        ahead.is_none_or(|obstacle| obstacle.normal().dot(self.up) >= -UPRIGHT).then_some(raised)
    }

    /// The height that a step up to `top` is measured from: the ground's, unless the character is already on its edge.
    fn floor_under(&self, place: Place, top: f64) -> f64 {
        let foot = self.foot_at(place.offset);
        let ground = foot + place.footing.map_or(0.0, |footing| footing.above_foot);
        if ground < top - self.mover.skin { ground } else { foot }
    }

    /// Why `blocker` stopped the character at `place`.
    pub fn why_blocked(&self, place: Place, blocker: &Contact) -> MoveStep {
        let because = |kind| MoveStep::at(kind, place.offset).against(*blocker);
        let rise = blocker.normal.dot(self.up);
        let tread = self.tread(blocker, self.foot_at(place.offset) + self.height).filter(|_| rise >= -UPRIGHT);
        match tread.map(|(top, _)| top - self.floor_under(place, top)) {
            Some(height) if height > self.step_height => {
                because(MoveStepKind::StepTooHigh).measuring(height, self.step_height)
            }
            Some(height) if place.footing.is_some() => because(MoveStepKind::NoHeadroom).measuring(height, self.height),
            None if rise > UPRIGHT => {
                because(MoveStepKind::TooSteep).measuring(self.slope_of(blocker.normal), self.max_slope)
            }
            _ => because(MoveStepKind::Wall),
        }
    }
}
