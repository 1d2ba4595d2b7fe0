//! The circular edge of a cylinder or a cone.

use glam::DVec3;

/// A quarter of a rim is halved at most this many times, after which it is within 1e-8 of its radius of its chord.
///
/// Too few, and a rim that just pokes out is held. Too many, and a rim that lies flush all round is slow.
const MAX_HALVINGS: u32 = 13;

/// A circle about y.
pub(super) struct Rim {
    pub radius: f64,
    pub height: f64,
}

impl Rim {
    /// Whether all of it is in a convex region, which `holds` says a point is in.
    pub fn is_within(&self, holds: &dyn Fn(DVec3) -> bool) -> bool {
        let holds_spoke = |spoke: DVec3| holds(DVec3::Y * self.height + spoke * self.radius);
        let spokes = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z, DVec3::X];
        spokes.windows(2).all(|pair| holds_spoke(pair[0]) && holds_arc(&holds_spoke, pair[0], pair[1], MAX_HALVINGS))
    }
}

/// Whether the arc between two unit spokes is held, given that its ends are.
fn holds_arc(holds_spoke: &dyn Fn(DVec3) -> bool, from: DVec3, to: DVec3, halvings: u32) -> bool {
    // The arc lies within its ends and the point where their tangents meet.
    let apex = (from + to) / (1.0 + from.dot(to));
    if halvings == 0 || holds_spoke(apex) {
        return true;
    }
    let middle = apex.normalize();
    holds_spoke(middle)
        && holds_arc(holds_spoke, from, middle, halvings - 1)
        && holds_arc(holds_spoke, middle, to, halvings - 1)
}
