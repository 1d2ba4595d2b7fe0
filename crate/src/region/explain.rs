//! An overlap query with its working shown.

use std::collections::BTreeMap;

use glam::DVec3;

use super::Coverage;
use crate::error::Result;
use crate::explain::{Explanation, Gap, MAX_VERDICTS, Outcome, Verdict};
use crate::math::sort_by_key;
use crate::query::{Contact, Distance, Hit, Probe};
use crate::shape::Feature;
use crate::trace::{MAX_STEPS, Trace};
use crate::world::{BodyId, Collider, Filter, World};

/// In a big world, how many of the bodies whose boxes are nearest get a verdict, besides those that count.
const NEAREST_JUDGED: usize = 64;

/// A depth is found for each triangle that the probe touches. A surface with more than this goes without one.
const MAX_MEASURED_TRIANGLES: usize = 128;

impl World {
    /// Runs [`Self::overlaps`] for a probe, and says for each body whether it counts, and if not, how far away it is.
    /// There is a hit at distance 0 for each body of the result, in its order. `asked` is sure to get a verdict.
    pub fn explain_overlaps<'a>(
        &self,
        probe: impl Into<Probe<'a>>,
        coverage: Coverage,
        filter: &Filter,
        asked: Option<BodyId>,
    ) -> Result<Explanation> {
        let probe = probe.into();
        let own = &*self.probe_for(probe, coverage)?;
        let asked = asked.map(|id| self.collider(id)).transpose()?;
        let mut trace = Trace::new(MAX_STEPS);
        let mut found = self.bodies_in_probe(own, coverage, filter, &mut trace);
        sort_by_key(&mut found, |id| (0.0, id.to_bits()));

        // Contacts come deepest first, so the first with each body is kept.
        let mut deepest = BTreeMap::new();
        let is_crowded = |id: &BodyId| {
            self.triangles_in(*id, probe, Coverage::Touching).is_ok_and(|found| found.len() > MAX_MEASURED_TRIANGLES)
        };
        let crowded: Vec<_> = self.bodies().map(|body| body.id).filter(is_crowded).collect();
        for contact in self.contacts(probe, &Filter { sensors: true, exclude: &crowded, ..Filter::default() })? {
            deepest.entry(contact.body).or_insert(contact);
        }

        let judge = |collider: &Collider| -> Result<Verdict> {
            let id = collider.id;
            if id == own.id {
                return Ok(Verdict::plain(id, Outcome::Excluded));
            }
            let Distance { distance, points } = self.distance(probe, id)?;
            let counts = found.binary_search(&id).is_ok();
            let hit = (counts || own.touches(collider)).then(|| hit_of(id, points[1], deepest.get(&id)));
            let outcome =
                Outcome::of_filter(filter, collider).unwrap_or(if counts { Outcome::Hit } else { Outcome::Missed });
            if outcome != Outcome::Missed || hit.is_some() {
                return Ok(Verdict { hit, ..Verdict::plain(id, outcome) });
            }
            let [from, to] = points;
            let gap = Gap { width: distance, from, to, distance: 0.0, feature: Feature::Surface, triangle: None };
            Ok(Verdict { margin: distance, gap: Some(gap), ..Verdict::plain(id, outcome) })
        };
        let verdicts = self.worth_judging(own, &found, asked).into_iter().map(judge).collect::<Result<Vec<_>>>()?;
        let hits = verdicts.iter().filter(|verdict| verdict.outcome == Outcome::Hit).filter_map(|verdict| verdict.hit);
        Ok(Explanation { hits: hits.collect(), trace, verdicts, triangle: None })
    }

    /// By id: every body of a small world. In a big one, those that count, the nearest, and the one asked about.
    fn worth_judging<'a>(
        &'a self,
        probe: &Collider,
        found: &[BodyId],
        asked: Option<&'a Collider>,
    ) -> Vec<&'a Collider> {
        let mut bodies: Vec<_> = self.bodies().collect();
        if bodies.len() > MAX_VERDICTS {
            let box_gap = |body: &Collider| {
                let (own, other) = probe.bounds().zip(body.bounds())?;
                Some((own.min - other.max).max(other.min - own.max).max(DVec3::ZERO).length())
            };
            bodies.retain(|body| found.binary_search(&body.id).is_err());
            sort_by_key(&mut bodies, |body| (box_gap(body).unwrap_or(0.0), body.id.to_bits()));
            bodies.truncate(NEAREST_JUDGED);
            bodies.extend(found.iter().filter_map(|id| self.collider(*id).ok()).chain(asked));
        }
        sort_by_key(&mut bodies, |body| (0.0, body.id.to_bits()));
        bodies.dedup_by_key(|body| body.id);
        bodies
    }
}

/// Two shapes that only touch have no contact, and nor has a surface with too many triangles to measure. Then the hit
/// has a point that they share, and no normal or depth.
fn hit_of(body: BodyId, shared: DVec3, contact: Option<&Contact>) -> Hit {
    let depth = contact.map_or(0.0, |contact| contact.depth);
    Hit {
        body,
        distance: 0.0,
        point: contact.map_or(shared, |contact| contact.point),
        normal: contact.map_or(DVec3::ZERO, |contact| contact.normal),
        front_face: true,
        inside: depth > 0.0,
        depth,
        triangle: contact.and_then(|contact| contact.triangle),
        barycentric: None,
    }
}
