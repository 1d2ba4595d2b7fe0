//! `World`: shape casts. The shape is staged as a body is, and the rest as for a ray.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, staged_body, to_id};
use super::buffers::{Argument, Slots, reply, reply_in_list, status};
use super::encode::{Encode, encoded};
use super::query::with_cast;
use super::shape::RawShared;
use super::table::figure::BodyArguments;
use crate::trace::Silent;
use crate::{Body, Cast, CastShape, Focus, Result, Shape, Want};

/// A shape that has been checked, and the bits of the numbers that it was staged as.
struct Staged {
    bits: [u64; BodyArguments::SLOTS.end - BodyArguments::SLOTS.start],
    shape: CastShape,
}

thread_local! {
    /// A game casts one shape many times, and checking it again would take a tenth of the time of each cast. One with
    /// shared data is not kept, since that would keep the data alive.
    static LAST_SHAPE: RefCell<Option<Staged>> = const { RefCell::new(None) };
    static LAST_CAPSULE: RefCell<Option<CastShape>> = const { RefCell::new(None) };
}

fn with_shape_cast<T>(shared: Option<RawShared>, work: impl Fn(&Cast) -> Result<T>) -> Result<T> {
    let cast = |shape: &CastShape| with_cast(|path| work(&Cast::of_shape(path.ray, shape, &path.options)?));
    if shared.is_some() {
        return cast(&CastShape::of(staged_body(shared)?)?);
    }
    let bits_at = |index: usize| f64::read(BodyArguments::SLOTS.start + index).to_bits();
    let is_staged = |last: &Staged| {
        last.bits.iter().enumerate().fold(0, |differ, (index, bits)| differ | bits ^ bits_at(index)) == 0
    };
    LAST_SHAPE.with_borrow_mut(|last| match last {
        Some(last) if is_staged(last) => cast(&last.shape),
        _ => {
            let shape = CastShape::of(staged_body(None)?)?;
            cast(&last.insert(Staged { bits: std::array::from_fn(bits_at), shape }).shape)
        }
    })
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = shapeCast)]
    pub fn shape_cast(&self, shared: Option<RawShared>) -> i32 {
        reply(with_shape_cast(shared, |cast| Ok(self.0.borrow().cast_one(cast, Want::Nearest, &mut Silent))))
    }

    /// The same for an upright capsule, which is the shape that games cast most. It is not staged.
    #[wasm_bindgen(js_name = capsuleCast)]
    pub fn capsule_cast(&self, radius: f64, half_height: f64) -> i32 {
        let is_same = |last: &CastShape| {
            let Shape::Capsule { radius: last_radius, half_height: last_half } = last.collider.body.shape else {
                return false;
            };
            last_radius == radius && last_half == half_height
        };
        LAST_CAPSULE.with_borrow_mut(|last| {
            let capsule = match last {
                Some(last) if is_same(last) => last,
                _ => match CastShape::of(Body::new(Shape::Capsule { radius, half_height })) {
                    Ok(capsule) => last.insert(capsule),
                    Err(error) => return status(Err(error)),
                },
            };
            let found = with_cast(|path| {
                let cast = Cast::of_shape(path.ray, capsule, &path.options)?;
                let Some(hit) = &self.0.borrow().cast_one(&cast, Want::Nearest, &mut Silent) else { return Ok(0) };
                hit.encode(&mut Slots::at(0));
                Ok(1)
            });
            status(found)
        })
    }

    #[wasm_bindgen(js_name = shapeCastAll)]
    pub fn shape_cast_all(&self, shared: Option<RawShared>) -> i32 {
        reply_in_list(with_shape_cast(shared, |cast| Ok(self.0.borrow().cast(cast, Want::All, &mut Silent))))
    }

    #[wasm_bindgen(js_name = explainShapeCast)]
    pub fn explain_shape_cast(
        &self,
        shared: Option<RawShared>,
        want: usize,
        body: Option<f64>,
        triangle: Option<u32>,
    ) -> Result<Vec<f64>> {
        let focus = Focus { body: body.map(to_id), triangle };
        with_shape_cast(shared, |cast| self.0.borrow().explain(cast, Want::numbered(want), &focus)).map(encoded)
    }
}
