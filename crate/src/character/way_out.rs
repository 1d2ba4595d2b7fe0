//! The search for the shortest way out of an overlap that leads through no wall.
//!
//! Pushing out along the contacts' normals is exact for a shallow overlap. Deep in, the pushes may contradict each
//! other or wander, so likely directions are also tried one by one, and the cheapest way wins.

use glam::DVec3;

use super::mover::Mover;
use super::obstacle::Obstacle;
use crate::geometry::bisect;
use crate::math::tolerance::{CLEARLY_SHORTER, MESH_CLEARANCE, SAME_DIRECTION};
use crate::math::{Ray, max, min};
use crate::query::{BACK_COST, Hit, Options};

/// How many obstacles suggest directions for the search.
pub(super) const MAX_SUGGESTIONS: usize = 12;

/// A push that is shorter than this fraction of the mover's size is taken without a search for a shorter one.
const SHALLOW: f64 = 0.02;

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

/// A mover that is in something.
pub(super) struct Penetration<'t, 'a> {
    pub mover: &'t Mover<'a>,
    pub from: DVec3,
    pub overlaps: &'t [Obstacle<'a>],
}

impl Penetration<'_, '_> {
    pub fn way_out(&self, mode: Depenetration) -> Option<DVec3> {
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

    /// The cheapest straight way out that costs less than `limit`.
    /// It goes ever farther along all the directions at once.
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
