//! Why a query hit a body, or why not.

use glam::DVec3;

use super::gap::Gap;
use crate::math::{Ray, sort_by_key};
use crate::query::{Cast, ClosestHit, Hit, Options, RawHit, ShapeCast, Want};
use crate::shape::Part;
use crate::trace::Silent;
use crate::world::{BodyId, Collider, Filter};

/// What became of a body. The first of these that applies is the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is in the query's `exclude`, or its predicate refuses it.
    Excluded,
    /// The mask has none of its layers.
    Masked,
    /// It is a sensor, and the query does not ask for those.
    Sensor,
    /// The query passes it by. The margin is the smallest gap between the two, over the query's range.
    Missed,
    /// The query would have to go backward. The margin is how far.
    Behind,
    /// The query meets it from behind, and back faces are off.
    BackFace,
    /// The query would meet it with more range. The margin is how much more.
    BeyondRange,
    /// The query meets it, but took another hit. The margin is how much sooner that was.
    Occluded,
    /// It is in the result.
    Hit,
}

/// What became of one body, or one triangle, in a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The body.
    pub body: BodyId,
    /// What became of it.
    pub outcome: Outcome,
    /// By how much: see each outcome. 0 where there is nothing to measure.
    pub margin: f64,
    /// The hit that the query makes, or would with the obstacle out of the way. Behind, its distance is negative.
    pub hit: Option<Hit>,
    /// For a miss, where the query comes nearest.
    pub gap: Option<Gap>,
    /// When occluded, the body that was taken.
    pub occluder: Option<BodyId>,
}

impl Outcome {
    /// Why a filter hides a body, if it does.
    pub(crate) fn of_filter(filter: &Filter, collider: &Collider) -> Option<Self> {
        if !filter.lookup().keeps(collider.id) {
            Some(Self::Excluded)
        } else if collider.body.layers & filter.mask == 0 {
            Some(Self::Masked)
        } else {
            (collider.body.sensor && !filter.sensors).then_some(Self::Sensor)
        }
    }
}

impl Verdict {
    /// A verdict with nothing to measure.
    pub(crate) fn plain(body: BodyId, outcome: Outcome) -> Self {
        Self { body, outcome, margin: 0.0, hit: None, gap: None, occluder: None }
    }
}

/// The hits that a query returned, in two orders so that each verdict can find its own quickly.
pub(super) struct ReturnedHits<'a> {
    by_distance: &'a [Hit],
    pub by_body: Vec<&'a Hit>,
}

impl<'a> ReturnedHits<'a> {
    pub fn new(by_distance: &'a [Hit]) -> Self {
        let mut by_body: Vec<_> = by_distance.iter().collect();
        sort_by_key(&mut by_body, |hit| (0.0, hit.body.to_bits()));
        Self { by_distance, by_body }
    }

    /// The hits on one body, nearest first.
    fn on(&self, body: BodyId) -> impl Iterator<Item = &Hit> {
        let first = self.by_body.partition_point(|hit| hit.body < body);
        self.by_body[first..].iter().copied().take_while(move |hit| hit.body == body)
    }

    fn last_within(&self, distance: f64) -> Option<&Hit> {
        self.by_distance[..self.by_distance.partition_point(|hit| hit.distance <= distance)].last()
    }
}

/// The body, or the one triangle of it, that a verdict is about.
pub(crate) struct Subject<'a> {
    pub collider: &'a Collider,
    pub part: Option<Part>,
}

impl Subject<'_> {
    /// A query only tests what it cannot rule out, so this asks again, of the subject alone, with one rule at a time.
    pub(super) fn judge(&self, cast: &Cast, returned: &ReturnedHits) -> Verdict {
        let collider = self.collider;
        let options = cast.options;
        let blank = Verdict::plain(collider.id, Outcome::Hit);
        let unbounded = Options { max_distance: f64::INFINITY, back_faces: true, ..options };
        let freely =
            self.hit(&Cast { options: unbounded, end: if cast.moves() { f64::INFINITY } else { 0.0 }, ..*cast });

        if let Some(outcome) = Outcome::of_filter(&options.filter, collider) {
            return Verdict { outcome, hit: freely, ..blank };
        }
        if let Some(hit) = self.hit(cast) {
            let own = returned.on(hit.body).find(|returned| self.part.is_none() || returned.triangle == hit.triangle);
            return match (own, returned.last_within(hit.distance)) {
                (Some(returned), _) => Verdict { hit: Some(*returned), ..blank },
                (None, nearer) => {
                    // A query for any hit may have stopped at a farther one.
                    let margin = nearer.map_or(0.0, |returned| hit.distance - returned.distance);
                    let occluder = nearer.or(returned.by_distance.first()).map(|returned| returned.body);
                    Verdict { outcome: Outcome::Occluded, margin, hit: Some(hit), occluder, ..blank }
                }
            };
        }
        match (freely, self.hit_behind(cast)) {
            (Some(hit), _) if !hit.front_face && !options.back_faces && collider.parts().is_some() => {
                Verdict { outcome: Outcome::BackFace, hit: freely, ..blank }
            }
            (Some(hit), _) if cast.moves() => {
                let margin = hit.distance - options.max_distance.min(cast.end);
                Verdict { outcome: Outcome::BeyondRange, margin, hit: freely, ..blank }
            }
            (None, Some(hit)) => Verdict {
                outcome: Outcome::Behind,
                margin: options.min_distance - hit.distance,
                hit: Some(hit),
                ..blank
            },
            _ => {
                let gap = cast.shape.map_or_else(|| self.gap(cast), |shape| self.shape_gap(cast, shape));
                Verdict { outcome: Outcome::Missed, margin: gap.width, gap: Some(gap), ..blank }
            }
        }
    }

    /// The hit of the query run backward from where its range begins.
    fn hit_behind(&self, cast: &Cast) -> Option<Hit> {
        let from = cast.options.min_distance;
        let backward = Ray { origin: cast.ray.at(from), direction: DVec3::ZERO - cast.ray.direction };
        let options = Options { solid: cast.options.solid, ..Options::default() };
        let hit = self
            .hit(&Cast { shape: cast.shape, ..Cast::unchecked(backward, cast.radius, &options) })
            .filter(|_| cast.moves())?;
        Some(Hit { distance: from - hit.distance, ..hit })
    }

    fn hit(&self, cast: &Cast) -> Option<Hit> {
        let limit = cast.options.max_distance;
        if let (Some(shape), Some(part), Some(parts)) = (cast.shape, &self.part, self.collider.parts()) {
            let found = ShapeCast::new(self.collider, cast, shape).on_part(&parts, part, limit, &mut Silent);
            return found.map(|(raw, _)| raw.hit_on(self.collider, cast));
        }
        let raw: Option<RawHit> = match (&self.part, self.collider.surface_cast(cast)) {
            (Some(part), Some(surface)) if cast.radius > 0.0 => surface.touch(part, limit, &mut Silent),
            (Some(part), Some(surface)) => surface.cross(part, limit, &mut Silent),
            _ => {
                let mut closest = ClosestHit::within(limit, Want::Nearest);
                self.collider.collect_hits(cast, &mut closest, &mut Silent);
                closest.found().map(|(_, raw)| *raw)
            }
        };
        raw.map(|raw| raw.hit_on(self.collider, cast))
    }
}
