//! Finds what a mover starts in, and frees it.

use std::ops::ControlFlow;

use glam::DVec3;

use super::log::MoveLog;
use super::move_step::{MovePhase, MoveStep, MoveStepKind};
use super::mover::{Mover, Pair};
use super::obstacle::Obstacle;
use super::plane_solver::{HalfSpace, nearest_allowed};
use super::way_out::{Depenetration, MAX_SUGGESTIONS, Penetration};
use crate::geometry::{Convex, Primitive};
use crate::math::tolerance::{MARGIN, SIMILAR_WAY_OUT};
use crate::math::{max, sort_by_key};
use crate::query::{Overlap, gap_along, surface_overlaps};

/// How many planes are gathered before pushing is given up for a search.
const MAX_PUSHES: usize = 24;

/// A mover that is in nothing goes at most this many skins to get its skin clear too.
const MAX_SKIN_PUSH: f64 = 100.0;

/// An obstacle may be this fraction of the skin too near, so that one that the last move stopped at is left alone.
const SKIN_ROUNDING: f64 = 1e-6;

impl<'a> Mover<'a> {
    /// The nearest offset to `from` where the mover has its skin all round, or failing that is in nothing. Also returns
    /// the clearance that the mover can keep there.
    pub(super) fn depenetrate(&self, from: DVec3, mode: Depenetration, log: &mut MoveLog) -> (DVec3, f64) {
        log.phase = MovePhase::Free;
        if self.too_near(from).is_none() {
            return (from, self.clearance);
        }
        let overlaps = self.overlaps(from);
        let mut out = from;
        if let Some(deepest) = overlaps.first() {
            out = Penetration { mover: self, from, overlaps: &overlaps }.way_out(mode).unwrap_or(from);
            overlaps.iter().for_each(|overlap| log.touch(self.contact(overlap)));
            log.note(|| MoveStep::between(MoveStepKind::Freed, from, out).against(self.contact(deepest)));
        }

        // A gap that is only just wide enough has no room for a skin, and the mover must not be thrown out of it.
        let with_skin = self.push_out(out, self.skin, &|offset| self.too_near(offset));
        match with_skin.filter(|with_skin| with_skin.distance(out) <= MAX_SKIN_PUSH * self.skin) {
            Some(with_skin) => (with_skin, self.clearance),
            None => {
                let gap = self.too_near(out).map_or(self.skin, |nearest| nearest.separation.gap);
                (out, max(gap, 0.0))
            }
        }
    }

    /// What the mover is in at `offset`, deepest first.
    pub(super) fn overlaps(&self, offset: DVec3) -> Vec<Obstacle<'a>> {
        let mut found: Vec<Obstacle> = Vec::new();
        let mut surfaces = Vec::new();
        self.each_overlap(offset, &mut |obstacle| {
            let collider = obstacle.part.collider;
            if self.as_parts().is_some() {
                // Of the many pairs of triangles, the deepest for each way that the world's parts face is enough.
                let facing = |obstacle: &Obstacle| obstacle.part.front().unwrap_or(obstacle.normal());
                let is_full = found.len() == MAX_SUGGESTIONS;
                match found.iter_mut().find(|other| facing(other).dot(facing(&obstacle)) > SIMILAR_WAY_OUT) {
                    Some(other) if obstacle.rank() < other.rank() => *other = obstacle,
                    None if !is_full => found.push(obstacle),
                    _ => {}
                }
            } else if collider.parts().is_none() {
                found.push(obstacle);
            } else if surfaces.last() != Some(&collider.id) {
                // A body's parts come one after another.
                surfaces.push(collider.id);
                let overlaps = surface_overlaps(&self.shape.moved(offset), collider, MARGIN * self.tolerance(offset));
                found.extend(overlaps.iter().map(|Overlap { part, separation }| {
                    Obstacle::new(
                        Pair { own: &self.shape, own_triangle: obstacle.own_triangle, part },
                        offset,
                        *separation,
                    )
                }));
            }
            ControlFlow::Continue(())
        });
        sort_by_key(&mut found, |obstacle| (obstacle.separation.gap, obstacle.part.collider.id.to_bits()));
        found
    }

    /// Calls `visit` with the obstacles that the mover is in at `offset`.
    fn each_overlap(&self, offset: DVec3, visit: &mut dyn FnMut(Obstacle<'a>) -> ControlFlow<()>) {
        let tolerance = MARGIN * self.tolerance(offset);
        let reach = if self.as_parts().is_some() { tolerance } else { -tolerance };
        self.each_near(offset, reach, &mut |obstacle| {
            let is_in = obstacle.separation.gap < -tolerance
                || reach_behind_each_other(&obstacle.own.moved(offset), &obstacle.part.convex, MARGIN * tolerance);
            if is_in { visit(obstacle) } else { ControlFlow::Continue(()) }
        });
    }

    pub(super) fn is_free(&self, offset: DVec3) -> bool {
        let mut is_free = true;
        self.each_overlap(offset, &mut |_| {
            is_free = false;
            ControlFlow::Break(())
        });
        is_free
    }

    /// The nearest obstacle that is inside the skin at `offset`.
    fn too_near(&self, offset: DVec3) -> Option<Obstacle<'a>> {
        self.nearest(offset, self.skin * (1.0 - SKIN_ROUNDING) - MARGIN * self.tolerance(offset))
    }

    /// Pushes to a `gap` from the `deepest` obstacle, and then from the deepest that is left, minding all the planes so
    /// far. Going deepest first, the push out of a floor's face clears the seams between its tiles too.
    pub(super) fn push_out(
        &self,
        from: DVec3,
        gap: f64,
        deepest: &dyn Fn(DVec3) -> Option<Obstacle<'a>>,
    ) -> Option<DVec3> {
        let mut offset = from;
        let mut planes = Vec::new();
        for _ in 0..MAX_PUSHES {
            let Some(obstacle) = deepest(offset) else { return Some(offset) };
            let normal = obstacle.normal();
            planes.push(HalfSpace { normal, offset: normal.dot(offset) + gap - obstacle.separation.gap });
            offset = nearest_allowed(from, &planes, self.tolerance(offset))?;
        }
        None
    }
}

/// Whether two triangles each reach behind the other. If they also touch, their meshes overlap, even where no triangle
/// cuts another: two copies of a cube in one place meet along nothing but edges.
fn reach_behind_each_other(first: &Convex, second: &Convex, tolerance: f64) -> bool {
    let reaches_behind = |shape: &Convex, other: &Convex| {
        let Primitive::Triangle { normal, .. } = other.primitive else { return false };
        gap_along(shape, other, normal) < -tolerance
    };
    reaches_behind(first, second) && reaches_behind(second, first)
}
