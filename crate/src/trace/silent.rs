//! The observer that does nothing.

use super::{Observer, Trace};

/// The observer of plain queries.
pub struct Silent;

impl Observer for Silent {
    #[inline(always)]
    fn is_watching(&self) -> bool {
        false
    }
}

impl Trace {
    /// Runs a query with an observer that writes to this trace. Only in a basic figure is that not the trace itself.
    pub(crate) fn record<T>(&mut self, query: impl FnOnce(&mut Self) -> T) -> T {
        query(self)
    }
}
