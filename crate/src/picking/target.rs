//! Aim assist: the thing that the player most likely means, without pixel-perfect aim.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use super::sight::{SightLine, is_seen};
use super::{Camera, CameraOptions};
use crate::error::{Result, require};
use crate::math::{check, min};
use crate::query::Options;
use crate::world::{BodyId, Collider, Filter, Predicate, World};

/// How far a place on the screen is from its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Across plus up, which favours things that are in line with the crosshair.
    #[default]
    Manhattan,
    /// The straight line.
    Euclidean,
}

/// The options of [`World::select_target`]. Write those that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetOptions<'a> {
    /// Of the sphere that is swept along the view.
    pub radius: f64,
    /// How far the sphere's centre goes.
    pub range: f64,
    /// The layers that can be chosen.
    pub targets: u32,
    /// The layers that hide what is behind them.
    pub blockers: u32,
    /// Bodies to ignore, both as targets and as blockers.
    pub exclude: &'a [BodyId],
    /// Whether sensors count as bodies.
    pub sensors: bool,
    /// Ignores the bodies for which it is false, as `exclude` does.
    pub predicate: Option<Predicate<'a>>,
    /// How candidates are scored.
    pub metric: Metric,
    /// The last winner.
    pub previous: Option<BodyId>,
    /// By how much another must beat the score of `previous` to take over.
    pub stickiness: f64,
}

impl Default for TargetOptions<'_> {
    fn default() -> Self {
        Self {
            radius: 0.0,
            range: f64::INFINITY,
            targets: u32::MAX,
            blockers: u32::MAX,
            exclude: &[],
            sensors: false,
            predicate: None,
            metric: Metric::Manhattan,
            previous: None,
            stickiness: 0.0,
        }
    }
}

impl TargetOptions<'_> {
    fn filter(&self, mask: u32) -> Filter<'_> {
        Filter { mask, exclude: self.exclude, sensors: self.sensors, predicate: self.predicate }
    }
}

/// Why a candidate is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dropped {
    /// Stage 2: the caller said no.
    NotInteractable,
    /// Stage 3: every line to it is blocked.
    Hidden,
    /// Stage 4: its centre is not in front of the camera.
    Behind,
}

/// A body that the sweep touched, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Which body.
    pub body: BodyId,
    /// How far the sphere had gone when it touched.
    pub distance: f64,
    /// Where it touched.
    pub point: DVec3,
    /// The middle of the body's bounds.
    pub center: DVec3,
    /// Why it is out, if it is.
    pub dropped: Option<Dropped>,
    /// The lines that stage 3 tried.
    pub lines: Vec<SightLine>,
    /// From the middle of the screen to `center`, in halves of the view's height both ways. Zero until it is scored.
    pub offset: DVec2,
    /// The length of `offset` by the metric, if it got that far. The lowest wins.
    pub score: Option<f64>,
}

/// What [`World::select_target`] chose, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Targeting {
    /// The winner.
    pub body: Option<BodyId>,
    /// All that the sweep touched, in the order that it touched them.
    pub candidates: Vec<Candidate>,
}

impl World {
    /// The visible, interactable body near the line of view whose centre is nearest to the middle of the screen.
    /// Each stage works only on what the last one left. Ties go to the first that the sweep touched.
    pub fn select_target(
        &self,
        camera: &Camera,
        options: &TargetOptions,
        mut interactable: impl FnMut(BodyId) -> bool,
    ) -> Result<Targeting> {
        let mut candidates = self.sweep_for_targets(camera, options)?;
        // Stage 2: keep what can be used right now.
        for candidate in &mut candidates {
            candidate.dropped = (!interactable(candidate.body)).then_some(Dropped::NotInteractable);
        }
        self.choose_target(camera, options, candidates)
    }

    /// Stage 1: take all that a sphere touches on its way along the view, between the camera's `near` and `far`.
    pub(crate) fn sweep_for_targets(&self, camera: &Camera, options: &TargetOptions) -> Result<Vec<Candidate>> {
        require(options.range >= 0.0, "range", "must be 0 or more")?;
        check::not_negative(options.stickiness, "stickiness")?;
        let max_distance = min(options.range, camera.options().far.abs() + options.radius.abs());
        let reach = Options { max_distance, filter: options.filter(options.targets), ..Options::default() };

        let mut candidates = Vec::new();
        let mut touched = BTreeSet::new();
        for hit in self.sphere_cast_all(&camera.ray(DVec2::ZERO)?, options.radius, &reach)? {
            // A sweep of radius 0 is a ray, which can cross one mesh many times.
            if touched.insert(hit.body) && !self.collider(hit.body)?.is_clipped_by(camera) {
                candidates.push(Candidate {
                    body: hit.body,
                    distance: hit.distance,
                    point: hit.point,
                    center: self.collider(hit.body)?.center(),
                    dropped: None,
                    lines: Vec::new(),
                    offset: DVec2::ZERO,
                    score: None,
                });
            }
        }
        Ok(candidates)
    }

    /// Stages 3 and 4, for the candidates that are still in.
    pub(crate) fn choose_target(
        &self,
        camera: &Camera,
        options: &TargetOptions,
        candidates: Vec<Candidate>,
    ) -> Result<Targeting> {
        options.filter(options.blockers).shared(|blockers| self.score_candidates(camera, options, blockers, candidates))
    }

    fn score_candidates(
        &self,
        camera: &Camera,
        options: &TargetOptions,
        blockers: &Filter,
        mut candidates: Vec<Candidate>,
    ) -> Result<Targeting> {
        let mut body = None;
        let mut lowest = f64::INFINITY;
        for candidate in candidates.iter_mut().filter(|candidate| candidate.dropped.is_none()) {
            // Stage 3: drop what is hidden.
            candidate.lines = self.sight_lines(camera, self.collider(candidate.body)?, blockers)?;
            if !is_seen(&candidate.lines) {
                candidate.dropped = Some(Dropped::Hidden);
                continue;
            }

            // Stage 4: measure on the screen. The aspect makes a step across count the same as a step up.
            let place = camera.project(candidate.center)?;
            if place.z <= 0.0 {
                candidate.dropped = Some(Dropped::Behind);
                continue;
            }
            candidate.offset = DVec2::new(place.x * camera.options().aspect, place.y);
            let score = match options.metric {
                Metric::Manhattan => candidate.offset.abs().element_sum(),
                Metric::Euclidean => candidate.offset.length(),
            };
            candidate.score = Some(score);

            let head_start = if options.previous == Some(candidate.body) { options.stickiness } else { 0.0 };
            if score - head_start < lowest {
                body = Some(candidate.body);
                lowest = score - head_start;
            }
        }
        Ok(Targeting { body, candidates })
    }
}

impl Collider {
    /// Whether all of the body is nearer than a camera's `near`, or beyond its `far`. With `near` at the eye, a body
    /// behind it is kept, so that stage 4 can say so.
    fn is_clipped_by(&self, camera: &Camera) -> bool {
        let CameraOptions { position, near, far, .. } = *camera.options();
        let [_, _, forward] = camera.axes();
        if self.bounds().is_none() {
            return false;
        }
        let convex = self.convex_or_box();
        let (nearest, farthest) = convex.primitive.projection(forward);
        let eye = position.dot(forward);
        (near > 0.0 && farthest + convex.radius - eye < near) || nearest - convex.radius - eye > far
    }
}
