//! One inner step. Between impacts the acceleration is constant, so the path is an exact parabola and energy holds.

use glam::DVec3;

use super::impulses::{Grip, Motion, bounce, settle};
use super::rest::{is_cradled, without_swing};
use super::rotation::rotation_by;
use super::surroundings::{Blocker, Support, Surroundings};
use super::{MarbleContact, MarbleLog, MarbleOptions, MarbleState, MarbleSweep, STEPS_PER_SECOND};
use crate::character::{HalfSpace, nearest_allowed};
use crate::math::{max, min};

/// After this many impacts in one inner step, the rest of its time is given up. The marble is slowed, but never leaks.
const MAX_IMPACTS: usize = 256;

/// A parabola that is cut short has a new chord, which is swept again up to this many times.
const MAX_RESWEEPS: usize = 3;

/// A marble leaves a round body along the tangent and drops back. Short spans keep those hops from costing it speed.
const CURVE_SPAN: f64 = 1.0 / (16.0 * STEPS_PER_SECOND);

/// A supported marble is at rest below this fraction of the speed that an inner step of falling gives.
const AT_REST: f64 = 1e-6;

/// Trampolines that face each other would otherwise reach infinity.
const MAX_SPEED: f64 = 1e9;

pub(super) struct Roll<'a> {
    pub around: Surroundings<'a>,
    pub options: &'a MarbleOptions,
}

/// Motion with a constant acceleration.
struct Arc {
    from: DVec3,
    velocity: DVec3,
    acceleration: DVec3,
}

impl Arc {
    fn at(&self, seconds: f64) -> DVec3 {
        self.from + (self.velocity + self.acceleration * (0.5 * seconds)) * seconds
    }

    /// When the arc reaches the plane at which its chord over `seconds` was stopped.
    fn time_to(&self, blocker: &Blocker, seconds: f64) -> f64 {
        // In fractions of the time, the approach is a parabola: we know its slope at 0, and its value at 1.
        let slope = (blocker.velocity - self.velocity).dot(blocker.normal) * seconds;
        let (bend, gap) = (blocker.approach - slope, blocker.approach * blocker.fraction);
        let root = max(slope * slope + 4.0 * bend * gap, 0.0).sqrt();
        let fraction = if slope > 0.0 { 2.0 * gap / (root + slope) } else { (root - slope) / (2.0 * bend) };
        seconds * min(1.0, fraction)
    }
}

