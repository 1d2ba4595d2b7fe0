//! What the surfaces that a marble touches do to its motion. Its mass is 1, so an impulse is a change of velocity.

use glam::DVec3;

use super::support::Support;
use crate::character::{HalfSpace, nearest_allowed};
use crate::math::max;

/// A solid ball's moment of inertia is 2/5 m r², so an impulse at its surface spins that 5/2 times as fast as it moves it.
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
pub(super) struct Grip {
    normal: DVec3,
    surface: Motion,
    friction: f64,
    rolling_resistance: f64,
    restitution: f64,
    /// The marble must leave the surface at least this fast. It is negative if there is room to come nearer.
    least_speed: f64,
    least_push: f64,
    push: f64,
    drag: DVec3,
    brake: DVec3,
}

impl Grip {
    pub fn new(support: &Support, radius: f64, rolling_resistance: f64, least_speed: f64) -> Self {
        Self {
            normal: support.normal,
            surface: Motion { velocity: support.velocity, spin: support.angular_velocity * radius },
            friction: support.collider.body.friction,
            rolling_resistance,
            restitution: support.collider.body.restitution,
            least_speed,
            least_push: 0.0,
            push: 0.0,
            drag: DVec3::ZERO,
            brake: DVec3::ZERO,
        }
    }

    /// Corrects this surface's impulses, given those of the others. Returns the square of the change.
    fn correct(&mut self, motion: &mut Motion) -> f64 {
        // The surface pushes just enough to keep the marble out. It never pulls.
        let leaving = (motion.velocity - self.surface.velocity).dot(self.normal);
        let push = max(self.push + self.least_speed - leaving, self.least_push) - self.push;
        motion.velocity += self.normal * push;

        // Friction stops the point of contact from slipping, as far as Coulomb's law lets it.
        let slip = (motion.velocity - self.surface.velocity - motion.spin.cross(self.normal))
            .reject_from_normalized(self.normal);
        let wanted = self.drag - slip / (1.0 + SPIN_PER_IMPULSE);
        let drag = wanted.clamp_length_max(self.friction * (self.push + push)) - self.drag;
        motion.velocity += drag;
        motion.spin += drag.cross(self.normal) * SPIN_PER_IMPULSE;

        // Rolling resistance is a torque against the spin, and also in proportion to the push.
        let wanted = self.brake - (motion.spin - self.surface.spin) / SPIN_PER_IMPULSE;
        let brake = wanted.clamp_length_max(self.rolling_resistance * (self.push + push)) - self.brake;
        motion.spin += brake * SPIN_PER_IMPULSE;

        self.push += push;
        self.drag += drag;
        self.brake += brake;
        push * push + drag.length_squared() + brake.length_squared()
    }
}

/// Finds the impulses that satisfy all the surfaces at once, by correcting each in turn (projected Gauss–Seidel).
pub(super) fn solve(motion: &mut Motion, grips: &mut [Grip]) {
    let scale = motion.velocity.length_squared() + motion.spin.length_squared();
    for _ in 0..MAX_ROUNDS {
        let change: f64 = grips.iter_mut().map(|grip| grip.correct(motion)).sum();
        if change <= SETTLED * SETTLED * scale {
            return;
        }
    }
    // However the friction came out, the marble must not go into anything.
    let space = |grip: &Grip| HalfSpace {
        normal: grip.normal,
        offset: grip.least_speed + grip.surface.velocity.dot(grip.normal),
    };
    let spaces: Vec<_> = grips.iter().map(space).collect();
    motion.velocity = nearest_allowed(motion.velocity, &spaces, SETTLED * scale.sqrt()).unwrap_or(motion.velocity);
}

/// An impact, in Poisson's two halves: the surfaces stop the marble, and then each gives its share of that impulse again.
///
/// `fall` is the speed that one inner step adds. An impact of about that speed does not bounce, or the bounces would
/// never end.
pub(super) fn bounce(motion: &mut Motion, grips: &mut [Grip], fall: DVec3) {
    solve(motion, grips);
    for grip in grips.iter_mut().filter(|grip| grip.push > -MIN_BOUNCE * fall.dot(grip.normal)) {
        grip.least_push = grip.push * (1.0 + grip.restitution);
    }
    solve(motion, grips);
}
