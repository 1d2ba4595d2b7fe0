//! A query with its working shown.

mod gap;
mod shape_gap;
mod verdict;

use crate::error::{Error, Result};
use crate::math::{Aabb, Frame, Triangle, max, sort_by_key};
use crate::query::{Cast, Hit, Options, Want};
use crate::shape::AnyParts;
use crate::trace::{MAX_STEPS, Trace};
use crate::world::{BodyId, Collider, World};
pub use gap::Gap;
use gap::{lower_bound, useful_ends};
pub use verdict::{Outcome, Verdict};
use verdict::{ReturnedHits, Subject};

/// A world with no more bodies than this gets a verdict for every one.
pub const MAX_VERDICTS: usize = 256;

/// In a bigger world, how many of the nearest misses get one,
/// and how many of the bodies in the path that did not count.
const NEAREST_JUDGED: usize = 32;

/// What [`World::explain`] is asked about in particular.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    /// A body that gets a verdict, however big the world.
    pub body: Option<BodyId>,
    /// One of that body's triangles. The body may be left out when only one has triangles.
    pub triangle: Option<u32>,
}

/// The last place at which a query could still have hit a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// The traversal never came to the body, or the body's filter or bounds turned it away.
    Body,
    /// A box of the mesh's tree was ruled out, or was never opened because the query was done.
    Box {
        /// The depth of the box, where 0 is the root's children.
        depth: u32,
        /// The box, in `frame`.
        bounds: Aabb,
        /// The body's frame.
        frame: Frame,
    },
    /// The triangle itself was tested.
    Triangle,
}

/// What became of the one triangle that was asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriangleReport {
    /// Its number.
    pub number: u32,
    /// Its corners, in the world.
    pub corners: Triangle,
    /// What testing it alone shows.
    pub verdict: Verdict,
    /// How far the real query got toward it.
    pub stage: Stage,
}

/// A query's answer, with how it was reached and what became of everything else.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Bit for bit what the plain query gives.
    pub hits: Vec<Hit>,
    /// The steps of that very query.
    pub trace: Trace,
    /// By id. In a big world: the bodies that were hit, the nearest of the others, and the one asked about.
    pub verdicts: Vec<Verdict>,
    /// The triangle that was asked about.
    pub triangle: Option<TriangleReport>,
}

impl World {
    /// Runs a ray or a sweep, and says for each body whether it was hit, and if not, why not and by how much.
    pub fn explain(&self, cast: &Cast, want: Want, focus: &Focus) -> Result<Explanation> {
        cast.options.filter.shared(|filter| {
            self.explain_cast(&Cast { options: Options { filter: *filter, ..cast.options }, ..*cast }, want, focus)
        })
    }

    fn explain_cast(&self, cast: &Cast, want: Want, focus: &Focus) -> Result<Explanation> {
        let asked = focus.body.map(|id| self.collider(id)).transpose()?;
        let subject = focus.triangle.map(|number| self.triangle_subject(asked, number)).transpose()?;
        let path = subject.as_ref().map_or(Vec::new(), Subject::path);

        let mut trace = Trace::new(MAX_STEPS);
        if let Some(subject) = &subject {
            trace.follow(subject.collider.id.to_bits(), path.iter().map(|(child, _)| *child).collect());
        }
        let hits = trace.record(|observer| self.cast(cast, want, observer));

        let returned = ReturnedHits::new(&hits);
        let judge = |collider| Subject { collider, part: None }.judge(cast, &returned);
        let mut verdicts: Vec<_> = if self.len() <= MAX_VERDICTS {
            self.bodies().map(judge).collect()
        } else {
            let by_body = returned.by_body.chunk_by(|a, b| a.body == b.body);
            let named = by_body.filter_map(|hits| self.collider(hits[0].body).ok()).chain(asked);
            named.map(judge).chain(self.nearest_verdicts(cast, &judge)).collect()
        };
        sort_by_key(&mut verdicts, |verdict| (0.0, verdict.body.to_bits()));
        verdicts.dedup_by_key(|verdict| verdict.body);

        let triangle = subject.and_then(|subject| {
            let part = subject.part?;
            let frame = subject.collider.frame;
            let stage = match trace.levels_reached() {
                0 => Stage::Body,
                levels if levels > path.len() => Stage::Triangle,
                levels => Stage::Box { depth: levels as u32 - 1, bounds: path[levels - 1].1, frame },
            };
            let corners = frame.triangle_to_world(&part.triangle);
            Some(TriangleReport { number: part.number, corners, verdict: subject.judge(cast, &returned), stage })
        });
        Ok(Explanation { hits, trace, verdicts, triangle })
    }

    fn triangle_subject<'a>(&'a self, asked: Option<&'a Collider>, number: u32) -> Result<Subject<'a>> {
        let surface_of =
            |collider: &'a Collider| Some((collider, collider.parts().filter(AnyParts::numbers_its_parts)?));
        let mut surfaces = self.bodies().filter_map(surface_of);
        let (collider, surface) = match (asked, surfaces.next(), surfaces.next()) {
            (Some(collider), ..) => {
                surface_of(collider).ok_or(Error::invalid("body", "must be a mesh, a height field or a triangle"))?
            }
            (None, Some(only), None) => only,
            _ => return Err(Error::invalid("triangle", "needs `body` too, to say whose it is")),
        };
        let (part, _) = surface.find(number).ok_or(Error::invalid("triangle", "is out of range for that body"))?;
        Ok(Subject { collider, part: Some(part) })
    }

    /// The verdicts of the nearest misses, and of the nearest bodies that are in the path and still did not count.
    fn nearest_verdicts<'a>(&'a self, cast: &Cast, judge: &dyn Fn(&'a Collider) -> Verdict) -> Vec<Verdict> {
        let gap_bound = |collider: &Collider| {
            let bounds = collider.bounds();
            bounds.map_or(0.0, |around| max(lower_bound(useful_ends(cast, bounds), &around) - cast.radius, 0.0))
        };
        let mut candidates: Vec<_> = self.bodies().map(|collider| (gap_bound(collider), collider)).collect();
        sort_by_key(&mut candidates, |(least, _)| (*least, 0));

        let mut misses: Vec<Verdict> = Vec::new();
        let mut others = Vec::new();
        for (least, collider) in candidates {
            if misses.get(NEAREST_JUDGED - 1).is_some_and(|last| last.margin < least) {
                break;
            }
            let verdict = judge(collider);
            if verdict.outcome == Outcome::Missed {
                misses.insert(misses.partition_point(|miss| miss.margin <= verdict.margin), verdict);
                misses.truncate(NEAREST_JUDGED);
            } else if verdict.hit.is_some() {
                others.push(verdict);
            }
        }
        sort_by_key(&mut others, |verdict| (verdict.hit.map_or(0.0, |hit| hit.distance.abs()), 0));
        misses.extend(others.into_iter().take(NEAREST_JUDGED));
        misses
    }
}

impl Subject<'_> {
    /// The child words and boxes that lead from the root of a mesh's tree down to the triangle.
    fn path(&self) -> Vec<(u32, Aabb)> {
        let found = self.collider.parts().zip(self.part).and_then(|(parts, part)| parts.find(part.number));
        found.map_or(Vec::new(), |(_, path)| path)
    }
}
