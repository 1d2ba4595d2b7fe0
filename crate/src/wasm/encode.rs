//! How results are written as plain numbers. `scripts/lib/boundary.ts` generates the readers of the same types.

use glam::{DQuat, DVec2, DVec3};

use crate::BodyId;

/// Somewhere to put numbers.
pub trait Output {
    fn push_number(&mut self, number: f64);
}

impl Output for Vec<f64> {
    fn push_number(&mut self, number: f64) {
        self.push(number);
    }
}

/// A value that JavaScript can read back from plain numbers.
pub trait Encode {
    fn encode(&self, out: &mut impl Output);
}

/// What a cold call returns for a record, a list or a vector.
pub fn encoded(value: impl Encode) -> Vec<f64> {
    let mut numbers = Vec::new();
    value.encode(&mut numbers);
    numbers
}

/// In a record, `None` is read as `null`. With a plain `Option` its key is left out.
#[allow(dead_code, reason = "not every module has such a field")]
pub type OrNull<T> = Option<T>;

/// Text that is part of the module, and so can cross as its address and length.
pub type Text = &'static str;

macro_rules! encode_as_number {
    ($($type:ty: |$value:ident| $number:expr;)*) => {$(
        impl Encode for $type {
            #[inline(always)]
            fn encode(&self, out: &mut impl Output) {
                let $value = *self;
                out.push_number($number);
            }
        }
    )*};
}

encode_as_number! {
    f64: |number| number;
    bool: |flag| f64::from(u8::from(flag));
    u32: |count| f64::from(count);
    usize: |count| count as f64;
    // An id has at most 53 bits, and the signed conversion is the quicker one.
    BodyId: |id| id.to_bits() as i64 as f64;
}

impl Encode for Text {
    fn encode(&self, out: &mut impl Output) {
        [self.as_ptr() as usize, self.len()].encode(out);
    }
}

impl Encode for DVec2 {
    fn encode(&self, out: &mut impl Output) {
        // Adding zero turns −0 into 0.
        (self + 0.0).to_array().encode(out);
    }
}

impl Encode for DVec3 {
    #[inline(always)]
    fn encode(&self, out: &mut impl Output) {
        out.push_number(self.x);
        out.push_number(self.y);
        out.push_number(self.z);
    }
}

impl Encode for DQuat {
    fn encode(&self, out: &mut impl Output) {
        self.to_array().encode(out);
    }
}

impl<T: Encode, const LENGTH: usize> Encode for [T; LENGTH] {
    fn encode(&self, out: &mut impl Output) {
        self.iter().for_each(|item| item.encode(out));
    }
}

/// Whether there is a value, and then the value.
impl<T: Encode> Encode for Option<T> {
    #[inline(always)]
    fn encode(&self, out: &mut impl Output) {
        self.is_some().encode(out);
        if let Some(value) = self {
            value.encode(out);
        }
    }
}

/// The count, and then each.
impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut impl Output) {
        self.len().encode(out);
        self.iter().for_each(|item| item.encode(out));
    }
}

impl<T: Encode> Encode for &T {
    #[inline(always)]
    fn encode(&self, out: &mut impl Output) {
        T::encode(self, out);
    }
}
