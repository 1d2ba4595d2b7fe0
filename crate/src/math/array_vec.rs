//! A short list that needs no allocation.

use std::mem::MaybeUninit;

/// At most `N` items. Zeroing the array would cost more than most of its uses, so it is left uninitialised.
pub struct ArrayVec<T, const N: usize> {
    items: [MaybeUninit<T>; N],
    /// The items below this are set.
    count: usize,
}

impl<T: Copy, const N: usize> ArrayVec<T, N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; N], count: 0 }
    }

    #[inline(always)]
    pub(crate) fn of(given: &[T]) -> Self {
        let mut list = Self::new();
        given.iter().for_each(|item| list.push(*item));
        list
    }

    /// Panics if it is full.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.items[self.count].write(item);
        self.count += 1;
    }

    /// The same, with no branch on whether to keep the item.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, item: T, keep: bool) {
        self.items[self.count].write(item);
        self.count += usize::from(keep);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.count -= 1;
        Some(last)
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }
}

impl<T, const N: usize> std::ops::Deref for ArrayVec<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `push` has set the items below `count`, and lets that grow no further than `N`.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr().cast(), self.count) }
    }
}

impl<T, const N: usize> std::ops::DerefMut for ArrayVec<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.count) }
    }
}
