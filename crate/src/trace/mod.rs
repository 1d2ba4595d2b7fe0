//! How a query shows its working.
//!
//! Every test takes an [`Observer`] and tells it each step. Plain queries pass [`Silent`], and the compiler removes
//! the steps and all that was worked out for them. `World::explain` passes a [`Trace`] through the very same code.

mod recording;
#[cfg_attr(all(feature = "wasm-figure", not(feature = "wasm-world")), path = "silent_in_figure.rs")]
mod silent;

use glam::DVec3;

use crate::math::{Aabb, Frame};
pub use recording::{MAX_STEPS, Step, Trace, TreeStep};
pub use silent::Silent;

/// The place in the source where a step is taken.
#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    /// The test and its stage, such as `sphere.closest`.
    pub label: &'static str,
    /// The source file.
    pub file: &'static str,
    /// The line of the `note!`, which follows the code that it describes.
    pub line: u32,
    /// The names of the step's values, each followed by a space.
    pub names: &'static str,
}

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepOutcome {
    /// The test goes on.
    Pass,
    /// What was being tested is ruled out.
    Reject,
    /// A hit was found.
    Hit,
}

impl StepOutcome {
    pub(crate) fn hit_if(is_hit: bool) -> Self {
        if is_hit { Self::Hit } else { Self::Reject }
    }
}

impl From<bool> for StepOutcome {
    fn from(passed: bool) -> Self {
        if passed { Self::Pass } else { Self::Reject }
    }
}

/// One of the numbers of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A distance, a weight or a count.
    Number(f64),
    /// A place.
    Point(DVec3),
    /// A direction.
    Direction(DVec3),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<DVec3> for Value {
    fn from(point: DVec3) -> Self {
        Self::Point(point)
    }
}

/// One lane of a four-lane test: a box, and what became of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// The box that was tested.
    pub bounds: Aabb,
    /// What is in it: a child word of the tree, or a triangle's number.
    pub content: u32,
    /// Whether the query goes on into it.
    pub passed: bool,
}

/// Receives the steps of a query. Every method does nothing unless it is overridden.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether steps are worth working out at all.
    fn is_watching(&self) -> bool {
        true
    }

    /// The following steps test this body, in its frame. `scale` applies to the boxes of its mesh.
    fn enter_body(&mut self, id: u64, frame: &Frame, scale: DVec3) {}

    /// The following steps test this triangle of the body.
    fn enter_triangle(&mut self, number: u32) {}

    /// The following steps are in the world's space again.
    fn leave_body(&mut self) {}

    /// One test was made.
    fn step(&mut self, site: &'static Site, outcome: StepOutcome, values: &[Value]) {}

    /// The four children of a tree's node were tested at once.
    fn node(&mut self, site: &'static Site, node: u32, lanes: [Option<Lane>; 4]) {}

    /// The four triangles of a leaf were culled at once.
    fn leaf(&mut self, site: &'static Site, leaf: u32, lanes: [Option<Lane>; 4]) {}
}

/// The [`Site`] of the line that this stands on.
macro_rules! site {
    ($label:literal $(, $name:ident)*) => {
        &$crate::trace::Site { label: $label, file: file!(), line: line!(), names: concat!($(stringify!($name), " "),*) }
    };
}

/// Tells the observer about the lines above: `note!(observer, "label", passed, variable, name = expression)`.
macro_rules! note {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($observer:ident, $label:literal, $outcome:expr $(, $name:ident $(= $value:expr)?)*) => {
        if $observer.is_watching() {
            let values = [$($crate::trace::Value::from(note!(@value $name $($value)?))),*];
            $observer.step($crate::trace::site!($label $(, $name)*), $outcome.into(), &values);
        }
    };
}

pub(crate) use {note, site};
