/// A stable sort. Every list goes through one sort of plain keys, which keeps the WebAssembly small.
pub(crate) fn sort_by_key<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> (f64, u64)) {
    #[inline(never)]
    fn sorted(mut keys: Vec<((f64, u64), usize)>) -> Vec<((f64, u64), usize)> {
        keys.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        keys
    }
    if items.len() > 1 {
        let order = sorted(items.iter().map(key).zip(0..).collect());
        *items = order.into_iter().map(|(_, index)| items[index]).collect();
    }
}
