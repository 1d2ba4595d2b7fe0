/// A stable sort by a distance or the like, with ties broken by an id. Floats have no `Ord`, so their bits stand in.
pub(crate) fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> (f64, u64)) {
    items.sort_by_cached_key(|item| {
        let (number, tie) = key(item);
        // Adding zero turns −0 into 0. The bits of negative numbers run backward, so all but their sign are flipped.
        let bits = (number + 0.0).to_bits() as i64;
        (if bits < 0 { bits ^ i64::MAX } else { bits }, tie)
    });
}
