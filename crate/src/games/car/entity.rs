//! A polygon in the arena, and how it moves.

use glam::DVec2;

use super::EntityId;
use crate::planar::{Polygon, Pose2};

/// How an entity takes part in collisions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// Whether it blocks others. If not, they pass through and only the overlap is reported.
    pub solid: bool,
    /// Kilograms, for a thing that can be pushed. `None` for one that moves only when it is told to.
    pub mass: Option<f64>,
    /// Whether its meetings with entities other than the car are reported.
    pub watched: bool,
}

/// A push leads into a wall if its dot product with the wall's normal is below this, within about 45°.
const INTO_WALL: f64 = -0.7;

/// How quickly the ground slows a loose thing, in m/s².
const GROUND_FRICTION: f64 = 14.0;

#[derive(Clone, Debug)]
pub(super) struct Entity {
    pub id: EntityId,
    /// The polygon's origin is the centre of mass.
    pub shape: Polygon,
    pub role: Role,
    pub velocity: DVec2,
    pub spin: f64,
    /// The distance from the origin to the farthest corner.
    pub radius: f64,
    /// Where it was told to be by the end of the next step.
    pub goal: Option<Pose2>,
    /// Whether it has moved, or is new, since overlaps were last looked for.
    pub moved: bool,
    /// The normal of an immovable thing that pushed it in this step, or zero. It cannot be pushed back into that.
    pub wall_normal: DVec2,
}

impl Entity {
    pub fn new(id: EntityId, shape: Polygon, role: Role) -> Self {
        let center = shape.pose().position;
        let radius = shape.edges().map(|edge| edge.a.distance(center)).fold(0.0, f64::max);
        let still = DVec2::ZERO;
        Self { id, shape, role, velocity: still, spin: 0.0, radius, goal: None, moved: true, wall_normal: still }
    }

    pub fn pose(&self) -> Pose2 {
        self.shape.pose()
    }

    pub fn place(&mut self, pose: Pose2) {
        self.shape.place(pose);
        self.moved = true;
    }

    pub fn shift(&mut self, offset: DVec2) {
        if offset != DVec2::ZERO {
            self.place(Pose2 { position: self.pose().position + offset, ..self.pose() });
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let Pose2 { position, angle } = self.pose();
        self.place(Pose2 { position: position + self.velocity * seconds, angle: angle + self.spin * seconds });
    }

    pub fn is_loose(&self) -> bool {
        self.role.mass.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != DVec2::ZERO || self.spin != 0.0
    }

    pub fn stop(&mut self) {
        self.velocity = DVec2::ZERO;
        self.spin = 0.0;
    }

    /// No point of the entity moves faster than this.
    pub fn fastest_point(&self) -> f64 {
        self.velocity.length() + self.spin.abs() * self.radius
    }

    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.pose().position).perp() * self.spin
    }

    /// How readily it moves when pushed along `direction`: one over its mass, or 0 if it cannot go that way.
    pub fn inverse_mass(&self, direction: DVec2) -> f64 {
        let is_blocked = self.wall_normal.dot(direction) < INTO_WALL;
        self.role.mass.filter(|_| !is_blocked).map_or(0.0, f64::recip)
    }

    /// The spin gained for each unit of speed gained, from a push at `point`. The inertia is taken as a rectangle's.
    pub fn leverage(&self, point: DVec2, direction: DVec2) -> f64 {
        (point - self.pose().position).perp_dot(direction) * 3.0 / (self.radius * self.radius)
    }

    /// Slows a loose thing as it scrapes over the ground, until it is exactly still.
    pub fn apply_ground_friction(&mut self, seconds: f64) {
        let speed = self.fastest_point();
        let kept = if speed > 0.0 { (1.0 - GROUND_FRICTION * seconds / speed).max(0.0) } else { 0.0 };
        self.velocity *= kept;
        self.spin *= kept;
    }
}
