//! Moves a body as far as it can go, sliding along what is in the way.

use glam::DVec3;

use super::gathered::{GATHER_SKINS, Gathered};
use super::log::MoveLog;
use super::move_step::{MoveExplanation, MovePhase, MoveStep, MoveStepKind};
use super::mover::Mover;
use super::slide::Toward;
use super::way_out::Depenetration;
use crate::error::Result;
use crate::math::check;
use crate::query::Contact;
use crate::world::{BodyId, Filter, World};

/// Where a slide ended, and what it met on the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The body's new position.
    pub position: DVec3,
    /// What it started in, with the depth, and then what it ran into, in order, with depth 0.
    pub contacts: Vec<Contact>,
}

impl World {
    /// Moves a body by `delta`, or to the nearest place to there that it can slide to. It keeps a gap of `skin`, by
    /// default a thousandth of its smallest half extent, and is first freed from anything that it is in.
    pub fn move_and_slide(&mut self, id: BodyId, delta: DVec3, skin: Option<f64>, filter: &Filter) -> Result<Slide> {
        let slide = self.plan_slide(id, delta, skin, filter, &mut MoveLog::default())?;
        self.set_position(id, slide.position)?;
        Ok(slide)
    }

    /// What [`Self::move_and_slide`] would give, with each cast and plane. It moves nothing.
    pub fn explain_slide(
        &self,
        id: BodyId,
        delta: DVec3,
        skin: Option<f64>,
        filter: &Filter,
    ) -> Result<MoveExplanation<Slide>> {
        let mut log = MoveLog::explaining(self.body(id)?.position);
        let slide = self.plan_slide(id, delta, skin, filter, &mut log)?;
        Ok(log.explain(slide))
    }

    /// Works out a slide, and leaves the body where it is.
    pub(crate) fn plan_slide(
        &self,
        id: BodyId,
        delta: DVec3,
        skin: Option<f64>,
        filter: &Filter,
        log: &mut MoveLog,
    ) -> Result<Slide> {
        let start = self.body(id)?.position;
        check::point(delta, "delta")?;
        skin.map_or(Ok(()), |skin| check::not_negative(skin, "skin"))?;
        let mut gathered = Gathered::new();
        let mut mover = Mover::body(self, id, delta, skin, filter)?;

        // A slide only ever gets nearer to its target, so this holds all of a short one.
        let is_short = delta.length() <= mover.size;
        let region = mover.region(delta, delta, delta.length() + GATHER_SKINS * mover.skin);
        if is_short && mover.gather(region, &mut gathered) {
            mover.gathered = Some(&gathered);
        }
        let (freed, clearance) = mover.depenetrate(DVec3::ZERO, Depenetration::Unrestricted, log);
        mover.set_clearance(clearance);

        log.phase = MovePhase::Slide;
        let end = mover.slide(freed, &mut Toward(delta), log);
        log.note(|| {
            let shortfall = end.offset.distance(delta);
            let blocker = end.touching.last().filter(|_| shortfall > 2.0 * mover.skin);
            let kind = if blocker.is_some() { MoveStepKind::Stopped } else { MoveStepKind::Arrived };
            let contact = blocker.map(|blocker| mover.contact(blocker));
            MoveStep { goal: delta, contact, ..MoveStep::at(kind, end.offset).measuring(shortfall, 0.0) }
        });
        Ok(Slide { position: start + end.offset, contacts: std::mem::take(&mut log.contacts) })
    }
}
