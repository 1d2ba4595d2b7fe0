//! Collide and slide: head for a target, and go along whatever is in the way.
//!
//! Each obstacle that the mover touches gives a plane, and the goal is the point nearest to the target that all the
//! planes allow. So a wall turns the move, a crease channels it, and a corner stops it. After each cast the planes are
//! measured again, and those of obstacles that have been passed are forgotten.

use glam::DVec3;

use super::log::MoveLog;
use super::move_step::{MoveStep, MoveStepKind};
use super::mover::Mover;
use super::obstacle::Obstacle;
use super::plane_solver::{HalfSpace, nearest_allowed};
use crate::geometry::true_separation;
use crate::math::tolerance::{FINER, MARGIN, SAME_DIRECTION};
use crate::math::{max, min};
use crate::query::{Contact, gap_along};

/// A slide ends after this many casts in a row that get nowhere.
const MAX_STALLS: usize = 12;

/// A slide ends once it has reached its goal this many times. On a curved obstacle, each goal gives a better one.
const MAX_GOALS: usize = 64;

/// A slide ends after this many casts in all. A curved mesh takes about one for each strip that is crossed.
const MAX_CASTS: usize = 1 << 18;

/// Decides where a slide heads.
pub(super) trait Steering<'a> {
    /// Where to go from `offset`, within `planes`.
    fn goal(&self, offset: DVec3, planes: &[HalfSpace], tolerance: f64) -> Option<DVec3>;

    /// Is called with each obstacle that is run into, and says whether to go on.
    fn meet(&mut self, _contact: &Contact, _obstacle: &Obstacle<'a>) -> bool {
        true
    }
}

/// Heads for the point that is nearest to a target.
pub(super) struct Toward(pub DVec3);

impl Steering<'_> for Toward {
    fn goal(&self, _offset: DVec3, planes: &[HalfSpace], tolerance: f64) -> Option<DVec3> {
        nearest_allowed(self.0, planes, tolerance)
    }
}

/// Where a slide ended, and the obstacles that it touches there. One that its steering stopped at is left out.
pub(super) struct SlideEnd<'a> {
    pub offset: DVec3,
    pub touching: Vec<Obstacle<'a>>,
}

impl<'a> Mover<'a> {
    /// The offset that a slide from `from` toward `target` ends at.
    pub fn slide_toward(&self, from: DVec3, target: DVec3, log: &mut MoveLog) -> DVec3 {
        self.slide(from, &mut Toward(target), log).offset
    }

    pub(super) fn slide(&self, mut offset: DVec3, steering: &mut dyn Steering<'a>, log: &mut MoveLog) -> SlideEnd<'a> {
        let mut touching: Vec<Obstacle> = Vec::new();
        let mut planes = Vec::new();
        let mut stride = self.size;
        let mut stalls = 0;
        let mut goals = 0;
        for _ in 0..MAX_CASTS {
            let tolerance = self.tolerance(offset);
            planes.clear();
            planes.extend(touching.iter().map(|obstacle| self.plane(obstacle)));
            let goal = steering.goal(offset, &planes, FINER * tolerance).unwrap_or(offset);
            let distance = offset.distance(goal);
            if distance <= MARGIN * tolerance || stalls == MAX_STALLS || goals == MAX_GOALS {
                break;
            }

            // A plane goes on for ever and its obstacle does not, so go along planes a stride at a time.
            let mut end = goal;
            if !touching.is_empty() {
                let direction = (goal - offset) / distance;
                let leg = touching.iter().map(|obstacle| self.distance_past(obstacle, direction)).fold(stride, min);
                if leg < distance {
                    end = offset + direction * leg;
                }
            }

            let from = offset;
            let mut hit = None;
            self.cast_and_log(from, end, &mut hit, log);
            offset = hit.as_ref().map_or(end, |hit| hit.offset);
            if hit.is_none() && touching.is_empty() {
                break;
            }
            stalls = if from.distance(offset) > self.negligible_distance() + tolerance { 0 } else { stalls + 1 };
            goals += usize::from(offset == goal);
            let is_unchanged = offset == from || self.measure_again(&mut touching, offset, log);
            stride = if is_unchanged && hit.is_none() { 2.0 * stride } else { self.size };

            if let Some(hit) = &hit {
                let contact = self.contact(hit);
                log.touch(contact);
                log.note(|| MoveStep::at(MoveStepKind::Plane, offset).against(contact));
                if !steering.meet(&contact, hit) {
                    break;
                }
                touching.retain(|other| !self.rules_out(hit, other));
                touching.push(*hit);
            }
        }
        SlideEnd { offset, touching }
    }

    #[inline(always)]
    pub(super) fn logged_cast(&self, from: DVec3, goal: DVec3, log: &mut MoveLog) -> Option<Obstacle<'a>> {
        let mut hit = None;
        self.cast_and_log(from, goal, &mut hit, log);
        hit
    }

    #[inline(always)]
    fn cast_and_log(&self, from: DVec3, goal: DVec3, hit: &mut Option<Obstacle<'a>>, log: &mut MoveLog) {
        self.cast(from, goal, hit);
        log.note(|| {
            let step = MoveStep::between(MoveStepKind::Cast, from, hit.as_ref().map_or(goal, |hit| hit.offset));
            MoveStep { goal, contact: hit.as_ref().map(|hit| self.contact(hit)), ..step }
        });
    }

    /// The offsets that keep the clearance from an obstacle, or at least come no nearer.
    fn plane(&self, obstacle: &Obstacle) -> HalfSpace {
        let spare = obstacle.separation.gap - self.clearance;
        let room = if spare > self.slop_at(&obstacle.part, obstacle.offset) { spare } else { 0.0 };
        HalfSpace { normal: obstacle.normal(), offset: obstacle.normal().dot(obstacle.offset) - room }
    }

    /// How far the mover goes along `direction` until it is wholly past an obstacle.
    fn distance_past(&self, obstacle: &Obstacle, direction: DVec3) -> f64 {
        max(-gap_along(&obstacle.own.moved(obstacle.offset), &obstacle.part.convex, direction), 0.0) + 2.0 * self.skin
    }

    /// Brings the obstacles up to date, and drops those that are left behind. Says whether all are as they were.
    fn measure_again(&self, touching: &mut Vec<Obstacle<'a>>, offset: DVec3, log: &mut MoveLog) -> bool {
        let reach = self.clearance + self.skin;
        let mut is_unchanged = true;
        touching.retain_mut(|obstacle| {
            let shape = obstacle.own.moved(offset);
            let separation = true_separation(&shape, &obstacle.part.convex, reach, self.tolerance(offset));
            let is_touching = separation.gap < reach;
            is_unchanged &= is_touching && separation.normal.distance(obstacle.normal()) < SAME_DIRECTION;
            if !is_touching {
                log.note(|| MoveStep::at(MoveStepKind::Release, offset).against(self.contact(obstacle)));
            }
            obstacle.offset = offset;
            obstacle.separation = separation;
            is_touching
        });
        is_unchanged
    }

    /// Whether the plane of `first` keeps the mover off `second` too,
    /// as a floor does with the edges of its next triangle.
    fn rules_out(&self, first: &Obstacle, second: &Obstacle) -> bool {
        let gap = gap_along(&second.own.moved(second.offset), &second.part.convex, first.normal());
        gap >= min(first.separation.gap, self.clearance) - 0.5 * self.slop_at(&second.part, second.offset)
    }
}
