//! The rules that numbers from outside must meet. NaN fails every one.

use glam::DVec3;

use super::tolerance::MAX_COORDINATE;
use super::{has_safe_length, unit};
use crate::error::{Result, require};

pub const COORDINATE_RULE: &str = "must be finite, and at most 1e18 in size";

#[inline]
pub fn is_point(point: DVec3) -> bool {
    point.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()
}

#[inline]
pub fn point(point: DVec3, argument: &'static str) -> Result<()> {
    require(is_point(point), argument, COORDINATE_RULE)
}

#[inline]
pub fn not_negative(value: f64, argument: &'static str) -> Result<()> {
    require((0.0..=MAX_COORDINATE).contains(&value), argument, "must be a number from 0 to 1e18")
}

#[inline]
pub fn positive(value: f64, argument: &'static str) -> Result<()> {
    require(value > 0.0 && value <= MAX_COORDINATE, argument, "must be above 0, and at most 1e18")
}

pub fn half_extents(sizes: &[f64]) -> Result<()> {
    sizes.iter().try_for_each(|size| not_negative(*size, "halfExtents"))
}

/// The unit vector along `vector`, which may be of any length but zero.
pub fn direction(vector: DVec3, argument: &'static str) -> Result<DVec3> {
    not_zero(vector, argument).map(|()| unit(vector))
}

#[inline(always)]
pub fn not_zero(vector: DVec3, argument: &'static str) -> Result<()> {
    if has_safe_length(vector) {
        return Ok(());
    }
    require(vector.is_finite(), argument, "must be finite")?;
    require(vector != DVec3::ZERO, argument, "must not be zero")
}

/// A character's or a marble's memory, as its `HEAD` first numbers and then rows of `ROW`.
#[cfg(feature = "wasm-world")]
pub fn memory<const HEAD: usize, const ROW: usize>(numbers: &[f64]) -> Result<(&[f64; HEAD], &[[f64; ROW]])> {
    require(numbers.iter().all(|number| number.abs() <= MAX_COORDINATE), "memory", COORDINATE_RULE)?;
    match numbers.split_first_chunk().map(|(head, rest)| (head, rest.as_chunks())) {
        Some((head, (rows, []))) => Ok((head, rows)),
        _ => Err(crate::error::Error::invalid("memory", "must be whole")),
    }
}
