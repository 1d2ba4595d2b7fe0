//! Brings a marble to rest in a groove, where impulses alone would leave it trembling.

use glam::DVec3;

use super::contact::SurfaceContact;
use super::impulses::Motion;
use super::{SOLVER_PRECISION, STEPS_PER_SECOND};
use crate::character::{HalfSpace, nearest_allowed};

/// A slow swing across a groove stops once it takes less than this many seconds.
///
/// Too small, and a marble trembles for ever in a shallow groove. Too large, and it visibly stops short.
const MIN_SWING_SECONDS: f64 = 0.1;

/// The motion along a groove, if the marble swings across it slowly and briefly. So small a swing loses less at each
/// impact than the slop puts back, and would go on for ever.
pub(super) fn without_swing(
    start: Motion,
    end: Motion,
    seconds: f64,
    contacts: &[SurfaceContact],
    pull: DVec3,
) -> Option<Motion> {
    let leaving = |motion: Motion, contact: &SurfaceContact| (motion.velocity - contact.velocity).dot(contact.normal);
    let comes_back = |side: &&SurfaceContact| {
        let speed = leaving(start, side);
        let braking = (speed - leaving(end, side)) / seconds;
        speed > 0.0 && 2.0 * speed < braking * MIN_SWING_SECONDS
    };
    let side = contacts.iter().find(comes_back)?;
    let with_groove = |other: &SurfaceContact| Some((other.normal, side.normal.cross(other.normal).try_normalize()?));
    let (other_normal, groove) = contacts.iter().find_map(with_groove)?;
    let swing = (start.velocity - side.velocity).reject_from_normalized(groove);

    // It must come back as soon from the other side too. At the foot of a ramp it does not: it rolls away.
    let up_the_side = other_normal.reject_from_normalized(side.normal).normalize_or_zero();
    let is_trapped = 2.0 * swing.length() < -pull.dot(up_the_side) * MIN_SWING_SECONDS;
    let is_slow = swing.length() < pull.length() / STEPS_PER_SECOND;
    let calm = Motion { velocity: start.velocity - swing, spin: start.spin.reject_from_normalized(groove) };
    (is_trapped && is_slow).then_some(calm)
}

/// Whether still surfaces take away all but `least` of a `fall`, with no help from friction. That is solved exactly,
/// where impulses between nearly level faces would take thousands of rounds.
pub(super) fn is_wedged(fall: DVec3, contacts: &[SurfaceContact], least: f64) -> bool {
    let spaces: Vec<_> = contacts.iter().map(|contact| HalfSpace { normal: contact.normal, offset: 0.0 }).collect();
    contacts.iter().all(|contact| contact.velocity == DVec3::ZERO && contact.angular_velocity == DVec3::ZERO)
        && nearest_allowed(fall, &spaces, SOLVER_PRECISION * least).is_some_and(|left| left.length() < least)
}
