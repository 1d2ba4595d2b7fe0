//! Bisection, for finding where a shape comes free when a place can only be tested.

/// Halves the stretch from `blocked` to `free` until it is no longer than `precision` of its free end,
/// and gives that end.
#[inline(never)]
pub(crate) fn bisect(
    (mut blocked, mut free): (f64, f64),
    precision: &dyn Fn(f64) -> f64,
    is_free: &dyn Fn(f64) -> bool,
) -> f64 {
    while free - blocked > precision(free) {
        let middle = 0.5 * (blocked + free);
        if is_free(middle) {
            free = middle;
        } else {
            blocked = middle;
        }
    }
    free
}
