//! Bodies have no velocity, only places. A marble remembers where each was, and works out how they move.

use std::collections::BTreeMap;

use glam::DVec3;

use super::deformation::is_deformed;
use super::rotation::{rotation_by, turn_between};
use super::{MarbleOptions, MarbleState};
use crate::math::{Aabb, max};
use crate::world::{BodyId, Collider, SnapshotHandle, World};

/// A body that moves is followed through a step if it comes within this many radii, or more of a quick marble.
const FOLLOWED_RADII: f64 = 32.0;

/// How far a quick marble can go is judged over at least this many seconds.
const MIN_LOOK_AHEAD: f64 = 0.1;

/// With little or no gravity, a body that moves at up to this many radii a second still counts as steady.
const STEADY_RADII_PER_SECOND: f64 = 4.0;

/// Two velocities are alike if they differ by less than this fraction of the larger.
const ALIKE: f64 = 0.75;

/// A body on its way to where the world has it. An `age` is the seconds before it gets there.
#[derive(Clone, Copy)]
pub(super) struct Platform<'a> {
    pub collider: &'a Collider,
    velocity: DVec3,
    pub angular_velocity: DVec3,
}

impl<'a> Platform<'a> {
    fn between(before: &Collider, collider: &'a Collider, seconds: f64) -> Self {
        let velocity = (collider.body.position - before.body.position) / seconds;
        let angular_velocity = turn_between(before.body.rotation, collider.body.rotation) / seconds;
        Self { collider, velocity, angular_velocity }
    }

    /// Where the body will have carried `point`, if that is fixed to it from `age` on.
    pub fn carried(&self, point: DVec3, age: f64) -> DVec3 {
        self.collider.body.position + rotation_by(self.angular_velocity * age) * self.arm(point, age)
    }

    /// A point of the body as it will be, as it was at `age`.
    pub fn carried_back(&self, point: DVec3, age: f64) -> DVec3 {
        let position = self.collider.body.position;
        position - self.velocity * age + self.turned_back(point - position, age)
    }

    /// A direction of the body as it will be, as it was at `age`.
    pub fn turned_back(&self, direction: DVec3, age: f64) -> DVec3 {
        rotation_by(self.angular_velocity * -age) * direction
    }

    /// The velocity of the body's own point that is at `point`.
    pub fn velocity_at(&self, point: DVec3, age: f64) -> DVec3 {
        self.velocity + self.angular_velocity.cross(self.arm(point, age))
    }

    /// The acceleration of that point.
    pub fn acceleration_at(&self, point: DVec3, age: f64) -> DVec3 {
        self.angular_velocity.cross(self.angular_velocity.cross(self.arm(point, age)))
    }

    fn arm(&self, point: DVec3, age: f64) -> DVec3 {
        point - self.collider.body.position + self.velocity * age
    }
}

/// The bodies near the marble that have moved since the last step.
#[derive(Default)]
pub(super) struct Moves<'a> {
    /// These carry the marble, and can throw it.
    pub steady: Vec<Platform<'a>>,
    /// One sudden move may be a drag or a jump, and not a velocity. So these only push the marble out of their way.
    pub sudden: Vec<Platform<'a>>,
    /// So do surfaces that have changed their shape. Each is given as it was, and as it is.
    pub deformed: Vec<(Collider, &'a Collider)>,
}

impl Moves<'_> {
    pub fn is_empty(&self) -> bool {
        self.steady.is_empty() && self.sudden.is_empty() && self.deformed.is_empty()
    }
}

/// What a marble remembers of the world from its last step.
#[derive(Clone, Debug)]
pub(super) struct Platforms {
    snapshot: SnapshotHandle,
    /// For each body that moved in that step, how fast it went past the marble's place.
    pub last_velocities: BTreeMap<BodyId, DVec3>,
}

impl Platforms {
    pub fn new(world: &World) -> Self {
        Self { snapshot: world.snapshot(), last_velocities: BTreeMap::new() }
    }

    /// Takes the bodies to have always been where they now are.
    pub fn catch_up(&mut self, world: &World) {
        self.snapshot = world.snapshot();
    }

    /// How the bodies have moved, if they took `seconds` over it.
    pub fn moves<'a>(
        &mut self,
        world: &'a World,
        options: &MarbleOptions,
        marble: &MarbleState,
        seconds: f64,
    ) -> Moves<'a> {
        // A body this slow always counts as steady. If that is wrong,
        // it throws the marble no higher than its own radius.
        let gentle =
            max((2.0 * options.gravity.length() * options.radius).sqrt(), STEADY_RADII_PER_SECOND * options.radius);
        let reach = FOLLOWED_RADII * options.radius + 2.0 * max(seconds, MIN_LOOK_AHEAD) * marble.velocity.length();
        let last_velocities = std::mem::take(&mut self.last_velocities);

        let mut moves = Moves::default();
        world.each_change_since(&mut self.snapshot, &mut |before, collider| {
            if !options.filter().admits(collider) {
                return;
            }

            let comes_within = |reach: f64| {
                let region = Aabb::around(marble.position, DVec3::splat(reach));
                before.bounds().zip(collider.bounds()).is_none_or(|(old, new)| old.union(&new).overlaps(&region))
            };
            if is_deformed(before, collider) {
                if comes_within(reach) {
                    moves.deformed.push((before.clone(), collider));
                }
                return;
            }
            if before.frame == collider.frame {
                return;
            }

            let platform = Platform::between(before, collider, seconds);
            let passing = platform.velocity_at(marble.position, seconds);
            let speed = passing.length();
            let is_like = |other: DVec3| passing.distance(other) < ALIKE * max(speed, other.length());
            let goes_on = last_velocities.get(&collider.id).copied().is_some_and(is_like);
            self.last_velocities.insert(collider.id, passing);
            // A body that turns may swing out beyond both its old box and its new one.
            let swing = before
                .bounds()
                .map_or(0.0, |bounds| bounds.half_extents().length() + bounds.center().distance(before.body.position));
            if comes_within(reach + swing * platform.angular_velocity.length() * seconds) {
                let is_steady = speed <= gentle || goes_on || is_like(marble.velocity);
                if is_steady { &mut moves.steady } else { &mut moves.sudden }.push(platform);
            }
        });
        moves
    }
}
