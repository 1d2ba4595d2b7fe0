//! A body that walks: it stands on slopes, climbs steps, keeps to the ground and rides platforms.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::DVec3;

use super::gathered::{GATHER_SKINS, Gathered};
use super::ground::{CharacterMover, Footing, Ground, min_rise};
use super::log::MoveLog;
use super::move_step::{MoveExplanation, MoveStep, MoveStepKind};
use super::mover::Mover;
use super::platforms::Neighbors;
use super::way_out::Depenetration;
use crate::error::{Result, require};
use crate::math::{check, max};
use crate::query::Contact;
use crate::world::{BodyId, Filter, World};

/// How a character gets about. Write the fields that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterOptions {
    /// The steepest slope that it stands on and walks up, in radians. 45° by default.
    pub max_slope: f64,
    /// The highest step that it walks up. By default a fifth of the body's height.
    pub step_height: Option<f64>,
    /// The farthest that it is brought down to stay on the ground. By default a fifth of the body's height.
    pub snap_distance: Option<f64>,
    /// Of any length but zero. +y by default.
    pub up: DVec3,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self { max_slope: FRAC_PI_4, step_height: None, snap_distance: None, up: DVec3::Y }
    }
}

/// Where a character's move ended, and what it met.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterMove {
    /// The body's new position.
    pub position: DVec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// What it stands on.
    pub ground: Option<Ground>,
    /// What it started in, with the depth, and then what it ran into, in order, with depth 0.
    pub contacts: Vec<Contact>,
}

/// A kinematic character controller. The caller owns speed, gravity and jumping, and passes their sum to each move.
///
/// ```
/// use hitlab::{Body, Character, CharacterOptions, DVec3, Filter, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::new(Shape::Plane))?;
/// world.add(Body::new(Shape::Box { half_extents: DVec3::new(1.0, 0.25, 1.0) }).at(DVec3::X * 2.0))?;
/// let player = world.add(Body::new(Shape::Capsule { radius: 0.3, half_height: 0.6 }).at(DVec3::Y * 0.9))?;
///
/// let everything = Filter::default();
/// let mut character = Character::new(&world, player, CharacterOptions::default(), &everything)?;
/// let moved = character.move_by(&mut world, DVec3::new(2.0, -0.1, 0.0), &everything)?;
/// assert!(moved.grounded && moved.position.abs_diff_eq(DVec3::new(2.0, 1.15, 0.0), 1e-3));
/// # Ok::<(), hitlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    body: BodyId,
    options: CharacterOptions,
    /// The least dot product that a walkable normal has with `up`.
    min_rise: f64,
    pub(super) last_move: LastMove,
}

/// How things stood at the end of the last move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LastMove {
    pub position: DVec3,
    pub footing: Option<Footing>,
    pub neighbors: Neighbors,
}

/// A move that has been worked out, and not yet made.
pub(crate) struct PlannedMove {
    result: CharacterMove,
    last_move: LastMove,
}

impl Character {
    /// A character for the body `id`, which may have any bounded shape. It notes what it stands on, and moves nothing.
    pub fn new(world: &World, id: BodyId, options: CharacterOptions, filter: &Filter) -> Result<Self> {
        let mut new =
            Self { body: id, options: CharacterOptions::default(), min_rise: 0.0, last_move: LastMove::default() };
        new.set_options(options)?;
        let mover = Mover::body(world, id, DVec3::ZERO, None, filter)?;
        let character = CharacterMover::new(mover, &new.options, new.min_rise);
        new.last_move = LastMove {
            position: world.body(id)?.position,
            footing: character.touched_ground(DVec3::ZERO, &mut MoveLog::default()),
            neighbors: Neighbors::around(&character, DVec3::ZERO),
        };
        Ok(new)
    }

    /// What is moved.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its settings, with `up` as a unit vector.
    pub fn options(&self) -> &CharacterOptions {
        &self.options
    }

