//! Bodies that move push the marble out of their way, however far they go, so that none ever passes through it.
//!
//! If the marble had gone along with a body, it would be clear of it. So it is put there, and slides back toward where
//! it was. It gets all the way unless the body would have met it.

use glam::DVec3;

use super::deformation::carried_by_surface;
use super::platforms::{Moves, Platform};
use super::surroundings::Surroundings;
use crate::character::{Bodies, MoveLog, Mover};
use crate::math::{clamp, max};
use crate::world::BodyId;

/// A turn is taken in pieces of this many radians, since the marble's way back is straight.
const TURN_STEP: f64 = 0.02;

/// Enough for most of a whole turn. A longer one is taken in larger pieces.
const MAX_TURN_STEPS: f64 = 256.0;

impl Surroundings<'_> {
    /// Where the bodies that have moved suddenly or changed shape over `seconds` leave a marble that stood at `center`.
    pub fn pushed_by_sudden_moves(&self, moves: &Moves, center: DVec3, seconds: f64) -> DVec3 {
        let mut pushed = center;
        for platform in &moves.sudden {
            pushed = self.pushed_by(platform, pushed, seconds, 0.0);
        }
        for (before, collider) in &moves.deformed {
            if let Some(carried) = carried_by_surface(before, collider, pushed, self.radius) {
                pushed = self.slide(Bodies::Only(collider), carried, pushed);
            }
        }
        let platforms = moves.sudden.iter().chain(&moves.steady).map(|platform| platform.collider.id);
        self.stopped_by_the_rest(platforms.chain(moves.deformed.iter().map(|(_, now)| now.id)), center, pushed)
    }

    /// Where the steady platforms leave a marble that stands at `center` from one age to the next.
    pub fn pushed_by_platforms(&self, center: DVec3, age: f64, next_age: f64) -> DVec3 {
        let pushed = self.platforms.iter().fold(center, |at, platform| self.pushed_by(platform, at, age, next_age));
        self.stopped_by_the_rest(self.platforms.iter().map(|platform| platform.collider.id), center, pushed)
    }

    fn pushed_by(&self, platform: &Platform, mut center: DVec3, age: f64, last_age: f64) -> DVec3 {
        let turn = platform.angular_velocity.length() * (age - last_age);
        let count = clamp((turn / TURN_STEP).ceil(), 1.0, MAX_TURN_STEPS);
        let age_at = |piece: f64| max(age - (age - last_age) * piece / count, last_age);
        for piece in (0..count as u32).map(f64::from) {
            let carried = platform.carried(center, age_at(piece));
            let unmoved = platform.carried(center, age_at(piece + 1.0));
            let reached = self.slide(Bodies::Only(platform.collider), carried, unmoved);
            if reached.distance(unmoved) > self.slop(unmoved) {
                center = platform.carried_back(reached, age_at(piece + 1.0));
            }
        }
        center
    }

    /// A push does not take the marble through the bodies that stand still.
    fn stopped_by_the_rest(&self, moving: impl Iterator<Item = BodyId>, from: DVec3, to: DVec3) -> DVec3 {
        if from == to { from } else { self.slide(Bodies::AllBut(&moving.collect::<Vec<_>>()), from, to) }
    }

    fn slide(&self, bodies: Bodies, from: DVec3, to: DVec3) -> DVec3 {
        let mover = Mover::ball(self.world, from, self.radius, 2.0 * self.slop(from), &self.filter).among(bodies);
        let end = mover.slide_toward(DVec3::ZERO, to - from, &mut MoveLog::default());
        if end == to - from { to } else { from + end }
    }
}
