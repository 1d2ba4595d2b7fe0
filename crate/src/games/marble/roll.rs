//! One inner step. Between impacts the acceleration is constant, so the path is an exact parabola and energy holds.

use glam::DVec3;

use super::contact::SurfaceContact;
use super::impulses::{ContactConstraint, Motion, bounce, solve};
use super::rest::{is_wedged, without_swing};
use super::rotation::rotation_by;
use super::surroundings::{Blocker, Surroundings};
use super::{MarbleContact, MarbleLog, MarbleOptions, MarbleState, MarbleSweep, SOLVER_PRECISION, STEPS_PER_SECOND};
use crate::character::{HalfSpace, nearest_allowed};
use crate::math::{max, min};

/// After this many impacts in one inner step, the rest of its time is given up. The marble is slowed, but never leaks.
const MAX_IMPACTS: usize = 256;

/// A parabola that is cut short has a new chord, which is swept again up to this many times.
const MAX_RESWEEPS: usize = 3;

/// The shortest time for which a marble is moved round a curve in one piece.
const MIN_SPAN: f64 = 1.0 / (64.0 * STEPS_PER_SECOND);

/// A span is stretched by up to this factor to reach the end of the step, so that no sliver of time is left over.
const MAX_STRETCH: f64 = 1.2;

/// A marble that is no deeper in than this fraction of the slop is left where it is.
const MIN_DEPTH: f64 = 0.1;

/// A marble that needs this many times the pull to get round a curve leaves it along the tangent.
///
/// Too small, and one that is just leaving a ledge is held for a whole step more. Too large, and quick ones take many
/// short spans over edges that they only clip.
const FLIES_OFF: f64 = 2.0;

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
        let bend = blocker.approach - slope;
        let gap = blocker.approach * blocker.fraction;
        let root = max(slope * slope + 4.0 * bend * gap, 0.0).sqrt();
        let fraction = if slope > 0.0 { 2.0 * gap / (root + slope) } else { (root - slope) / (2.0 * bend) };
        seconds * min(1.0, fraction)
    }
}

