//! Frees a mover that starts in overlap, by the shortest way that leads through no wall.
//!
//! Pushing out along the contacts' normals is exact for a shallow overlap. Deep in, the pushes may contradict each
//! other or wander, so likely directions are also tried one by one, and the cheapest way wins.

use std::ops::ControlFlow;

use glam::DVec3;

use super::log::{MoveLog, MovePhase, MoveStep, MoveStepKind};
use super::mover::{Mover, Pair};
use super::obstacle::Obstacle;
use super::plane_solver::{HalfSpace, nearest_allowed};
use crate::geometry::{Convex, Primitive, bisect};
use crate::math::tolerance::{CLEARLY_SHORTER, MARGIN, MESH_CLEARANCE, SAME_DIRECTION, SIMILAR_WAY_OUT};
use crate::math::{Ray, max, min, sort_by_key};
use crate::query::{BACK_COST, Hit, Options, Overlap, gap_along, surface_overlaps};

/// How many planes are gathered before pushing is given up for a search.
const MAX_PUSHES: usize = 24;

/// How many obstacles suggest directions for the search.
const MAX_SUGGESTIONS: usize = 12;

/// A push that is shorter than this fraction of the mover's size is taken without a search for a shorter one.
const SHALLOW: f64 = 0.02;

/// A mover that is in nothing goes at most this many skins to get its skin clear too.
const MAX_SKIN_PUSH: f64 = 100.0;

/// An obstacle may be this fraction of the skin too near, so that one that the last move stopped at is left alone.
const SKIN_ROUNDING: f64 = 1e-6;

/// How far a way out may lead before a freer passage is tried, in the mover's largest half extents.
const LONG_DETOUR: f64 = 32.0;
const SHORT_DETOUR: f64 = 4.0;

/// The same for the freest passage, which must find a way out of anything.
const LAST_RESORT: f64 = 1e9;

/// Each round of the search reaches this many times farther, and past the long detour twice as far.
///
/// Too small, and the search is slow. Too large, and it steps over a gap that the mover would fit in.
const SEARCH_GROWTH: f64 = 1.25;

/// The search finds a way's length to this fraction of itself.
const SEARCH_PRECISION: f64 = 1e-10;

/// Of two directions whose dot product is above this, within about 1°, only the first is searched along.
const SAME_SEARCH: f64 = 0.9999;

/// How far a mover may go to get out of overlap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depenetration {
    /// It goes a long way round, and as a last resort through anything.
    Unrestricted,
    /// It stays nearby, and never goes through a body that it is not already in.
    WithinWalls,
}

