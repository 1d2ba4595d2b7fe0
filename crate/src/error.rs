//! Why a call was refused. A refused call changes nothing.

use std::collections::TryReserveError;
use std::fmt;

/// The result of a call that checks its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. The variants are stable; the wording is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument breaks a rule.
    Invalid {
        /// The argument's name.
        argument: &'static str,
        /// The element at fault, when the argument is a list.
        index: Option<usize>,
        /// The rule, worded to follow the name: "must not be zero".
        rule: &'static str,
    },
    /// The id names no body of this world: it was removed, or never added.
    UnknownBody,
    /// There are more of something than hitlab holds.
    LimitExceeded {
        /// What there are too many of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The memory for a mesh or a body could not be had.
    OutOfMemory,
}

impl Error {
    pub(crate) const fn invalid(argument: &'static str, rule: &'static str) -> Self {
        Self::Invalid { argument, index: None, rule }
    }

    pub(crate) const fn invalid_at(argument: &'static str, index: usize, rule: &'static str) -> Self {
        Self::Invalid { argument, index: Some(index), rule }
    }
}

/// Refuses `argument` unless its rule `holds`.
#[inline]
pub(crate) fn require(holds: bool, argument: &'static str, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(argument, rule)) }
}

/// An empty list with room for `capacity` items, or an error where `Vec::with_capacity` would abort.
pub(crate) fn try_vec<T>(capacity: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity)?;
    #[cfg(target_arch = "wasm32")]
    require_headroom()?;
    Ok(list)
}

/// A list of `count` copies of `value`, or an error for want of memory.
pub(crate) fn try_filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    let mut list = try_vec(count)?;
    list.resize(count, value);
    Ok(list)
}

/// Refuses to use up the last of the memory. Queries and error messages make small lists that cannot be refused, and
/// in WebAssembly one that fails is a trap, which leaves its world borrowed for ever.
#[cfg(target_arch = "wasm32")]
#[inline(never)]
fn require_headroom() -> Result<()> {
    const PAGE_BYTES: usize = 1 << 16;
    const MAX_HEADROOM_BYTES: usize = 1 << 23;
    let sixteenth = core::arch::wasm32::memory_size::<0>() * (PAGE_BYTES / 16);
    let mut headroom = Vec::<u8>::new();
    headroom.try_reserve_exact(sixteenth.min(MAX_HEADROOM_BYTES))?;
    std::hint::black_box(&headroom);
    Ok(())
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { argument, index: None, rule } => write!(out, "{argument} {rule}"),
            Self::Invalid { argument, index: Some(index), rule } => write!(out, "{argument}[{index}] {rule}"),
            Self::UnknownBody => out.write_str("id names no body of this world: it was removed, or never added"),
            Self::LimitExceeded { what, limit } => write!(out, "too many {what}: the limit is {limit}"),
            Self::OutOfMemory => out.write_str("out of memory: dispose of meshes and worlds that are no longer needed"),
        }
    }
}

impl std::error::Error for Error {}
