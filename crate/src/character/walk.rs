//! A character's own move: up, then along, then down.
//!
//! Taking the level part by itself is what keeps a character from creeping down a slope or walking up a cliff.

use glam::DVec3;

use super::ground::{CharacterMover, Footing, Ground, UPRIGHT};
use super::log::MoveLog;
use super::move_step::{MovePhase, MoveStep, MoveStepKind};
use super::obstacle::Obstacle;
use super::plane_solver::{HalfSpace, nearest_allowed};
use super::slide::Toward;
use super::steering::{Along, Down};
use crate::math::{clamp, max};
use crate::query::Contact;

/// A long move is cut into at most this many strides, so that it follows the ground as short ones would.
const MAX_STRIDES: f64 = 1024.0;

/// A stride is half the snap distance, but kept between these fractions of the body's smallest half extent.
const MIN_STRIDE: f64 = 0.125;
const MAX_STRIDE: f64 = 0.5;

/// A move whose square is under this fraction of a stride's square is one stride, whatever the rounding.
const CLEARLY_ONE_STRIDE: f64 = 0.99;

/// Where `up` is not an axis, rounding gives a level move a rise of up to this fraction of its length.
const LEVEL: f64 = 1e-9;

/// The tolerance of the plane solver, when what it solves for is a unit vector.
const UNIT_TOLERANCE: f64 = 1e-9;

/// How many steps one stride may climb.
const MAX_STEPS_A_STRIDE: usize = 4;

/// Where a character is, and what it stands on.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub offset: DVec3,
    pub footing: Option<Footing>,
}

