//! What a tree is built from.

use glam::{Vec3A, Vec4};

use super::Bounds;

/// A box and the number of what is in it.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// The number is kept in the spare lane, which keeps an item to 32 bytes.
    min: Vec4,
    max: Vec4,
}

impl Item {
    /// The number of no item.
    pub const NO_NUMBER: u32 = u32::MAX;

    /// Set in the number's bits, so that they read as an ordinary float. Arithmetic on a subnormal one is slow.
    const NORMAL_FLOAT_BIT: u32 = 1 << 30;

    /// An empty box, with a negative float for a number.
    pub(super) const NONE: Self =
        Self { min: Vec4::new(f32::INFINITY, f32::INFINITY, f32::INFINITY, -1.0), max: Vec4::NEG_INFINITY };

    pub(super) const ZERO: Self = Self { min: Vec4::ZERO, max: Vec4::ZERO };

    #[inline(always)]
    pub fn new(bounds: Bounds, number: usize) -> Self {
        Self {
            min: bounds.min.extend(f32::from_bits(number as u32 | Self::NORMAL_FLOAT_BIT)),
            max: bounds.max.extend(0.0),
        }
    }

    #[inline(always)]
    pub(super) fn number(&self) -> u32 {
        // A sign that is set spreads over all the bits, which makes `NO_NUMBER`.
        let bits = self.min.w.to_bits();
        bits & !Self::NORMAL_FLOAT_BIT | (bits.cast_signed() >> 31).cast_unsigned()
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds { min: Vec3A::from_vec4(self.min), max: Vec3A::from_vec4(self.max) }
    }

    /// Twice the centre, which sorts as the centre does.
    #[inline(always)]
    pub(super) fn center(&self) -> Vec3A {
        Vec3A::from_vec4(self.min + self.max)
    }

    /// A copy that is made as [`Bounds::copied`] makes one.
    #[inline(always)]
    pub(super) fn copied(&self) -> Self {
        Self { min: self.min.min(self.min), max: self.max.max(self.max) }
    }
}
