//! Constant vectors for the code that every ray runs.

/// A constant, read from memory in one instruction. V8 would build it from integers, in three to five, at each use.
#[inline(always)]
pub fn loaded<T: Copy>(constant: &'static T) -> T {
    if cfg!(target_arch = "wasm32") {
        // SAFETY: a reference is valid for reads. This one is volatile so that the optimiser leaves it a read.
        unsafe { std::ptr::read_volatile(constant) }
    } else {
        *constant
    }
}

/// The same for one number in every lane.
macro_rules! splat {
    ($type:ty, $number:expr) => {
        $crate::bvh::loaded(&const { <$type>::splat($number) })
    };
}

pub(crate) use splat;
