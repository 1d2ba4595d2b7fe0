//! What the surfaces that a marble touches do to its motion. Its mass is 1, so an impulse is a change of velocity.

use glam::DVec3;

use super::contact::SurfaceContact;
use crate::character::{HalfSpace, nearest_allowed};
use crate::math::max;

/// A solid ball's moment of inertia is 2/5 m r², so an impulse at its surface spins that 5/2 times as fast as it moves
/// it.
const SPIN_PER_IMPULSE: f64 = 2.5;

/// Impulses have settled when a round changes them by less than this fraction of the speeds in play.
const SETTLED: f64 = 1e-10;

/// Only a wedge of a few degrees needs this many rounds.
const MAX_ROUNDS: usize = 200;

/// An impact bounces only if it takes more than this many inner steps of falling to give it.
const MIN_BOUNCE: f64 = 1.5;

/// How a marble moves. `spin` is its angular velocity times its radius, which makes it a speed too.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub velocity: DVec3,
    pub spin: DVec3,
}

/// One surface, and the impulses that it has given so far.
pub(super) struct ContactConstraint {
    normal: DVec3,
    surface: Motion,
    friction: f64,
    rolling_resistance: f64,
    restitution: f64,
    /// The marble must leave the surface at least this fast. It is negative if there is room to come nearer.
    min_speed: f64,
    min_normal_impulse: f64,
    normal_impulse: f64,
    friction_impulse: DVec3,
    rolling_impulse: DVec3,
}

impl ContactConstraint {
    pub fn new(contact: &SurfaceContact, radius: f64, rolling_resistance: f64, min_speed: f64) -> Self {
        Self {
            normal: contact.normal,
            surface: Motion { velocity: contact.velocity, spin: contact.angular_velocity * radius },
            friction: contact.collider.body.friction,
            rolling_resistance,
            restitution: contact.collider.body.restitution,
            min_speed,
            min_normal_impulse: 0.0,
            normal_impulse: 0.0,
            friction_impulse: DVec3::ZERO,
            rolling_impulse: DVec3::ZERO,
        }
    }

    /// Corrects this surface's impulses, given those of the others. Returns the square of the change.
    fn correct(&mut self, motion: &mut Motion) -> f64 {
        // The surface pushes just enough to keep the marble out. It never pulls.
        let leaving = (motion.velocity - self.surface.velocity).dot(self.normal);
        let normal_impulse = max(self.normal_impulse + self.min_speed - leaving, self.min_normal_impulse);
        let normal_change = normal_impulse - self.normal_impulse;
        motion.velocity += self.normal * normal_change;
        self.normal_impulse += normal_change;

        // Friction stops the point of contact from slipping, as far as Coulomb's law lets it.
        let slip = (motion.velocity - self.surface.velocity - motion.spin.cross(self.normal))
            .reject_from_normalized(self.normal);
        let wanted = self.friction_impulse - slip / (1.0 + SPIN_PER_IMPULSE);
        let friction_change = wanted.clamp_length_max(self.friction * self.normal_impulse) - self.friction_impulse;
        motion.velocity += friction_change;
        motion.spin += friction_change.cross(self.normal) * SPIN_PER_IMPULSE;
        self.friction_impulse += friction_change;

        // Rolling resistance is a torque against the spin, and also in proportion to the normal impulse.
        let wanted = self.rolling_impulse - (motion.spin - self.surface.spin) / SPIN_PER_IMPULSE;
        let rolling_change =
            wanted.clamp_length_max(self.rolling_resistance * self.normal_impulse) - self.rolling_impulse;
        motion.spin += rolling_change * SPIN_PER_IMPULSE;
        self.rolling_impulse += rolling_change;

        normal_change * normal_change + friction_change.length_squared() + rolling_change.length_squared()
    }
}

/// Finds the impulses that satisfy all the surfaces at once, by correcting each in turn (projected Gauss–Seidel).
pub(super) fn solve(motion: &mut Motion, constraints: &mut [ContactConstraint]) {
    let scale = motion.velocity.length_squared() + motion.spin.length_squared();
    for _ in 0..MAX_ROUNDS {
        let change: f64 = constraints.iter_mut().map(|constraint| constraint.correct(motion)).sum();
        if change <= SETTLED * SETTLED * scale {
            return;
        }
    }
    // However the friction came out, the marble must not go into anything.
    let space = |constraint: &ContactConstraint| HalfSpace {
        normal: constraint.normal,
        offset: constraint.min_speed + constraint.surface.velocity.dot(constraint.normal),
    };
    let spaces: Vec<_> = constraints.iter().map(space).collect();
    motion.velocity = nearest_allowed(motion.velocity, &spaces, SETTLED * scale.sqrt()).unwrap_or(motion.velocity);
}

/// An impact, in Poisson's two halves: the surfaces stop the marble,
/// and then each gives its share of that impulse again.
///
/// `fall` is the speed that one inner step adds. An impact of about that speed does not bounce,
/// or the bounces would never end.
pub(super) fn bounce(motion: &mut Motion, constraints: &mut [ContactConstraint], fall: DVec3) {
    solve(motion, constraints);
    for constraint in constraints
        .iter_mut()
        .filter(|constraint| constraint.normal_impulse > -MIN_BOUNCE * fall.dot(constraint.normal))
    {
        constraint.min_normal_impulse = constraint.normal_impulse * (1.0 + constraint.restitution);
    }
    solve(motion, constraints);
}
