//! The word and the keys of a shape, from its row in the table of shapes.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::values::{Keys, list, number, numbers, packed, vector};
use crate::error::Result;
use crate::math::Triangle;
use crate::shape::{HeightField, Hull, Mesh, Shape, with_shape_fields};

/// Scene text has no flat solids, so one is given this thickness, as a share of its size.
pub const FLAT_THICKNESS: f64 = 1e-7;

/// What a field of a shape can hold.
enum Value<'a> {
    Size(f64),
    Sizes(&'a [f64]),
    Triangle(&'a Triangle),
    Mesh(&'a Arc<Mesh>),
    Hull(&'a Hull),
    HeightField(&'a HeightField),
}

macro_rules! field_types {
    ($($type:ty: |$value:ident| $field:expr;)*) => {$(
        impl<'a> From<&'a $type> for Value<'a> {
            fn from($value: &'a $type) -> Self {
                $field
            }
        }
    )*};
}

field_types! {
    f64: |size| Self::Size(*size);
    DVec2: |sizes| Self::Sizes(sizes.as_ref());
    DVec3: |sizes| Self::Sizes(sizes.as_ref());
    Triangle: |triangle| Self::Triangle(triangle);
    Arc<Mesh>: |mesh| Self::Mesh(mesh);
    Arc<Hull>: |hull| Self::Hull(hull);
    Arc<HeightField>: |field| Self::HeightField(field);
}

macro_rules! describe_shapes {
    ($($variant:ident { $($field:tt as $name:ident: $type:ty),* })*) => {
        /// The names of a shape and of its fields, as Rust spells them.
        fn describe(shape: &Shape) -> (&'static str, Vec<(&'static str, Value<'_>)>) {
            match shape {
                $(Shape::$variant { $($field: $name),* } => {
                    (stringify!($variant), vec![$((stringify!($name), $name.into())),*])
                })*
            }
        }
    };
}

with_shape_fields!(describe_shapes);

/// The word that starts a shape's line.
pub fn kind_of(shape: &Shape) -> String {
    describe(shape).0.to_lowercase()
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

/// What a size of 0 is written as. It stays 0 in a shape that is not flat, such as a capsule with no straight part.
fn least_size(shape: &Shape) -> f64 {
    let bounds = shape.scaled(DVec3::ONE).bounds();
    match bounds.map(|bounds| bounds.half_extents()).filter(|sizes| sizes.min_element() == 0.0) {
        None => 0.0,
        Some(DVec3::ZERO) => FLAT_THICKNESS,
        Some(sizes) => FLAT_THICKNESS * sizes.max_element(),
    }
}

impl Keys {
    /// `source_of` gives the name of a mesh's `meshdata` line.
    pub fn add_shape(&mut self, shape: &Shape, mut source_of: impl FnMut(&Arc<Mesh>) -> Result<String>) -> Result<()> {
        let thickened = |size: f64| number(if size == 0.0 { least_size(shape) } else { size });
        for (name, field) in describe(shape).1 {
            match field {
                Value::Size(size) => self.add(&camel_case(name), &thickened(size)),
                Value::Sizes(sizes) => self.add(&camel_case(name), &list(sizes.iter().copied().map(thickened))),
                Value::Triangle(triangle) => {
                    self.add("a", &vector(triangle.a));
                    self.add("b", &vector(triangle.b));
                    self.add("c", &vector(triangle.c));
                }
                Value::Mesh(mesh) => self.add("src", &source_of(mesh)?),
                Value::Hull(hull) => self.add("points", &list(hull.vertices().iter().copied().map(vector))),
                Value::HeightField(field) => {
                    self.add("columns", &field.columns().to_string());
                    self.add("rows", &field.rows().to_string());
                    self.add("size", &numbers(&field.size().to_array()));
                    self.add("heights", &packed(field.heights().iter().map(|height| height.to_le_bytes())));
                }
            }
        }
        Ok(())
    }
}
