//! The basic figure's `Silent`.
//!
//! Each kind of observer gets its own copy of every test. That is what makes plain queries quick, but a figure would
//! rather download one copy. So there `Silent` is the only observer, and passes steps on when it is lent a [`Trace`].

use std::mem;

use glam::DVec3;

use super::{Lane, Observer, Site, StepOutcome, Trace, Value};
use crate::math::Frame;

/// The observer of every query.
pub struct Silent {
    trace: Option<Box<Trace>>,
}

/// Lets `&mut Silent` be written as it is in every other build.
#[allow(non_upper_case_globals, reason = "it stands in for a unit struct")]
pub const Silent: Silent = Silent { trace: None };

impl Trace {
    /// Runs a query with an observer that writes to this trace.
    pub(crate) fn record<T>(&mut self, query: impl FnOnce(&mut Silent) -> T) -> T {
        let mut observer = Silent { trace: Some(Box::new(mem::replace(self, Self::new(0)))) };
        let result = query(&mut observer);
        if let Some(trace) = observer.trace {
            *self = *trace;
        }
        result
    }
}

macro_rules! pass_on {
    ($(fn $method:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $method(&mut self, $($argument: $type),*) {
            if let Some(trace) = &mut self.trace {
                trace.$method($($argument),*);
            }
        }
    )*};
}

impl Observer for Silent {
    fn is_watching(&self) -> bool {
        self.trace.is_some()
    }

    pass_on! {
        fn enter_body(id: u64, frame: &Frame, scale: DVec3);
        fn enter_triangle(number: u32);
        fn leave_body();
        fn step(site: &'static Site, outcome: StepOutcome, values: &[Value]);
        fn node(site: &'static Site, node: u32, lanes: [Option<Lane>; 4]);
        fn leaf(site: &'static Site, leaf: u32, lanes: [Option<Lane>; 4]);
    }
}
