//! The buffers of the hot calls. `www/src/core/runtime/buffers.ts` is the other side.
//!
//! Arguments and single results pass through a fixed scratch buffer, and lists through one that grows and is kept, so
//! a query allocates nothing here. A hot call returns a count, or −1 when it is refused: wasm-bindgen would return a
//! `Result` as a new array, which takes a good part of the time of a short ray.

use std::cell::{Cell, RefCell};

use glam::{DMat4, DQuat, DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::encode::{Encode, Output};
use super::refusal::keep_refusal;
use crate::{BodyId, Error, Result};

pub const SCRATCH_LENGTH: usize = 128;

pub struct Buffers {
    scratch: [Cell<f64>; SCRATCH_LENGTH],
    pub list: RefCell<Vec<f64>>,
    /// The ids that the next query leaves out.
    pub excluded: RefCell<Vec<BodyId>>,
}

thread_local! {
    pub static BUFFERS: Buffers = const {
        Buffers {
            scratch: [const { Cell::new(0.0) }; SCRATCH_LENGTH],
            list: RefCell::new(Vec::new()),
            excluded: RefCell::new(Vec::new()),
        }
    };
}

#[wasm_bindgen(js_name = scratchAddress)]
pub fn scratch_address() -> usize {
    BUFFERS.with(|buffers| buffers.scratch.as_ptr() as usize)
}

#[wasm_bindgen(js_name = scratchLength)]
pub fn scratch_length() -> usize {
    SCRATCH_LENGTH
}

#[wasm_bindgen(js_name = listAddress)]
pub fn list_address() -> usize {
    with_list(|list| list.as_ptr() as usize)
}

/// Makes the list `length` long, for JavaScript to fill.
#[wasm_bindgen(js_name = resizeList)]
pub fn resize_list(length: usize) -> i32 {
    status(with_list(|list| {
        list.try_reserve(length.saturating_sub(list.len()))?;
        list.resize(length, 0.0);
        Ok(0)
    }))
}

pub fn with_list<T>(work: impl FnOnce(&mut Vec<f64>) -> T) -> T {
    BUFFERS.with(|buffers| work(&mut buffers.list.borrow_mut()))
}

/// The count, or −1 with the error left for JavaScript to throw.
#[inline(always)]
pub fn status(result: Result<usize>) -> i32 {
    #[cold]
    fn refuse(error: Error) -> i32 {
        keep_refusal(error.into());
        -1
    }
    result.map_or_else(refuse, |count| count as i32)
}

/// Leaves a result, if there is one, at the start of the scratch buffer, and returns how many there are.
#[inline(always)]
pub fn reply(result: Result<Option<impl Encode>>) -> i32 {
    if let Ok(Some(value)) = &result {
        value.encode(&mut Slots::at(0));
    }
    status(result.map(|value| usize::from(value.is_some())))
}

/// Leaves a result of any length in the list, and returns that length.
pub fn reply_in_list(result: Result<impl Encode>) -> i32 {
    status(result.map(|value| {
        with_list(|list| {
            list.clear();
            value.encode(list);
            list.len()
        })
    }))
}

/// Goes through the scratch buffer in order.
pub struct Slots {
    next: usize,
}

impl Slots {
    #[inline(always)]
    pub fn at(next: usize) -> Self {
        Self { next }
    }

    #[inline(always)]
    pub fn take<T: Argument>(&mut self) -> T {
        let value = T::read(self.next);
        self.next += T::LENGTH;
        value
    }

    pub fn put<T: Argument>(&mut self, value: &T) {
        value.write(self.next);
        self.next += T::LENGTH;
    }
}

impl Output for Slots {
    #[inline(always)]
    fn push_number(&mut self, number: f64) {
        number.write(self.next);
        self.next += 1;
    }
}

/// A value that takes a fixed number of slots in the scratch buffer.
pub trait Argument {
    const LENGTH: usize;
    fn read(at: usize) -> Self;
    fn write(&self, at: usize);
}

impl Argument for f64 {
    const LENGTH: usize = 1;

    #[inline(always)]
    fn read(at: usize) -> Self {
        BUFFERS.with(|buffers| buffers.scratch[at].get())
    }

    #[inline(always)]
    fn write(&self, at: usize) {
        BUFFERS.with(|buffers| buffers.scratch[at].set(*self));
    }
}

macro_rules! encoded_arguments {
    ($($type:ty, $length:literal: |$at:ident| $read:expr;)*) => {$(
        impl Argument for $type {
            const LENGTH: usize = $length;

            #[inline(always)]
            fn read($at: usize) -> Self {
                $read
            }

            fn write(&self, at: usize) {
                self.encode(&mut Slots::at(at));
            }
        }
    )*};
}

encoded_arguments! {
    // A flag is 0 or 1. Comparing floats would take a branch, for NaN.
    bool, 1: |at| f64::read(at).to_bits() != 0;
    // Adding 1.5 × 2⁵² leaves a whole number in the float's low 32 bits. That is quicker than `as`, which saturates.
    u32, 1: |at| (f64::read(at) + (3u64 << 51) as f64).to_bits() as u32;
    DVec2, 2: |at| DVec2::new(f64::read(at), f64::read(at + 1));
    DVec3, 3: |at| DVec3::new(f64::read(at), f64::read(at + 1), f64::read(at + 2));
    DQuat, 4: |at| DQuat::from_vec4(DVec3::read(at).extend(f64::read(at + 3)));
}

impl Argument for DMat4 {
    const LENGTH: usize = 16;

    fn read(at: usize) -> Self {
        crate::not_in_figure();
        Self::from_cols_array(&std::array::from_fn(|entry| f64::read(at + entry)))
    }

    fn write(&self, at: usize) {
        crate::not_in_figure();
        self.to_cols_array().encode(&mut Slots::at(at));
    }
}

/// NaN in the first slot stands for `None`.
impl<T: Argument> Argument for Option<T> {
    const LENGTH: usize = T::LENGTH;

    #[inline(always)]
    fn read(at: usize) -> Self {
        (!f64::read(at).is_nan()).then(|| T::read(at))
    }

    fn write(&self, at: usize) {
        match self {
            Some(value) => value.write(at),
            None => f64::NAN.write(at),
        }
    }
}