impl CharacterMover<'_> {
    /// Makes the whole move from `offset`, where the character last had `footing`.
    pub fn move_by(
        &self,
        offset: DVec3,
        delta: DVec3,
        footing: Option<Footing>,
        log: &mut MoveLog,
    ) -> (DVec3, Option<Footing>) {
        let max_stride = clamp(0.5 * self.snap_distance, MIN_STRIDE * self.mover.size, MAX_STRIDE * self.mover.size);
        // Most moves are clearly one stride, and need not wait for a root and two divisions to say so.
        let is_short = self.level(delta).length_squared() < CLEARLY_ONE_STRIDE * max_stride * max_stride;
        let (count, stride) = if is_short { (1, delta) } else { self.cut(delta, max_stride) };
        let mut place = Place { offset, footing };
        for _ in 0..count {
            let before = place.offset;
            place = self.stride(place, stride, log);
            if place.offset == before {
                break;
            }
        }
        log.note(|| match place.footing {
            Some(Footing { ground: Ground { body, point, normal }, .. }) => {
                let contact = Contact { body, point, normal, depth: 0.0, triangle: None, own_triangle: None };
                let step = MoveStep::at(MoveStepKind::Grounded, place.offset).against(contact);
                step.measuring(self.slope_of(normal), self.max_slope)
            }
            None => MoveStep::at(MoveStepKind::Airborne, place.offset),
        });
        (place.offset, place.footing)
    }

    /// How many equal strides a move is cut into, and one of them.
    #[inline(never)]
    fn cut(&self, delta: DVec3, max_stride: f64) -> (usize, DVec3) {
        let count = clamp((self.level(delta).length() / max_stride).ceil(), 1.0, MAX_STRIDES);
        (count as usize, delta / count)
    }

    fn stride(&self, from: Place, delta: DVec3, log: &mut MoveLog) -> Place {
        let rise = delta.dot(self.up);
        if rise > LEVEL * delta.length() {
            let risen = Place { offset: self.rise(from.offset, rise, log), footing: None };
            let offset = self.walk(risen, self.level(delta), log).offset;
            // On the way up, the edge of a ledge is not ground. A caller would end the jump there.
            log.phase = MovePhase::Fall;
            let is_underfoot = |footing: &Footing| self.is_underfoot(footing, offset);
            let footing = self.touched_ground(offset, log).filter(is_underfoot).filter(|_| offset != risen.offset);
            return Place { offset, footing };
        }

        let walked = self.walk(from, self.level(delta), log);
        log.phase = MovePhase::Fall;
        self.snap(from.offset, walked, log).unwrap_or_else(|| self.fall(walked.offset, -rise, log))
    }

    /// Whether the ground is itself under the body at `offset`, and is not only an edge that the body leans on.
    fn is_underfoot(&self, footing: &Footing, offset: DVec3) -> bool {
        let Ground { point, normal, .. } = footing.ground;
        let lowest = self.mover.shape.primitive.projection(normal).0 - self.mover.shape.radius + normal.dot(offset);
        lowest >= normal.dot(point)
    }

    fn rise(&self, from: DVec3, height: f64, log: &mut MoveLog) -> DVec3 {
        log.phase = MovePhase::Rise;
        let end = self.mover.slide(from, &mut Toward(from + self.up * height), log);
        if let Some(ceiling) = end.touching.iter().find(|obstacle| obstacle.normal().dot(self.up) < -UPRIGHT) {
            log.note(|| {
                MoveStep::between(MoveStepKind::Ceiling, from, end.offset).against(self.mover.contact(ceiling))
            });
        }
        end.offset
    }

    /// The level part of a stride. From the ground, it climbs the steps that are in its way.
    ///
    /// The footing that it gives is the last that the character had, which may now be behind it.
    fn walk(&self, mut from: Place, delta: DVec3, log: &mut MoveLog) -> Place {
        let target = from.offset + delta;
        for _ in 0..MAX_STEPS_A_STRIDE {
            log.phase = MovePhase::Walk;
            let known_contacts = log.contacts.len();
            let (offset, blockers) = self.along(from.offset, target, log);
            let shortfall = self.level(target - offset).length();
            let walked = Place { offset, ..from };
            if shortfall <= self.mover.negligible_distance() {
                return walked;
            }
            let climb = |(blocker, at): &(Contact, DVec3)| {
                self.climb(Place { offset: *at, ..from }, blocker, target, shortfall, log)
            };
            match blockers.iter().take(MAX_STEPS_A_STRIDE).find_map(climb) {
                Some(stepped) => {
                    // The step did not stop it after all.
                    log.contacts.truncate(known_contacts);
                    from = stepped;
                }
                None => {
                    if let Some((blocker, at)) = blockers.last() {
                        log.note(|| self.why_blocked(Place { offset: *at, ..from }, blocker));
                    }
                    return walked;
                }
            }
        }
        from
    }

    /// Slides on the level toward `target`. Gives the end, and what could not be walked up, with where each was met.
    pub fn along(&self, from: DVec3, target: DVec3, log: &mut MoveLog) -> (DVec3, Vec<(Contact, DVec3)>) {
        let mut along = Along { character: self, target, blockers: Vec::new() };
        (self.mover.slide(from, &mut along, log).offset, along.blockers)
    }

    /// Brings a character that was on the ground at `start` back down to it, if it is near enough.
    fn snap(&self, start: DVec3, walked: Place, log: &mut MoveLog) -> Option<Place> {
        let base = self.foot_at(start) + walked.footing?.above_foot;
        let lift = max(self.up.dot(walked.offset - start), 0.0);
        let reach = self.snap_distance + 2.0 * self.mover.skin;
        let known_contacts = log.contacts.len();
        let landed = self.descend(walked.offset, lift + reach, log);

        // A round foot rolls off an edge little by little, so it is the ground's own drop that counts.
        if landed.footing.is_none_or(|footing| self.foot_at(landed.offset) + footing.above_foot < base - reach) {
            log.contacts.truncate(known_contacts);
            return None;
        }
        let drop = self.up.dot(start - landed.offset);
        if drop > 2.0 * self.mover.skin {
            let step = MoveStep::between(MoveStepKind::Snapped, walked.offset, landed.offset);
            log.note(|| step.measuring(drop, self.snap_distance));
        }
        Some(landed)
    }

    fn fall(&self, from: DVec3, distance: f64, log: &mut MoveLog) -> Place {
        let known_contacts = log.contacts.len();
        let Place { offset, footing } = self.descend(from, distance, log);
        let footing = footing.or_else(|| self.touched_ground(offset, log));
        let is_slope = |contact: &&Contact| contact.normal.dot(self.up) > UPRIGHT;
        if let Some(&slope) = log.contacts[known_contacts..].iter().find(is_slope).filter(|_| footing.is_none()) {
            let step = MoveStep::between(MoveStepKind::TooSteep, from, offset).against(slope);
            log.note(|| step.measuring(self.slope_of(slope.normal), self.max_slope));
        }
        Place { offset, footing }
    }

    /// Goes down by up to `distance`, as far as the first ground.
    pub fn descend(&self, from: DVec3, distance: f64, log: &mut MoveLog) -> Place {
        let mut down = Down { character: self, target: from - self.up * distance, footing: None };
        let end = self.mover.slide(from, &mut down, log);
        Place { offset: end.offset, footing: down.footing.or_else(|| self.wedge_footing(&end.touching)) }
    }

    /// Steep sides that hold a character up between them are ground too, or it could never jump out.
    fn wedge_footing(&self, touching: &[Obstacle]) -> Option<Footing> {
        let [side, _, ..] = touching else { return None };
        let planes: Vec<_> = touching.iter().map(|side| HalfSpace { normal: side.normal(), offset: 0.0 }).collect();
        nearest_allowed(-self.up, &planes, UNIT_TOLERANCE).filter(|way_down| way_down.length() < UPRIGHT)?;
        let Contact { body, point, .. } = self.mover.contact(side);
        Some(Footing { ground: Ground { body, point, normal: self.up }, above_foot: 0.0 })
    }
}
