//! Prices cuts across all three axes at once, with an axis in each lane.

use glam::{Mat3A, Vec3A};

use super::Bounds;

/// Adding this to a float from 0 up rounds it, and leaves the whole number in its lowest bits.
pub const ROUNDING_BIAS: f32 = (1 << 23) as f32;

/// A box for each axis.
#[derive(Clone, Copy)]
pub struct ByAxis(pub [Bounds; 3]);

impl ByAxis {
    pub const EMPTY: Self = Self([Bounds::EMPTY; 3]);
    pub const ZERO: Self = Self([Bounds { min: Vec3A::ZERO, max: Vec3A::ZERO }; 3]);

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self([self.0[0].union(other.0[0]), self.0[1].union(other.0[1]), self.0[2].union(other.0[2])])
    }

    /// [`Bounds::area`] of each.
    #[inline(always)]
    pub fn areas(&self) -> Vec3A {
        let [a, b, c] = self.0;
        let sizes = Mat3A::from_cols(a.max - a.min, b.max - b.min, c.max - c.min).transpose();
        sizes.x_axis * (sizes.y_axis + sizes.z_axis) + sizes.y_axis * sizes.z_axis
    }
}

/// The cheapest cut so far on each axis.
pub struct Cheapest {
    costs: Vec3A,
    /// Integers, kept in the bits of floats so that one select moves all three.
    places: Vec3A,
}

impl Cheapest {
    pub const NONE: Self = Self { costs: Vec3A::INFINITY, places: Vec3A::ZERO };

    #[inline(always)]
    pub fn add(&mut self, costs: Vec3A, place: usize) {
        let is_less = costs.cmplt(self.costs);
        self.costs = Vec3A::select(is_less, costs, self.costs);
        self.places = Vec3A::select(is_less, Vec3A::splat(f32::from_bits(place as u32)), self.places);
    }

    /// The axis, the cost and the place of the cheapest of all. The cost is infinite if no cut was added.
    #[inline(always)]
    pub fn of_all_axes(&self) -> (usize, f32, usize) {
        let is_least = self.costs.cmple(Vec3A::splat(self.costs.min_element())).bitmask();
        // The extra bit tells the optimiser that the axis is under 3, which spares the bounds checks.
        let axis = (is_least | 0b100).trailing_zeros() as usize;
        (axis, self.costs.as_ref()[axis], self.places.as_ref()[axis].to_bits() as usize)
    }
}
