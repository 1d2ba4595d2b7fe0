//! A convex shape on its way through a world.

use glam::DVec3;

use crate::geometry::{Convex, Primitive, Separation, true_separation};
use crate::math::tolerance::{PARALLEL, TOUCH};
use crate::math::{Aabb, Ray, magnitude, max};
use crate::query::WorldPart;
use crate::world::{Filter, World};

/// An obstacle stops a move only if it would take this fraction of the clearance away.
///
/// Too small, and rounding makes a flat seam an obstacle. Too large, and a body at rest visibly sinks and is put back.
const SLOP: f64 = 1e-5;

/// An approach that has not settled in this many steps is taken as a touch, which is the safe side.
const MAX_STEPS: usize = 64;

pub(super) struct Mover<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,
    /// Where the shape was when the move began. Offsets are from there.
    pub shape: Convex<'a>,
    pub bounds: Aabb,
}

/// A part that is in the way.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub part: WorldPart<'a>,
    pub separation: Separation,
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
        self.world.each_body_in(Some(&region), &self.filter, &mut |collider| {
            collider.each_part_in(Some(&region), &mut |part| {
                let separation = true_separation(&shape, &part.convex, reach, self.tolerance(offset));
                if separation.gap < reach {
                    found.push(Obstacle { part: *part, separation, offset });
                }
            });
        });
        found
    }

    /// The first part that the shape comes within `clearance` of, going from the offset `from` to `to`.
    pub fn first_obstacle(&self, from: DVec3, to: DVec3, clearance: f64) -> Option<Obstacle<'a>> {
        let length = from.distance(to);
        let path = Ray { origin: self.bounds.center() + from, direction: (to - from).try_normalize()? };
        let reach =
            self.shape.primitive.corners().iter().map(|corner| corner.distance(self.bounds.center())).fold(0.0, max);
        let radius = reach + self.shape.radius + max(clearance, 0.0);

        let mut best: Option<(f64, Obstacle)> = None;
        self.world.each_part_along((path, length), radius, &self.filter, &mut |part| {
            let limit = best.map_or(length, |(distance, _)| distance);
            let rank = |distance: f64, part: &WorldPart| (distance, part.collider.id, part.triangle);
            let approach = Approach { mover: self, part, from, direction: path.direction };
            if let Some((distance, separation)) = approach.stop(clearance, limit, length)
                && best.is_none_or(|(least, best)| rank(distance, part) < rank(least, &best.part))
            {
                best = Some((distance, Obstacle { part: *part, separation, offset: from + path.direction * distance }));
            }
            best.map_or(length, |(distance, _)| distance)
        });
        best.map(|(_, obstacle)| obstacle)
    }
}

/// A straight move toward one part.
struct Approach<'a> {
    mover: &'a Mover<'a>,
    part: &'a WorldPart<'a>,
    from: DVec3,
    direction: DVec3,
}

impl Approach<'_> {
    /// How far the shape gets, if the part stops it within `limit` on a move of `length`, and what stops it.
    fn stop(&self, clearance: f64, limit: f64, length: f64) -> Option<(f64, Separation)> {
        let tolerance = self.mover.tolerance(self.from).max(self.part.collider.tolerance(0.0));
        let slop = SLOP * clearance.abs() + 4.0 * tolerance;
        if self.stays_off_its_plane(clearance - slop, length) {
            return None;
        }
        let (distance, separation) = self.advance(0.0, clearance, limit, 0.1 * slop)?;
        // Gliding past at the very clearance is not a hit. Going on must really come nearer.
        let (_, deeper) = self.advance(distance, clearance - slop, length, 0.1 * slop)?;
        let is_same_face = deeper.normal.dot(separation.normal) > 0.99;
        let chosen = if is_same_face && self.closing_speed(&separation) > 1e3 * PARALLEL { separation } else { deeper };
        (self.closing_speed(&chosen) > 1e3 * PARALLEL).then_some((distance, chosen))
    }

    /// The quick way past the triangles of a floor that the shape is sliding over.
    fn stays_off_its_plane(&self, clearance: f64, length: f64) -> bool {
        let Primitive::Triangle { corners, normal } = self.part.convex.primitive else { return false };
        let (low, high) = self.mover.shape.primitive.projection(normal);
        let (start, climb) = (normal.dot(self.from - corners.a), normal.dot(self.direction) * length);
        let needed = clearance + self.mover.shape.radius;
        low + start + climb.min(0.0) > needed || high + start + climb.max(0.0) < -needed
    }

    /// Conservative advancement (Mirtich 1996): the shape can always go as far as the plane that parts the two. For a
    /// straight move that is Newton's method, and it never oversteps.
    fn advance(&self, mut distance: f64, clearance: f64, limit: f64, precision: f64) -> Option<(f64, Separation)> {
        for steps_left in (0..MAX_STEPS).rev() {
            let shape = self.mover.shape.moved(self.from + self.direction * distance);
            // By the best axis alone, the clearance round a landing would stand proud of the ramp that leads to it.
            let tolerance = self.mover.tolerance(self.from);
            let separation = true_separation(&shape, &self.part.convex, clearance + precision, tolerance);
            if separation.gap <= clearance + precision || steps_left == 0 {
                return Some((distance, separation));
            }
            distance += (separation.gap - clearance) / self.closing_speed(&separation);
            if self.closing_speed(&separation) <= 0.0 || distance > limit {
                break;
            }
        }
        None
    }

    fn closing_speed(&self, separation: &Separation) -> f64 {
        -separation.normal.dot(self.direction)
    }
}
