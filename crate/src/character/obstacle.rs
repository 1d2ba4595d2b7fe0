//! What is in a mover's way: where it stands, and along a straight move.

use std::ops::ControlFlow;

use glam::DVec3;

use super::gathered::Gathered;
use super::mover::{Mover, Pair};
use crate::bvh::Limit;
use crate::geometry::{Approach, Convex, Separation, passes_beside, stays_clear, sweep_convex, true_separation};
use crate::math::tolerance::{FINER, MARGIN, PARALLEL, SAME_FACE};
use crate::math::{Span, max};
use crate::query::{Contact, Overlap, WorldPart};
use crate::world::BodyId;

/// A move that closes on an obstacle faster than this, for each unit of its length, is heading steeply into it.
const STEEP_CLOSING: f64 = 0.1;

/// One that closes more slowly than this is sliding along it.
const MIN_CLOSING: f64 = 1e3 * PARALLEL;

/// Two shapes that are more than this many slops apart have a normal that rounding cannot have turned.
const RELIABLE_GAP: f64 = 100.0;

/// A part of the world that is near a part of the mover.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub part: WorldPart<'a>,
    /// The mover's part, where it was when the move began.
    pub own: Convex<'a>,
    pub own_triangle: Option<u32>,
    /// Where the mover is.
    pub offset: DVec3,
    /// The separation of the two there.
    pub separation: Separation,
}

impl<'a> Obstacle<'a> {
    #[inline(always)]
    pub fn new(pair: Pair<'_, 'a>, offset: DVec3, separation: Separation) -> Self {
        Self { part: *pair.part, own: *pair.own, own_triangle: pair.own_triangle, offset, separation }
    }

    pub fn normal(&self) -> DVec3 {
        self.separation.normal
    }

    /// Orders obstacles from the nearest, the same way whatever order they were found in.
    pub fn rank(&self) -> Rank {
        Pair { own: &self.own, own_triangle: self.own_triangle, part: &self.part }.rank(&self.separation)
    }
}

type Rank = (f64, BodyId, Option<u32>, Option<u32>);

impl Pair<'_, '_> {
    fn rank(&self, separation: &Separation) -> Rank {
        (separation.gap, self.part.collider.id, self.part.triangle, self.own_triangle)
    }
}

impl<'a> Mover<'a> {
    /// An obstacle as the caller sees it. One that is only run into has no depth.
    pub(super) fn contact(&self, obstacle: &Obstacle) -> Contact {
        let tolerance = self.tolerance(obstacle.offset);
        let overlap = Overlap { part: obstacle.part, separation: obstacle.separation };
        let contact = overlap.contact(&obstacle.own.moved(obstacle.offset), tolerance);
        let depth = if contact.depth > MARGIN * tolerance { contact.depth } else { 0.0 };
        Contact { depth, own_triangle: obstacle.own_triangle, ..contact }
    }

    /// Calls `visit` with the obstacles that are nearer than `reach` at `offset`.
    pub(super) fn each_near(&self, offset: DVec3, reach: f64, visit: &mut dyn FnMut(Obstacle<'a>) -> ControlFlow<()>) {
        let tolerance = self.tolerance(offset);
        self.each_pair(offset, offset, reach, &mut |pair| {
            let shape = pair.own.moved(offset);
            let target = &pair.part.convex;
            if stays_clear(&shape, target, DVec3::ZERO, reach) || passes_beside(&shape, target, DVec3::ZERO, reach) {
                return Limit::CONTINUE;
            }
            let separation = true_separation(&shape, target, reach, tolerance);
            if separation.gap >= reach {
                Limit::CONTINUE
            } else {
                visit(Obstacle::new(pair, offset, separation)).into()
            }
        });
    }

    /// The nearest obstacle at `offset`, if any is nearer than `reach`.
    pub(super) fn nearest(&self, offset: DVec3, reach: f64) -> Option<Obstacle<'a>> {
        let mut nearest: Option<Obstacle> = None;
        self.each_near(offset, reach, &mut |obstacle| {
            if nearest.as_ref().is_none_or(|nearest| obstacle.rank() < nearest.rank()) {
                nearest = Some(obstacle);
            }
            ControlFlow::Continue(())
        });
        nearest
    }

    /// The first obstacle that the mover comes within its clearance of, on the way between two offsets. It is put in
    /// `first`, since it is large to return.
    pub(super) fn cast(&self, from: DVec3, to: DVec3, first: &mut Option<Obstacle<'a>>) {
        *first = None;
        let Some(direction) = (to - from).try_normalize() else { return };
        let length = from.distance(to);
        let mut limit = length;
        self.each_pair(from, to, self.clearance, &mut |pair| {
            if let Some((distance, separation)) = self.cast_pair(pair, from, direction, limit, length)
                && (distance < limit || first.as_ref().is_none_or(|first| pair.rank(&separation) < first.rank()))
            {
                *first = Some(Obstacle::new(pair, from + direction * distance, separation));
                limit = distance;
            }
            Limit::at(limit)
        });
    }

    /// The slop for one part at `offset`, which is never less than rounding.
    #[inline(always)]
    pub(super) fn slop_at(&self, part: &WorldPart, offset: DVec3) -> f64 {
        self.slop + MARGIN * max(self.tolerance(offset), part.collider.tolerance(0.0))
    }

    /// How far the mover gets, if this pair stops it within `limit` on a move of `length`, and their separation there.
    fn cast_pair(
        &self,
        pair: Pair,
        from: DVec3,
        direction: DVec3,
        limit: f64,
        length: f64,
    ) -> Option<(f64, Separation)> {
        let shape = pair.own.moved(from);
        let target = &pair.part.convex;
        let slop = self.slop_at(pair.part, from);
        // A gathered triangle has got past a plane of its own already, and a second seldom rules it out.
        let is_screened = self.gathered.is_some_and(Gathered::has_only_planes) && std::ptr::eq(pair.own, &self.shape);
        if stays_clear(&shape, target, direction * length, self.clearance - slop)
            || !is_screened && passes_beside(&shape, target, direction * limit, self.clearance + slop)
        {
            return None;
        }
        let tolerance = self.tolerance(from);
        let approach = Approach { direction, clearance: self.clearance, precision: FINER * slop, tolerance };
        let (distance, touch) = sweep_convex(&shape, target, &approach, Span { enter: 0.0, exit: limit })?;
        let closing_speed = |separation: &Separation| -separation.normal.dot(direction);

        // Sliding past at exactly the clearance is not a hit, so a second sweep checks that going on comes nearer. That
        // can be skipped if the move heads steeply in, and the normal is reliable.
        if closing_speed(&touch) > STEEP_CLOSING && touch.gap > RELIABLE_GAP * slop {
            return Some((distance, touch));
        }
        let nearer = Approach { clearance: self.clearance - slop, ..approach };
        let (_, deeper) = sweep_convex(&shape, target, &nearer, Span { enter: distance, exit: length })?;
        let is_closing = |separation: &Separation| closing_speed(separation) > MIN_CLOSING;
        let is_same_face = deeper.normal.dot(touch.normal) > SAME_FACE;
        let chosen = if is_same_face && is_closing(&touch) { touch } else { deeper };
        is_closing(&chosen).then_some((distance, chosen))
    }
}
