//! Bodies have no velocity, only places. A marble watches those around it, and works out how they move.

use glam::{DQuat, DVec3};

use super::rotation::{rotation_by, turn_between};
use super::{MarbleOptions, MarbleState};
use crate::math::{Aabb, max};
use crate::world::{BodyId, Collider, Filter, World};

/// Bodies are watched within this many radii, and farther ahead of a quick marble.
const WATCHED_RADII: f64 = 32.0;

/// A body that sets off at more than this many times a gentle speed has been put somewhere else, and not moved there.
const TELEPORT: f64 = 10.0;

/// A body on its way to where the world has it. An `age` is the seconds before it gets there.
#[derive(Clone, Copy)]
pub(super) struct Platform<'a> {
    pub collider: &'a Collider,
    velocity: DVec3,
    angular_velocity: DVec3,
}

impl Platform<'_> {
    /// Where the body will have carried `point`, if that is fixed to it from `age` on.
    pub fn carried(&self, point: DVec3, age: f64) -> DVec3 {
        self.collider.body.position + rotation_by(self.angular_velocity * age) * self.arm(point, age)
    }

    /// A direction of the body as it will be, as it was at `age`.
    pub fn turned_back(&self, direction: DVec3, age: f64) -> DVec3 {
        rotation_by(self.angular_velocity * -age) * direction
    }

    /// The velocity of the body's surface at `point`, and its angular velocity.
    pub fn motion_at(&self, point: DVec3, age: f64) -> (DVec3, DVec3) {
        (self.velocity + self.angular_velocity.cross(self.arm(point, age)), self.angular_velocity)
    }

    fn arm(&self, point: DVec3, age: f64) -> DVec3 {
        point - self.collider.body.position + self.velocity * age
    }
}

/// The bodies that have moved since the last step. Those that were teleported are in neither list.
#[derive(Default)]
pub(super) struct Moves<'a> {
    /// These carry the marble, and can throw it.
    pub steady: Vec<Platform<'a>>,
    /// One jerk is not yet a velocity. These only shove the marble out of their way.
    pub sudden: Vec<Platform<'a>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Platforms {
    /// Where the bodies around the marble were at the end of the last step.
    poses: Vec<(BodyId, DVec3, DQuat)>,
    /// How fast those that moved during it went past the marble's place.
    velocities: Vec<(BodyId, DVec3)>,
}

impl Platforms {
    /// Notes where the bodies are that could meet the marble soon, if steps go on being `seconds` long.
    pub fn watch(&mut self, world: &World, options: &MarbleOptions, marble: &MarbleState, seconds: f64) {
        let reach = WATCHED_RADII * options.radius + 2.0 * max(seconds, 0.1) * marble.velocity.length();
        let region = Aabb::around(marble.position, DVec3::splat(reach));
        self.poses.clear();
        world.each_body_in(Some(&region), &Filter { mask: options.mask, ..Filter::default() }, &mut |collider| {
            self.poses.push((collider.id, collider.body.position, collider.body.rotation));
        });
    }

    pub fn moves<'a>(
        &mut self,
        world: &'a World,
        options: &MarbleOptions,
        marble: &MarbleState,
        seconds: f64,
    ) -> Moves<'a> {
        // A mistake about a speed this low throws the marble no higher than its own radius.
        let gentle = max((2.0 * options.gravity.length() * options.radius).sqrt(), 4.0 * options.radius);
        let earlier = std::mem::take(&mut self.velocities);
        let mut moves = Moves::default();
        for &(id, position, rotation) in &self.poses {
            let Ok(collider) = world.collider(id) else { continue };
            if (collider.body.position, collider.body.rotation) == (position, rotation)
                || collider.body.layers & options.mask == 0
            {
                continue;
            }
            let velocity = (collider.body.position - position) / seconds;
            let angular_velocity = turn_between(rotation, collider.body.rotation) / seconds;
            let platform = Platform { collider, velocity, angular_velocity };

            let (passing, _) = platform.motion_at(marble.position, seconds);
            let speed = passing.length();
            let is_like = |other: DVec3| passing.distance(other) < 0.75 * max(speed, other.length());
            let goes_on = earlier.iter().any(|(other, velocity)| *other == id && is_like(*velocity));
            if speed <= gentle || goes_on || is_like(marble.velocity) {
                moves.steady.push(platform);
            } else if speed <= TELEPORT * gentle {
                moves.sudden.push(platform);
            }
            self.velocities.push((id, passing));
        }
        moves
    }
}
