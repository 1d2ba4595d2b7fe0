//! Frees a shape that starts in overlap.

use std::ops::Range;

use glam::DVec3;

use super::mover::{Mover, Obstacle};
use super::plane_solver::{HalfSpace, nearest_allowed};
use crate::geometry::bisect;
use crate::math::{Ray, min};
use crate::query::{Hit, Options};

/// How many planes are gathered before pushing is given up for a search.
const MAX_PUSHES: usize = 24;

/// How far a squeezed shape goes to get out without passing through a wall, in its largest half extents.
const FARTHEST_DETOUR: f64 = 32.0;

/// A place to start a move from.
pub(super) struct Start<'a> {
    pub offset: DVec3,
    /// The room that the shape has there: the skin, or less in a tight spot.
    pub clearance: f64,
    /// What it was pushed out of.
    pub overlaps: Vec<Obstacle<'a>>,
}

impl<'a> Mover<'a> {
    /// The nearest place where the shape has its `skin` all round, or failing that is at least not in anything.
    pub fn free_start(&self, skin: f64) -> Start<'a> {
        let tolerance = self.tolerance(DVec3::ZERO);
        let mut overlaps = Vec::new();
        let out = self.way_out(skin, &mut overlaps);
        overlaps.retain(|obstacle| obstacle.separation.gap < -4.0 * tolerance);

        // A gap that is only just wide enough has no room for a skin, and the shape must not be thrown out of it.
        let roomy = self.push_out(out, skin, &mut Vec::new()).filter(|roomy| roomy.distance(out) <= 100.0 * skin);
        let offset = roomy.unwrap_or(out);
        let clearance = self.near(offset, skin).iter().map(|obstacle| obstacle.separation.gap).fold(skin, min);
        Start { offset, clearance, overlaps }
    }

    /// The way out that goes through nothing. Failing that, one through the solids that it is in, and failing that, any.
    fn way_out(&self, skin: f64, overlaps: &mut Vec<Obstacle<'a>>) -> DVec3 {
        let pushed = self.push_out(DVec3::ZERO, 0.0, overlaps);
        let size = self.bounds.half_extents().max_element();
        let first = skin.max(1e-3 * size);
        let nearby = [false, true].into_iter().find_map(|may_dig| {
            let is_open = |offset: DVec3| !self.tunnels(offset, overlaps, may_dig);
            let search = || self.search_out(overlaps, first..FARTHEST_DETOUR * size, 1.25, &is_open);
            pushed.filter(|offset| is_open(*offset)).or_else(search)
        });
        nearby.or(pushed).or_else(|| self.search_out(overlaps, first..1e12 * first, 2.0, &|_| true)).unwrap_or_default()
    }

    /// Whether the shape's middle goes through anything on its way to `offset`. One that is buried may always dig
    /// through the solids that it overlaps.
    fn tunnels(&self, offset: DVec3, overlaps: &[Obstacle], may_dig: bool) -> bool {
        let Ok(path) = Ray::new(self.bounds.center(), offset) else { return false };
        let options = Options { max_distance: offset.length(), filter: self.filter, ..Options::default() };
        let hits = self.world.raycast_all(&path, &options).unwrap_or_default();
        let may_dig = may_dig || hits.iter().any(|hit| hit.inside);
        let is_overlapped = |hit: &Hit| overlaps.iter().any(|overlap| overlap.part.collider.id == hit.body);
        let is_dug = |hit: &Hit| may_dig && hit.triangle.is_none() && is_overlapped(hit);
        hits.iter().any(|hit| hit.distance > 0.0 && !is_dug(hit))
    }

    /// Pushes out of the deepest part, and then of the deepest that is left, minding all the planes so far. Going
    /// deepest first, a floor's face clears its seams before they are ever asked.
    fn push_out(&self, from: DVec3, clearance: f64, pushed_by: &mut Vec<Obstacle<'a>>) -> Option<DVec3> {
        let (mut offset, mut spaces) = (from, Vec::new());
        for _ in 0..MAX_PUSHES {
            let tolerance = self.tolerance(offset);
            let rank =
                |obstacle: &Obstacle| (obstacle.separation.gap, obstacle.part.collider.id, obstacle.part.triangle);
            let near = self.near(offset, clearance * (1.0 - 1e-6) - 4.0 * tolerance).into_iter();
            let Some(deepest) = near.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a }) else {
                return Some(offset);
            };

            let normal = deepest.separation.normal;
            spaces.push(HalfSpace { normal, offset: normal.dot(offset) + clearance - deepest.separation.gap });
            pushed_by.push(deepest);
            offset = nearest_allowed(from, &spaces, tolerance)?;
        }
        None
    }

    /// When the pushes contradict each other, as deep in the joint of two boxes, tries each way out in turn.
    /// It goes `growth` times as far along every way, until one `is_open` and ends free.
    fn search_out(
        &self,
        overlaps: &[Obstacle],
        reaches: Range<f64>,
        growth: f64,
        is_open: &dyn Fn(DVec3) -> bool,
    ) -> Option<DVec3> {
        let is_free = |offset: DVec3| self.near(offset, -4.0 * self.tolerance(offset)).is_empty();
        let axes = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y];
        let ways: Vec<_> =
            axes.into_iter().chain(overlaps.iter().take(6).map(|overlap| overlap.separation.normal)).collect();

        let mut reach = reaches.start;
        while reach < reaches.end {
            let shortest = |way: &DVec3| {
                way * bisect((reach / growth, reach), &|_| 7e-10 * reach, &|distance| is_free(way * distance))
            };
            let exits = ways.iter().filter(|way| is_open(**way * reach) && is_free(**way * reach)).map(shortest);
            if let Some(exit) = exits.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a }) {
                return Some(exit);
            }
            reach *= growth;
        }
        None
    }
}