impl Roll<'_> {
    /// Moves `state` on by `seconds`, starting `age` seconds before the end of the frame.
    pub fn advance(&self, state: &mut MarbleState, push: DVec3, mut age: f64, mut seconds: f64, log: &mut MarbleLog) {
        let radius = self.options.radius;
        let pull = self.options.gravity + push;
        let mut motion = Motion { velocity: state.velocity, spin: state.angular_velocity * radius };
        for _ in 0..MAX_IMPACTS {
            let contacts = self.get_clear(&mut state.position, &mut motion, pull, age);
            log.contacts.extend(contacts.iter().map(|contact| MarbleContact {
                body: contact.collider.id,
                point: state.position - contact.normal * radius,
                normal: contact.normal,
                speed: max(0.0, (contact.velocity - motion.velocity).dot(contact.normal)),
            }));

            // First the impacts, which take no time. Then the forces, over all the time that is left.
            bounce(&mut motion, &mut self.constraints(&contacts, &|_| 0.0), pull / STEPS_PER_SECOND);
            motion.velocity = motion.velocity.clamp_length_max(MAX_SPEED);
            let span = self.span(&contacts, motion.velocity, pull, state.position, seconds);
            let mut end = self.under_forces(motion, &contacts, pull, span);
            if let Some(calm) = without_swing(motion, end, span, &contacts, pull) {
                motion = calm;
                end = self.under_forces(calm, &contacts, pull, span);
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
            age -= taken;
            seconds -= taken;
            if seconds <= 0.0 {
                break;
            }
        }
        if seconds > 0.0 {
            // The marble has given up the rest of its time, but the platforms have not.
            state.position = self.around.pushed_by_platforms(state.position, age, age - seconds);
        }
        // Adding 0 turns −0 into 0.
        state.velocity = motion.velocity + 0.0;
        state.angular_velocity = motion.spin / radius + 0.0;
    }

    /// How much of `seconds` to take in one piece. Round a curve, the chord that is swept must not cut into it.
    fn span(&self, contacts: &[SurfaceContact], velocity: DVec3, pull: DVec3, center: DVec3, seconds: f64) -> f64 {
        let bend = contacts.iter().map(|contact| self.bend_round(contact, velocity, pull)).fold(0.0, max);
        // A chord of this time sags by an eighth of `bend` times its square, which is then half of the slop.
        let span = max((4.0 * self.around.slop(center) / bend).sqrt(), MIN_SPAN);
        if seconds > MAX_STRETCH * span { span } else { seconds }
    }

    /// The acceleration that takes the marble round a contact's curve, or 0 if it is so quick that it just flies off.
    fn bend_round(&self, contact: &SurfaceContact, velocity: DVec3, pull: DVec3) -> f64 {
        let needed = contact.centripetal_acceleration(velocity, self.options.radius);
        if needed > 0.0 && needed < -FLIES_OFF * pull.dot(contact.normal) { needed } else { 0.0 }
    }

    /// Moves the marble out of whatever it is in, and returns what it touches then.
    fn get_clear(&self, position: &mut DVec3, motion: &mut Motion, pull: DVec3, age: f64) -> Vec<SurfaceContact<'_>> {
        let slop = self.around.slop(*position);
        let contacts = self.around.contacts(*position, age);
        let Some(deepest) = contacts.first().filter(|deepest| deepest.depth > MIN_DEPTH * slop) else {
            return contacts;
        };

        // Where it is squeezed there is no way out, or only a long one, and it stays.
        let spaces: Vec<_> =
            contacts.iter().map(|contact| HalfSpace { normal: contact.normal, offset: contact.depth }).collect();
        let way_out = nearest_allowed(DVec3::ZERO, &spaces, SOLVER_PRECISION * slop);
        let is_short = |way: &DVec3| way.length() <= deepest.depth + self.options.radius;
        let Some(way_out) = way_out.filter(is_short) else { return contacts };
        *position += way_out;
        if deepest.depth > 2.0 * slop {
            return self.around.contacts(*position, age);
        }

        // It sank in by its own motion, so the lift is taken out of its speed.
        // Otherwise a fine mesh would feed it energy.
        let speed_squared = motion.velocity.length_squared();
        let left = speed_squared + 2.0 * min(pull.dot(way_out), 0.0);
        if left > 0.0 {
            motion.velocity *= (left / speed_squared).sqrt();
        }
        contacts
    }

    /// The motion after `seconds` of being pulled, and held by the `contacts`.
    fn under_forces(&self, start: Motion, contacts: &[SurfaceContact], pull: DVec3, seconds: f64) -> Motion {
        let mut end = Motion { velocity: start.velocity + pull * seconds, ..start };
        let least = AT_REST * pull.length() * seconds;
        if start.velocity.length() + start.spin.length() < least && is_wedged(end.velocity, contacts, least) {
            return Motion { velocity: DVec3::ZERO, spin: DVec3::ZERO };
        }
        // A marble that sets off away from a surface may come back as fast, for then it ends where it began.
        let min_speed = |contact: &SurfaceContact| {
            let leaving = (start.velocity - contact.velocity).dot(contact.normal);
            let turning = contact.turning_acceleration(start.velocity, self.options.radius);
            (turning - self.bend_round(contact, start.velocity, pull)) * seconds - max(leaving, 0.0)
        };
        solve(&mut end, &mut self.constraints(contacts, &min_speed));
        let is_at_rest = end.velocity.length() < least && !contacts.is_empty();
        let rested = |speed: DVec3| if is_at_rest && speed.length() < least { DVec3::ZERO } else { speed };
        Motion { velocity: rested(end.velocity), spin: rested(end.spin) }
    }

    /// `min_speed` says how fast the marble must leave each contact.
    fn constraints(
        &self,
        contacts: &[SurfaceContact],
        min_speed: &dyn Fn(&SurfaceContact) -> f64,
    ) -> Vec<ContactConstraint> {
        let MarbleOptions { radius, rolling_resistance, .. } = *self.options;
        contacts
            .iter()
            .map(|contact| ContactConstraint::new(contact, radius, rolling_resistance, min_speed(contact)))
            .collect()
    }

    /// How far the marble gets along an arc within `seconds`, and how long that takes. Only a swept path is ever taken.
    fn follow(&self, arc: &Arc, age: f64, mut seconds: f64) -> (DVec3, f64) {
        let mut stop = arc.from;
        for _ in 0..MAX_RESWEEPS {
            let goal = arc.at(seconds);
            let Some(blocker) = self.around.blocker(arc.from, goal, age, seconds) else { return (goal, seconds) };
            stop = arc.from + (goal - arc.from) * blocker.fraction;
            seconds = arc.time_to(&blocker, seconds);
            if stop.distance(arc.at(seconds)) <= self.around.slop(stop) {
                break;
            }
        }
        (stop, seconds)
    }
}