    /// Changes its settings. It keeps its ground.
    pub fn set_options(&mut self, options: CharacterOptions) -> Result<()> {
        require((0.0..FRAC_PI_2).contains(&options.max_slope), "maxSlope", "must be in radians, from 0 to under π/2")?;
        check::not_negative(options.step_height.unwrap_or_default(), "stepHeight")?;
        check::not_negative(options.snap_distance.unwrap_or_default(), "snapDistance")?;
        self.options = CharacterOptions { up: check::direction(options.up, "up")?, ..options };
        self.min_rise = min_rise(options.max_slope);
        Ok(())
    }

    /// Moves the body by `delta`, as far as it can go.
    ///
    /// It is first carried by however its ground has moved and turned since the last move, and pushed by whatever has
    /// moved into it. A `delta` with an upward part is never snapped down.
    pub fn move_by(&mut self, world: &mut World, delta: DVec3, filter: &Filter) -> Result<CharacterMove> {
        let planned = self.plan(world, delta, filter, &mut MoveLog::default())?;
        self.commit(world, planned)
    }

    /// What [`Self::move_by`] would give, with each cast, plane and decision. It moves nothing.
    pub fn explain(&self, world: &World, delta: DVec3, filter: &Filter) -> Result<MoveExplanation<CharacterMove>> {
        let mut log = MoveLog::explaining(world.body(self.body)?.position);
        let planned = self.plan(world, delta, filter, &mut log)?;
        Ok(log.explain(planned.result))
    }

    pub(crate) fn plan(&self, world: &World, delta: DVec3, filter: &Filter, log: &mut MoveLog) -> Result<PlannedMove> {
        let start = world.body(self.body)?.position;
        check::point(delta, "delta")?;
        let mut gathered = Gathered::new();
        let mut character =
            CharacterMover::new(Mover::body(world, self.body, delta, None, filter)?, &self.options, self.min_rise);

        // A body that has been put somewhere else has left its ground and its neighbours behind.
        let forgotten = LastMove::default();
        let last_move = if start == self.last_move.position { &self.last_move } else { &forgotten };
        let moved = last_move.neighbors.moved(&character.mover);
        let carried = moved.carry(&character, last_move.footing.map(|footing| footing.ground.body), log);

        let mover = &mut character.mover;
        let reach = character.up * max(character.step_height, character.snap_distance);
        let region = mover.region(carried - reach, carried + reach, delta.length() + GATHER_SKINS * mover.skin);
        if delta.length() <= 2.0 * mover.size && mover.gather(region, &mut gathered) {
            gathered.put_floor_first(mover.bounds.center() + carried, character.up);
            mover.gathered = Some(&gathered);
        }

        // Between a body that moves and another that does not, the way out may be far. Then it is better to stay.
        let pusher = moved.overlapped(mover, carried);
        let (mut freed, clearance) = mover.depenetrate(carried, Depenetration::WithinWalls, log);
        if let Some(pusher) = pusher.filter(|_| freed == carried || freed.distance(carried) > 2.0 * mover.size) {
            log.note(|| MoveStep::at(MoveStepKind::Squeezed, carried).against(pusher));
            freed = carried;
        } else {
            mover.set_clearance(clearance);
        }

        let (offset, footing) = character.move_by(freed, delta, last_move.footing, log);
        let position = start + offset;
        let ground = footing.map(|footing| footing.ground);
        let contacts = std::mem::take(&mut log.contacts);
        Ok(PlannedMove {
            result: CharacterMove { position, grounded: ground.is_some(), ground, contacts },
            last_move: LastMove { position, footing, neighbors: Neighbors::around(&character, offset) },
        })
    }

    pub(crate) fn commit(&mut self, world: &mut World, planned: PlannedMove) -> Result<CharacterMove> {
        world.set_position(self.body, planned.result.position)?;
        self.last_move = planned.last_move;
        Ok(planned.result)
    }
}
