use glam::DVec3;

use crate::geometry::{Simplex, SupportPoint};

/// The convex hull of some points, padded by a radius. A box is its corners, and a sphere is its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaddedPoints<'a> {
    /// At least one.
    pub points: &'a [DVec3],
    /// 0 for a shape with flat faces.
    pub radius: f64,
}

impl PaddedPoints<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let farther = |a: DVec3, b: DVec3| if (b - a).dot(direction) > 0.0 { b } else { a };
        let corner = self.points.iter().copied().reduce(farther).unwrap_or_default();
        corner + direction.normalize_or_zero() * self.radius
    }
}

/// One turn of the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GjkRound {
    /// The distance so far.
    pub distance: f64,
    /// The support point that it then found on each shape.
    pub points: [DVec3; 2],
}

/// All the turns of the loop.
#[derive(Clone, Debug, PartialEq)]
pub struct GjkRun {
    /// The last has the answer.
    pub rounds: Vec<GjkRound>,
    /// False if it had to be stopped from outside.
    pub ended: bool,
}

/// The distance between two shapes by GJK, which goes on until it finds a point that it already has.
///
/// Flat shapes run out of corners. A curved one has a new point for every direction, so only a lucky rounding ends the
/// loop. The textbook has no `max_rounds`: that is here so that the page does not hang.
pub fn gjk_distance(first: &PaddedPoints, second: &PaddedPoints, max_rounds: usize) -> GjkRun {
    let support = |direction: DVec3| {
        let on_first = first.support(direction);
        let on_second = second.support(-direction);
        SupportPoint { on_first, on_second, difference: on_first - on_second }
    };
    let mut simplex = Simplex::default();
    simplex.push(support(DVec3::NEG_Y));

    let mut rounds = Vec::new();
    while rounds.len() < max_rounds {
        let closest = simplex.reduce(DVec3::ZERO);
        let found = support(-closest);
        rounds.push(GjkRound { distance: closest.length(), points: [found.on_first, found.on_second] });

        // The fault: it asks for the very same point, and not for one that is no nearer.
        let is_known = (0..simplex.size()).any(|index| simplex.corner(index) == found.difference);
        if is_known || closest == DVec3::ZERO {
            return GjkRun { rounds, ended: true };
        }
        simplex.push(found);
    }
    GjkRun { rounds, ended: false }
}
