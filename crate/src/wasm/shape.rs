//! A shape as an argument: its number in the table of shapes, and then its fields.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use wasm_bindgen::prelude::*;

use super::buffers::{Argument, Slots};
use super::mesh::RawMesh;
use crate::shape::with_shape_fields;
use crate::*;

/// A shape whose data bodies share, such as a mesh, on its way into or out of a body.
#[wasm_bindgen]
pub struct RawShared(pub(super) Shape);

#[wasm_bindgen]
impl RawShared {
    #[wasm_bindgen(js_name = intoMesh)]
    pub fn into_mesh(self) -> Option<RawMesh> {
        let Shape::Mesh(mesh) = self.0 else { return None };
        Some(RawMesh(mesh))
    }
}

/// A shape with shared data is read as `None`, since it is passed beside the buffer, as a [`RawShared`].
pub struct ShapeArgument(pub Option<Shape>);

/// What a field of a shape can be.
trait ShapeField: Sized {
    const SLOTS: usize;
    fn take(from: &mut Slots) -> Option<Self>;
    fn put(&self, to: &mut Slots);
}

impl<T: Argument> ShapeField for T {
    const SLOTS: usize = T::LENGTH;

    #[inline(always)]
    fn take(from: &mut Slots) -> Option<Self> {
        Some(from.take())
    }

    fn put(&self, to: &mut Slots) {
        to.put(self);
    }
}

impl ShapeField for Triangle {
    const SLOTS: usize = 3 * DVec3::LENGTH;

    fn take(from: &mut Slots) -> Option<Self> {
        Some(Self { a: from.take(), b: from.take(), c: from.take() })
    }

    fn put(&self, to: &mut Slots) {
        for corner in [&self.a, &self.b, &self.c] {
            to.put(corner);
        }
    }
}

impl<T> ShapeField for Arc<T> {
    const SLOTS: usize = 0;

    fn take(_: &mut Slots) -> Option<Self> {
        None
    }

    fn put(&self, _: &mut Slots) {}
}

const fn longest(lengths: &[usize]) -> usize {
    let [first, rest @ ..] = lengths else { return 0 };
    let longest_of_rest = longest(rest);
    if *first > longest_of_rest { *first } else { longest_of_rest }
}

macro_rules! shape_argument {
    ($($variant:ident { $($field:tt as $name:ident: $type:ty),* })*) => {
        enum ShapeNumber { $($variant),* }

        fn take_shape(from: &mut Slots) -> Option<Shape> {
            Some(match [$(ShapeNumber::$variant),*][from.take::<u32>() as usize] {
                $(ShapeNumber::$variant => Shape::$variant { $($field: ShapeField::take(from)?),* }),*
            })
        }

        fn put_shape(shape: &Shape, to: &mut Slots) {
            match shape {
                $(Shape::$variant { $($field: $name),* } => {
                    to.put(&(ShapeNumber::$variant as u32));
                    $(ShapeField::put($name, to);)*
                })*
            }
        }

        const LONGEST_FIELDS: usize = longest(&[$(0 $(+ <$type>::SLOTS)*),*]);
    };
}

with_shape_fields!(shape_argument);

impl Argument for ShapeArgument {
    const LENGTH: usize = 1 + LONGEST_FIELDS;

    fn read(at: usize) -> Self {
        Self(take_shape(&mut Slots::at(at)))
    }

    fn write(&self, at: usize) {
        if let Some(shape) = &self.0 {
            put_shape(shape, &mut Slots::at(at));
        }
    }
}
