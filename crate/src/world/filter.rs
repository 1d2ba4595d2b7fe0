//! Which bodies a query sees.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{BodyId, Collider};
use crate::math::sort_by_key;

/// How many times a long `exclude` is read from end to end before it is sorted.
///
/// Too small, and a ray that meets one body pays for a sort. Too large, and a ray through many pays for the reading.
const SCANS_BEFORE_SORTING: u32 = 32;

/// An `exclude` of no more ids than this is never sorted.
const MAX_UNSORTED: usize = 32;

/// Which bodies a query sees. Write the fields that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter<'a> {
    /// Only bodies with one of these bits in their layers.
    pub mask: u32,
    /// Bodies to leave out. Removed ones are ignored.
    pub exclude: &'a [BodyId],
    /// Whether sensors are seen. Queries and moves otherwise pass through them.
    pub sensors: bool,
    /// Leaves out the bodies for which it is false.
    pub predicate: Option<Predicate<'a>>,
}

/// A caller's own rule for which bodies a query sees. It is asked only about bodies that pass the rest of the
/// [`Filter`] and lie near the query, in no set order, and perhaps more than once.
#[derive(Clone, Copy)]
pub struct Predicate<'a>(pub &'a (dyn Fn(BodyId) -> bool + Sync));

impl fmt::Debug for Predicate<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Predicate")
    }
}

impl PartialEq for Predicate<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self { mask: u32::MAX, exclude: &[], sensors: false, predicate: None }
    }
}

impl<'a> Filter<'a> {
    /// The filter, ready to be asked about any number of bodies.
    #[inline(always)]
    pub(crate) fn lookup(&self) -> FilterLookup<'_> {
        FilterLookup { filter: self, scans: AtomicU32::new(0), sorted: OnceLock::new() }
    }

    /// Whether the filter lets one body through. For many, use [`Self::lookup`].
    pub(crate) fn admits(&self, collider: &Collider) -> bool {
        self.lookup().admits(collider)
    }

    /// Runs `queries` with an equal filter that sorts a long `exclude` once for all of them, and not once for each.
    pub(crate) fn shared<R>(&self, queries: impl FnOnce(&Filter) -> R) -> R {
        let lookup = self.lookup();
        let keeps = |id| lookup.keeps(id);
        let is_long = self.exclude.len() > MAX_UNSORTED;
        queries(&if is_long { Filter { exclude: &[], predicate: Some(Predicate(&keeps)), ..*self } } else { *self })
    }
}

/// A filter that sorts its `exclude` when that begins to pay.
pub(crate) struct FilterLookup<'a> {
    filter: &'a Filter<'a>,
    scans: AtomicU32,
    sorted: OnceLock<Vec<BodyId>>,
}

impl FilterLookup<'_> {
    #[inline(always)]
    pub fn admits(&self, collider: &Collider) -> bool {
        let Filter { mask, exclude, sensors, predicate } = self.filter;
        let is_kept = || (exclude.is_empty() && predicate.is_none()) || self.keeps(collider.id);
        collider.body.layers & mask != 0 && (*sensors || !collider.body.sensor) && is_kept()
    }

    /// Whether a body is neither in `exclude` nor refused by the predicate.
    #[inline(never)]
    pub fn keeps(&self, id: BodyId) -> bool {
        !self.excludes(id) && self.filter.predicate.is_none_or(|predicate| predicate.0(id))
    }

    fn excludes(&self, id: BodyId) -> bool {
        let exclude = self.filter.exclude;
        if exclude.len() <= MAX_UNSORTED || self.scans.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_SORTING {
            return exclude.contains(&id);
        }
        let sorted = self.sorted.get_or_init(|| {
            let mut sorted = exclude.to_vec();
            sort_by_key(&mut sorted, |id| (0.0, id.to_bits()));
            sorted
        });
        sorted.binary_search(&id).is_ok()
    }
}
