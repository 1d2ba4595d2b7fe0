//! A convex shape on its way through a world.

use glam::DVec3;

use crate::geometry::{Convex, Core, Separation, true_separation};
use crate::math::tolerance::{PARALLEL, TOUCH};
use crate::math::{Aabb, Ray, magnitude, max};
use crate::query::Piece;
use crate::world::{Filter, World};

/// An obstacle stops a move only if it would take this fraction of the clearance away.
///
/// Too small, and rounding makes a flat seam an obstacle. Too large, and a body at rest visibly sinks and is put back.
const GIVE: f64 = 1e-5;

/// An approach that has not settled in this many steps is taken as a touch, which is the safe side.
const MOST_STEPS: usize = 64;

pub(super) struct Mover<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,
    /// Where the shape was when the move began. Offsets are from there.
    pub shape: Convex,
    pub bounds: Aabb,
}

/// A piece that is in the way.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub piece: Piece<'a>,
    pub parting: Separation,
    /// Where the shape is when it is this near.
    pub offset: DVec3,
}

impl<'a> Mover<'a> {
    pub fn tolerance(&self, offset: DVec3) -> f64 {
        TOUCH * (self.bounds.magnitude() + magnitude(offset))
    }

    /// The pieces that are nearer than `reach` to the shape at `offset`.
    pub fn near(&self, offset: DVec3, reach: f64) -> Vec<Obstacle<'a>> {
        let shape = self.shape.moved(offset);
        let region = Aabb::around(self.bounds.center() + offset, self.bounds.half_extents() + max(reach, 0.0));
        let mut found = Vec::new();
        self.world.each_body_in(Some(&region), &self.filter, &mut |placed| {
            placed.each_piece_in(Some(&region), &mut |piece| {
                let parting = true_separation(&shape, &piece.convex, reach, self.tolerance(offset));
                if parting.gap < reach {
                    found.push(Obstacle { piece: *piece, parting, offset });
                }
            });
        });
        found
    }

    /// The first piece that the shape comes within `clearance` of, going from the offset `from` to `to`.
    pub fn first_obstacle(&self, from: DVec3, to: DVec3, clearance: f64) -> Option<Obstacle<'a>> {
        let length = from.distance(to);
        let path = Ray { origin: self.bounds.center() + from, direction: (to - from).try_normalize()? };
        let reach = self.shape.core.corners().iter().map(|corner| corner.distance(self.bounds.center())).fold(0.0, max);
        let radius = reach + self.shape.radius + max(clearance, 0.0);

        let mut best: Option<(f64, Obstacle)> = None;
        self.world.each_piece_along((path, length), radius, &self.filter, &mut |piece| {
            let limit = best.map_or(length, |(distance, _)| distance);
            let rank = |distance: f64, piece: &Piece| (distance, piece.placed.id, piece.triangle);
            let approach = Approach { mover: self, piece, from, direction: path.direction };
            if let Some((distance, parting)) = approach.stop(clearance, limit, length)
                && best.is_none_or(|(least, best)| rank(distance, piece) < rank(least, &best.piece))
            {
                best = Some((distance, Obstacle { piece: *piece, parting, offset: from + path.direction * distance }));
            }
            best.map_or(length, |(distance, _)| distance)
        });
        best.map(|(_, obstacle)| obstacle)
    }
}

/// A straight move toward one piece.
struct Approach<'a> {
    mover: &'a Mover<'a>,
    piece: &'a Piece<'a>,
    from: DVec3,
    direction: DVec3,
}

impl Approach<'_> {
    /// How far the shape gets, if the piece stops it within `limit` on a move of `length`, and what stops it.
    fn stop(&self, clearance: f64, limit: f64, length: f64) -> Option<(f64, Separation)> {
        let tolerance = self.mover.tolerance(self.from).max(self.piece.placed.tolerance(0.0));
        let give = GIVE * clearance.abs() + 4.0 * tolerance;
        if self.stays_off_its_plane(clearance - give, length) {
            return None;
        }
        let (distance, parting) = self.advance(0.0, clearance, limit, 0.1 * give)?;
        // Gliding past at the very clearance is not a hit. Going on must really come nearer.
        let (_, deeper) = self.advance(distance, clearance - give, length, 0.1 * give)?;
        let is_same_face = deeper.normal.dot(parting.normal) > 0.99;
        let chosen = if is_same_face && self.closing_speed(&parting) > 1e3 * PARALLEL { parting } else { deeper };
        (self.closing_speed(&chosen) > 1e3 * PARALLEL).then_some((distance, chosen))
    }

    /// The quick way past the triangles of a floor that the shape is sliding over.
    fn stays_off_its_plane(&self, clearance: f64, length: f64) -> bool {
        let Core::Triangle { corners, normal } = self.piece.convex.core else { return false };
        let (low, high) = self.mover.shape.core.shadow(normal);
        let (start, climb) = (normal.dot(self.from - corners.a), normal.dot(self.direction) * length);
        let needed = clearance + self.mover.shape.radius;
        low + start + climb.min(0.0) > needed || high + start + climb.max(0.0) < -needed
    }

    /// Conservative advancement (Mirtich 1996): the shape can always go as far as the plane that parts the two. For a
    /// straight move that is Newton's method, and it never oversteps.
    fn advance(&self, mut distance: f64, clearance: f64, limit: f64, precision: f64) -> Option<(f64, Separation)> {
        for steps_left in (0..MOST_STEPS).rev() {
            let shape = self.mover.shape.moved(self.from + self.direction * distance);
            // By the best axis alone, the clearance round a landing would stand proud of the ramp that leads to it.
            let tolerance = self.mover.tolerance(self.from);
            let parting = true_separation(&shape, &self.piece.convex, clearance + precision, tolerance);
            if parting.gap <= clearance + precision || steps_left == 0 {
                return Some((distance, parting));
            }
            distance += (parting.gap - clearance) / self.closing_speed(&parting);
            if self.closing_speed(&parting) <= 0.0 || distance > limit {
                break;
            }
        }
        None
    }

    fn closing_speed(&self, parting: &Separation) -> f64 {
        -parting.normal.dot(self.direction)
    }
}
