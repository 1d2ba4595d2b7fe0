//! Why a 2D call was refused, and where.

use core::fmt;

use glam::DVec2;

/// An edge as the caller numbered it: from point `index` of ring `ring` to the next point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeName {
    /// 0 is the outer ring; the holes follow.
    pub ring: usize,
    /// The point at which the edge starts.
    pub index: usize,
}

/// Why a 2D call was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlanarError {
    /// A ring has fewer than three different points.
    TooFewPoints {
        /// The ring's number.
        ring: usize,
    },
    /// The point at which this edge starts is NaN, infinite or too large.
    BadPoint(EdgeName),
    /// The outer ring encloses nothing.
    NoArea,
    /// Two edges, of one ring or of two, pass through each other.
    Crossing {
        /// The two edges, the earlier one first.
        edges: [EdgeName; 2],
        /// Where they cross.
        at: DVec2,
    },
    /// A hole lies outside the outer ring, or in another hole.
    StrayHole {
        /// The hole's ring number.
        ring: usize,
        /// A point of it.
        at: DVec2,
    },
    /// The argument with this name is not a number that the call can use.
    BadArgument(&'static str),
}

impl fmt::Display for PlanarError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooFewPoints { ring } => write!(out, "ring {ring} has fewer than 3 different points"),
            Self::BadPoint(EdgeName { ring, index }) => {
                write!(out, "point {index} of ring {ring} must be two finite numbers, no larger than 1e100")
            }
            Self::NoArea => write!(out, "ring 0 encloses no area"),
            Self::Crossing { edges: [first, second], at } if first.ring == second.ring => write!(
                out,
                "ring {} crosses itself at {}, where edges {} and {} meet",
                first.ring,
                Coordinates(at),
                first.index,
                second.index
            ),
            Self::Crossing { edges: [first, second], at } => write!(
                out,
                "edge {} of ring {} crosses edge {} of ring {} at {}",
                first.index,
                first.ring,
                second.index,
                second.ring,
                Coordinates(at)
            ),
            Self::StrayHole { ring, at } => {
                write!(
                    out,
                    "ring {ring} is a hole, but at {} it lies outside ring 0 or in another hole",
                    Coordinates(at)
                )
            }
            Self::BadArgument(name) => write!(out, "{name} {}", rule_of(name)),
        }
    }
}

/// What is wrong with a refused argument, worded to follow its name.
fn rule_of(argument: &str) -> &'static str {
    match argument {
        "direction" => "must not be zero",
        "radius" => "must be from 0 to 1e100",
        "mass" => "must be from 0.001 to 1e9",
        "width" => "must be above 0, and at most 1e9",
        "points" => "must be two or more, within 1e9 of the origin",
        "top speed" => "must be from 0 to 1000",
        "entity" => "is not in the arena",
        "position" | "origin" => "is too far from the origin",
        _ => "is out of range",
    }
}

/// A point in a message, to nine digits, which leaves out the rounding of a crossing.
struct Coordinates(DVec2);

impl fmt::Display for Coordinates {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.0.to_array().map(|value| format!("{value:.8e}").parse().unwrap_or(value) + 0.0);
        write!(out, "({x}, {y})")
    }
}

impl std::error::Error for PlanarError {}