impl Roll<'_> {
    /// Moves `state` on by `seconds`, starting `age` seconds before the end of the frame.
    pub fn advance(&self, state: &mut MarbleState, push: DVec3, mut age: f64, mut seconds: f64, log: &mut MarbleLog) {
        let (radius, pull) = (self.options.radius, self.options.gravity + push);
        let mut motion = Motion { velocity: state.velocity, spin: state.angular_velocity * radius };
        for _ in 0..MAX_IMPACTS {
            let supports = self.get_clear(&mut state.position, &mut motion, pull, age);
            log.contacts.extend(supports.iter().map(|support| MarbleContact {
                body: support.collider.id,
                point: state.position - support.normal * radius,
                normal: support.normal,
                speed: max(0.0, (support.velocity - motion.velocity).dot(support.normal)),
            }));

            // First the impacts, which take no time. Then the forces, over all the time that is left.
            bounce(&mut motion, &mut self.grips(&supports, None), pull / STEPS_PER_SECOND);
            motion.velocity = motion.velocity.clamp_length_max(MAX_SPEED);
            let is_round = |support: &Support| support.collider.convex_or_box().radius > 0.0;
            let is_on_curve = motion.velocity != DVec3::ZERO && supports.iter().any(is_round);
            let span = if is_on_curve && seconds > 1.5 * CURVE_SPAN { CURVE_SPAN } else { seconds };
            let mut end = self.under_forces(motion, &supports, pull, span);
            if let Some(calm) = without_swing(motion, end, span, &supports, pull.length() / STEPS_PER_SECOND) {
                (motion, end) = (calm, self.under_forces(calm, &supports, pull, span));
            }

            let acceleration = (end.velocity - motion.velocity) / span;
            let arc = Arc { from: state.position, velocity: motion.velocity, acceleration };
            let (to, taken) = self.follow(&arc, age, span);
            log.sweeps.push(MarbleSweep { from: arc.from, goal: arc.at(span), to });

            let share = taken / span;
            let spin = motion.spin.lerp(end.spin, share);
            state.position = to;
            state.rotation = (rotation_by((motion.spin + spin) * (0.5 * taken / radius)) * state.rotation).normalize();
            motion = Motion { velocity: motion.velocity.lerp(end.velocity, share), spin };
            (age, seconds) = (age - taken, seconds - taken);
            if seconds <= 0.0 {
                break;
            }
        }
        // Adding 0 turns −0 into 0.
        (state.velocity, state.angular_velocity) = (motion.velocity + 0.0, motion.spin / radius + 0.0);
    }

    /// Moves the marble out of whatever it is in, and returns what it touches then.
    fn get_clear(&self, position: &mut DVec3, motion: &mut Motion, pull: DVec3, age: f64) -> Vec<Support<'_>> {
        let slop = self.around.slop(*position);
        let supports = self.around.supports(*position, age);
        let Some(deepest) = supports.first().filter(|deepest| deepest.depth > 0.1 * slop) else { return supports };

        // Where it is squeezed there is no way out, or only a long one, and it stays.
        let spaces: Vec<_> =
            supports.iter().map(|support| HalfSpace { normal: support.normal, offset: support.depth }).collect();
        let way_out = nearest_allowed(DVec3::ZERO, &spaces, 0.01 * slop);
        let is_short = |way: &DVec3| way.length() <= deepest.depth + self.options.radius;
        let Some(way_out) = way_out.filter(is_short) else { return supports };
        *position += way_out;
        if deepest.depth > 2.0 * slop {
            return self.around.supports(*position, age);
        }

        // It sank in by its own motion, so it pays for being lifted. Otherwise a fine mesh would feed it energy.
        let speed_squared = motion.velocity.length_squared();
        let left = speed_squared + 2.0 * min(pull.dot(way_out), 0.0);
        if left > 0.0 {
            motion.velocity *= (left / speed_squared).sqrt();
        }
        supports
    }

    /// The motion after `seconds` of being pulled, and held by the `supports`.
    fn under_forces(&self, start: Motion, supports: &[Support], pull: DVec3, seconds: f64) -> Motion {
        let mut end = Motion { velocity: start.velocity + pull * seconds, ..start };
        let least = AT_REST * pull.length() * seconds;
        if start.velocity.length() + start.spin.length() < least && is_cradled(end.velocity, supports, least) {
            return Motion { velocity: DVec3::ZERO, spin: DVec3::ZERO };
        }
        settle(&mut end, &mut self.grips(supports, Some(start.velocity)));
        let is_at_rest = end.velocity.length() < least && !supports.is_empty();
        let rested = |speed: DVec3| if is_at_rest && speed.length() < least { DVec3::ZERO } else { speed };
        Motion { velocity: rested(end.velocity), spin: rested(end.spin) }
    }

    /// A marble that sets off away from a surface at `velocity` may come back as fast, for then it ends where it began.
    fn grips(&self, supports: &[Support], velocity: Option<DVec3>) -> Vec<Grip> {
        let grip = |support: &Support| {
            let leaving = velocity.map_or(0.0, |velocity| (velocity - support.velocity).dot(support.normal));
            Grip::new(support, self.options.radius, self.options.rolling_resistance, -max(leaving, 0.0))
        };
        supports.iter().map(grip).collect()
    }

    /// How far the marble gets along an arc within `seconds`, and how long that takes. Only a swept path is ever taken.
    fn follow(&self, arc: &Arc, age: f64, mut seconds: f64) -> (DVec3, f64) {
        let mut stop = arc.from;
        for _ in 0..MAX_RESWEEPS {
            let goal = arc.at(seconds);
            let Some(blocker) = self.around.blocker(arc.from, goal, age, seconds) else { return (goal, seconds) };
            (stop, seconds) = (arc.from + (goal - arc.from) * blocker.fraction, arc.time_to(&blocker, seconds));
            if stop.distance(arc.at(seconds)) <= self.around.slop(stop) {
                break;
            }
        }
        (stop, seconds)
    }
}