/// What the middle of a mover may pass through on its way out. Each allows more than the last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Passage {
    /// Only to the front of a surface that it is half through.
    Open,
    /// The solids that it is in.
    Solids,
    /// Any body that it is in.
    Bodies,
    Anything,
}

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

    fn is_free(&self, offset: DVec3) -> bool {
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
    fn push_out(&self, from: DVec3, gap: f64, deepest: &dyn Fn(DVec3) -> Option<Obstacle<'a>>) -> Option<DVec3> {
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

/// A mover that is in something.
struct Penetration<'t, 'a> {
    mover: &'t Mover<'a>,
    from: DVec3,
    overlaps: &'t [Obstacle<'a>],
}

impl Penetration<'_, '_> {
    fn way_out(&self, mode: Depenetration) -> Option<DVec3> {
        let mover = self.mover;
        let gap = if mover.as_parts().is_some() { MESH_CLEARANCE * mover.tolerance(self.from) } else { 0.0 };
        let deepest = |offset: DVec3| {
            if offset == self.from { self.overlaps.first().copied() } else { mover.overlaps(offset).first().copied() }
        };
        let pushed = mover.push_out(self.from, gap, &deepest).map(|offset| offset - self.from);

        let size = mover.bounds.half_extents().max_element();
        let (detour, last_resort) = match mode {
            Depenetration::Unrestricted => (LONG_DETOUR * size, Passage::Anything),
            Depenetration::WithinWalls => (SHORT_DETOUR * size, Passage::Bodies),
        };
        let passages = [Passage::Open, Passage::Solids, Passage::Bodies, Passage::Anything];
        let way = passages.into_iter().filter(|passage| *passage <= last_resort).find_map(|passage| {
            let pushed = pushed.filter(|way| self.allows(passage, *way));
            if pushed.is_some_and(|way| way.length() <= SHALLOW * mover.size) {
                return pushed;
            }
            let farthest = if passage == last_resort { LAST_RESORT * size } else { detour };
            self.search(passage, pushed.map_or(farthest, |way| CLEARLY_SHORTER * self.cost(way))).or(pushed)
        });
        way.map(|way| self.from + way)
    }

    /// The cheapest straight way out that costs less than `limit`. It goes ever farther along all the directions at once.
    fn search(&self, passage: Passage, mut limit: f64) -> Option<DVec3> {
        let is_free = |way: DVec3| self.mover.is_free(self.from + way);
        let size = self.mover.bounds.half_extents().max_element();
        let mut directions = self.directions();
        let mut best = None;
        let mut blocked = 0.0;
        let mut reach = max(self.mover.skin, SHALLOW * self.mover.size);
        while blocked < limit && !directions.is_empty() {
            directions.retain(|&direction| {
                let reach = min(reach, limit / self.cost(direction));
                if reach <= blocked {
                    return false;
                }
                if !is_free(direction * reach) {
                    return true;
                }
                let precision = max(SEARCH_PRECISION * reach, self.mover.tolerance(self.from));
                let way = direction * bisect((blocked, reach), &|_| precision, &|length| is_free(direction * length));
                if self.allows(passage, way) {
                    // A later direction must be clearly better, so ties go to the contacts' own normals.
                    limit = CLEARLY_SHORTER * self.cost(way);
                    best = Some(way);
                }
                false
            });
            blocked = reach;
            reach *= if reach < LONG_DETOUR * size { SEARCH_GROWTH } else { 2.0 };
        }
        best
    }

    /// The unit vectors that are worth trying, each once.
    fn directions(&self) -> Vec<DVec3> {
        let overlaps = || self.overlaps.iter().take(MAX_SUGGESTIONS);
        let fronts = || overlaps().filter_map(|overlap| overlap.part.front());
        let axes = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y];
        let mut likely: Vec<_> = fronts().chain(overlaps().map(Obstacle::normal)).chain(axes).collect();
        likely.extend(fronts().map(|front| -front));
        likely.extend(fronts().sum::<DVec3>().try_normalize());
        for convex in overlaps().map(|overlap| &overlap.part.convex).chain([&self.mover.shape]) {
            likely.extend(convex.primitive.face_normals().iter().flat_map(|normal| [*normal, -*normal]));
        }
        let mut directions: Vec<DVec3> = Vec::new();
        for direction in likely {
            if directions.iter().all(|other| other.dot(direction) < SAME_SEARCH) {
                directions.push(direction);
            }
        }
        directions
    }

    /// The fronts of the surfaces that the mover should come out in front of, with their bodies.
    fn fronts(&self) -> impl Iterator<Item = (DVec3, &Obstacle<'_>)> {
        // A convex shape's contacts have already been turned to the front wherever that is near enough.
        let is_wanted =
            |front: DVec3, overlap: &Obstacle| self.mover.as_parts().is_some() || front.dot(overlap.normal()) > 0.0;
        let all = self.overlaps.iter().filter_map(|overlap| Some((overlap.part.front()?, overlap)));
        all.filter(move |(front, overlap)| is_wanted(*front, overlap))
    }

    /// The length of a way out, or more if it leads behind the surfaces that the mover is in.
    fn cost(&self, way: DVec3) -> f64 {
        let front: DVec3 = self.fronts().map(|(front, _)| front).sum();
        way.length() * if way.dot(front) < -SAME_DIRECTION * way.length() { BACK_COST } else { 1.0 }
    }

    /// Whether the mover's middle passes through nothing on this `way` but what `passage` allows.
    fn allows(&self, passage: Passage, way: DVec3) -> bool {
        let mover = self.mover;
        let Ok(path) = Ray::new(mover.bounds.center() + self.from, way) else { return true };
        if passage == Passage::Anything {
            return true;
        }
        let options = Options { max_distance: way.length(), filter: mover.filter, ..Options::default() };
        let mut hits = mover.world.raycast_all(&path, &options).unwrap_or_default();
        hits.retain(|hit| mover.world.collider(hit.body).is_ok_and(|collider| mover.is_obstacle(collider)));

        // The middle of a mesh need not be in it at all, and one that is buried has to pass through what buries it.
        let least = match mover.as_parts() {
            Some(_) => Passage::Bodies,
            None if hits.iter().any(|hit| hit.inside) => Passage::Solids,
            None => Passage::Open,
        };
        let passage = if least > passage { least } else { passage };
        let is_passable = |hit: &Hit| {
            let is_on = |overlap: &Obstacle| overlap.part.collider.id == hit.body;
            let may_cross = |overlap: &Obstacle| match overlap.part.collider.parts() {
                Some(_) => passage >= Passage::Bodies,
                None => passage >= Passage::Solids,
            };
            let leads_to_front = |(front, overlap): (DVec3, &Obstacle)| is_on(overlap) && front.dot(hit.normal) > 0.0;
            hit.distance == 0.0
                || self.overlaps.iter().any(|overlap| is_on(overlap) && may_cross(overlap))
                || !hit.front_face && self.fronts().any(leads_to_front)
        };
        hits.iter().all(is_passable)
    }
}
