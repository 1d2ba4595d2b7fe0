//! What a visitor tells the search that called it.

use std::ops::ControlFlow;

/// How far a search must still look, or that it can stop.
///
/// It is one number and not an enum, so that it stays in a register, and a traversal needs only one comparison to see
/// whether anything has changed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Limit(f64);

impl Limit {
    /// The search is done. Nothing is this near.
    pub const STOP: Self = Self(f64::NEG_INFINITY);

    /// Goes on with a search that has no distances, where all that is found is at 0.
    pub const CONTINUE: Self = Self(0.0);

    /// Everything still matters, however far away.
    pub const NONE: Self = Self(f64::INFINITY);

    /// Only what is within `distance` still matters.
    #[inline(always)]
    pub fn at(distance: f64) -> Self {
        Self(distance)
    }

    /// For [`Self::STOP`] it is negative infinity, so a test that is given it finds nothing.
    #[inline(always)]
    pub fn distance(self) -> f64 {
        self.0
    }

    #[inline(always)]
    pub fn is_stop(self) -> bool {
        self.0 < 0.0
    }

    /// The same limit for a search whose distances are `factor` times as long.
    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl From<ControlFlow<()>> for Limit {
    #[inline(always)]
    fn from(flow: ControlFlow<()>) -> Self {
        if flow.is_continue() { Self::CONTINUE } else { Self::STOP }
    }
}

/// What a visitor returns to a search that has no distances.
#[inline(always)]
pub fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
