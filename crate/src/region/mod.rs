//! What lies in a region of space: which bodies, or which triangles of one.

mod explain;
mod lasso;
mod outline;
mod triangles;

use std::borrow::Cow;

use glam::DVec3;

use crate::bvh::{BoundQuery, Limit, stop_if};
use crate::error::{Result, require};
use crate::math::{Aabb, Frame, sort_by_key};
use crate::query::{ConvexVolume, Probe, Volume, touches_any_part};
use crate::shape::{AnyParts, ScaledShape};
use crate::trace::{Observer, Silent, StepOutcome, note};
use crate::world::{Body, BodyId, Collider, Filter, World};
pub use lasso::Lasso;
use lasso::LassoVolume;
pub use outline::MAX_OUTLINE_POINTS;
use outline::Outline;

/// A part of space. A [`BodyId`], a `&Body` or a [`Lasso`] turns into one.
#[derive(Clone, Copy, Debug)]
pub enum Region<'a> {
    /// All that a shape takes up. A mesh or a height field is only its surface.
    Probe(Probe<'a>),
    /// All that lies within an outline on the screen.
    Lasso(Lasso<'a>),
}

impl<'a> From<Probe<'a>> for Region<'a> {
    fn from(probe: Probe<'a>) -> Self {
        Self::Probe(probe)
    }
}

impl From<BodyId> for Region<'_> {
    fn from(id: BodyId) -> Self {
        Self::Probe(id.into())
    }
}

impl<'a> From<&'a Body> for Region<'a> {
    fn from(body: &'a Body) -> Self {
        Self::Probe(body.into())
    }
}

impl<'a> From<Lasso<'a>> for Region<'a> {
    fn from(lasso: Lasso<'a>) -> Self {
        Self::Lasso(lasso)
    }
}

/// How much of a thing must be in a region for it to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// Any point of it, its boundary included.
    #[default]
    Touching,
    /// All of it. The region must be convex, or a lasso.
    Contained,
}

impl World {
    /// The bodies that are in a region, by id. A probe that is a body of the world is not among them.
    pub fn overlaps<'a>(
        &self,
        region: impl Into<Region<'a>>,
        coverage: Coverage,
        filter: &Filter,
    ) -> Result<Vec<BodyId>> {
        let mut ids = match region.into() {
            Region::Probe(probe) => {
                self.bodies_in_probe(&*self.probe_for(probe, coverage)?, coverage, filter, &mut Silent)
            }
            Region::Lasso(lasso) => self.bodies_in_lasso(&lasso, coverage, filter)?,
        };
        sort_by_key(&mut ids, |id| (0.0, id.to_bits()));
        Ok(ids)
    }

    fn probe_for(&self, probe: Probe, coverage: Coverage) -> Result<Cow<'_, Collider>> {
        let probe = self.probe(probe)?;
        let can_hold = coverage == Coverage::Touching || probe.concave().is_none();
        require(can_hold, "contained", "needs a convex probe or a lasso: a mesh or a height field is only a surface")?;
        Ok(probe)
    }

    fn bodies_in_probe(
        &self,
        probe: &Collider,
        coverage: Coverage,
        filter: &Filter,
        observer: &mut impl Observer,
    ) -> Vec<BodyId> {
        // Only the bodies whose boxes touch the probe's box can count.
        let mut ids = Vec::new();
        let corner = |of: fn(Aabb) -> DVec3| probe.bounds().map_or(DVec3::INFINITY, of);
        note!(observer, "overlap.bounds", true, min = corner(|bounds| bounds.min), max = corner(|bounds| bounds.max));

        self.each_body_around(probe, filter, &mut |body| {
            // A body counts if it shares a point with the probe, or if the probe holds all of it.
            observer.enter_body(body.id.to_bits(), &Frame::WORLD, DVec3::ONE);
            let counts = match coverage {
                Coverage::Touching => probe.touches(body),
                Coverage::Contained => holds_body(probe, body),
            };
            note!(observer, "overlap.body", StepOutcome::hit_if(counts));
            observer.leave_body();
            ids.extend(counts.then_some(body.id));
        });
        ids
    }

    fn bodies_in_lasso(&self, lasso: &Lasso, coverage: Coverage, filter: &Filter) -> Result<Vec<BodyId>> {
        let outline = Outline::new(lasso.outline)?;
        let in_world = LassoVolume::in_world(lasso.camera, &outline);
        let lower_bound = |bounds: &Aabb| if in_world.misses(bounds) { f64::INFINITY } else { 0.0 };
        let lookup = filter.lookup();
        let mut ids = Vec::new();
        self.each_body(
            || BoundQuery(&lower_bound),
            0.0,
            &mut Silent,
            |_, body| {
                let counts = || match (coverage, body.parts()) {
                    (Coverage::Touching, Some(parts)) => touches_any_part(&parts, &in_world.seen_from(body)),
                    (Coverage::Contained, Some(parts)) => holds_every_part(&parts, &in_world.seen_from(body)),
                    (_, None) => in_world.covers_solid(body, coverage),
                };
                ids.extend((lookup.admits(body) && counts()).then_some(body.id));
                Limit::CONTINUE
            },
        );
        Ok(ids)
    }
}

/// Whether a convex probe holds all of a body.
fn holds_body(probe: &Collider, body: &Collider) -> bool {
    match body.scaled() {
        ScaledShape::Parts(parts) => holds_every_part(&parts, &ConvexVolume::new(probe, body, &parts)),
        ScaledShape::Convex(solid) => {
            let holder = probe.convex_or_box_in(&probe.frame.within(&body.frame));
            solid.is_within(&holder, probe.tolerance(body.magnitude))
        }
    }
}

fn holds_every_part(parts: &AnyParts, volume: &dyn Volume) -> bool {
    let mut holds = true;
    parts.in_box(&parts.bounds(), &mut |part| {
        holds &= volume.holds(&part.triangle);
        stop_if(!holds)
    });
    holds
}
