//! What a sweep's test of a leaf gives.

use glam::Vec4;

/// What f32 can tell of where a moving shape first touches each of four triangles.
#[derive(Clone, Copy)]
pub struct Touches {
    /// It touches no sooner than this, which is infinite for a clear miss.
    pub soonest: Vec4,
    /// It touches about here, if at all. Where f32 cannot tell, this is infinite.
    pub likely: Vec4,
    /// The most that rounding can have moved each triangle. The shape was taken to be larger, to make up for it.
    pub error_bound: Vec4,
}

impl Touches {
    pub const NONE: Self = Self { soonest: Vec4::INFINITY, likely: Vec4::INFINITY, error_bound: Vec4::ZERO };
}
