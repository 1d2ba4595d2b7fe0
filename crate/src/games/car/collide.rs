//! Moves the entities through a step, and keeps solid ones out of each other.
//!
//! The step is cut into strides so short that nothing can get half-way through the car or a cone in one. A wall,
//! however thin, is then always met as a shallow overlap, and the short way out is the way back.

use glam::DVec2;

use super::entity::Entity;
use super::{Arena, MAX_TOP_SPEED, STEP_SECONDS};
use crate::planar::{Contact2, Pose2};

/// The farthest that any point moves between two looks, in metres. Longer risks small things; shorter costs time.
const STRIDE: f64 = 0.12;
/// The overlap that is left in place, in metres, so that a resting touch does not flicker on and off.
const SLOP: f64 = 0.002;
/// How many overlaps of one entity are resolved in a stride. A square corner needs two.
const PUSHES: usize = 4;
/// The share of its speed that a crash gives back.
const RESTITUTION: f64 = 0.25;

/// An entity that is still this deep in a wall after its pushes is stuck.
const STUCK_DEPTH: f64 = 5.0 * SLOP;

/// Strides are cut for speeds of up to this. Anything faster is slowed.
const MAX_STRIDE_SPEED: f64 = 4.0 * MAX_TOP_SPEED;

/// A crash that is slower than this, in m/s, gives none back.
const MIN_BOUNCE_SPEED: f64 = 3.0;

impl Arena {
    pub(super) fn move_entities(&mut self) {
        let fastest = self.entities.iter().map(Entity::fastest_point).fold(0.0, f64::max);
        let strides = libm::ceil(fastest.min(MAX_STRIDE_SPEED) * STEP_SECONDS / STRIDE).max(1.0);
        for _ in 0..strides as usize {
            self.stride(STEP_SECONDS / strides);
        }
    }

    fn stride(&mut self, seconds: f64) {
        let mut starts: Vec<(usize, Pose2)> = Vec::new();
        for (index, entity) in self.entities.iter_mut().enumerate() {
            if entity.is_moving() || index == 0 || (entity.is_loose() && entity.moved) {
                starts.push((index, entity.pose()));
            }
            if entity.is_moving() {
                // A blow in an earlier stride may have sent it off faster than the strides were cut for.
                entity.advance(seconds.min(STRIDE / entity.fastest_point()));
            }
        }
        self.refit_tree();

        // A zone may be thinner than a step is long, so the car looks for them at every stride.
        for &(index, _) in &starts {
            self.push_apart(index, |_| true);
        }
        for &(index, start) in &starts {
            if self.entities[index].is_loose() {
                self.keep_out_of_walls(index, start);
            }
        }
        self.note_overlaps(0);
    }

    /// Walls are resolved last. An entity that cannot be freed from them goes back to where it was free.
    fn keep_out_of_walls(&mut self, index: usize, start: Pose2) {
        let is_wall = |entity: &Entity| !entity.is_loose() && !entity.is_moving();
        let is_stuck = |arena: &Self| arena.deepest(index, is_wall).is_some_and(|(_, hit)| hit.depth > STUCK_DEPTH);
        self.push_apart(index, is_wall);
        if is_stuck(self) {
            let pushed = self.entities[index].pose();
            self.entities[index].place(start);
            self.entities[index].stop();
            if is_stuck(self) {
                self.entities[index].place(pushed);
            }
        }
    }

    /// Deepest first, and looking afresh each time: leaving one wall also clears the next in line,
    /// so seams never catch.
    fn push_apart(&mut self, index: usize, counts: fn(&Entity) -> bool) {
        for _ in 0..PUSHES {
            let Some((other, contact)) = self.deepest(index, counts) else { return };
            let Ok([entity, other]) = self.entities.get_disjoint_mut([index, other]) else { return };
            let speed = resolve(entity, other, &contact);
            self.touches.note(entity, other, contact.point, speed);
            if contact.depth <= 2.0 * SLOP {
                return;
            }
        }
    }

    fn deepest(&self, index: usize, counts: fn(&Entity) -> bool) -> Option<(usize, Contact2)> {
        let entity = &self.entities[index];
        let mut deepest: Option<(usize, Contact2)> = None;
        self.tree.each_near(&entity.shape.bounds().grown(STRIDE), |slot| {
            let other_index = self.order[slot];
            let other = &self.entities[other_index];
            let collides = entity.role.solid && other.role.solid && (entity.is_loose() || other.is_loose());
            if other_index != index
                && collides
                && counts(other)
                && let Some(contact) = entity.shape.contact(&other.shape)
                && deepest.is_none_or(|(_, best)| contact.depth > best.depth)
            {
                deepest = Some((other_index, contact));
            }
        });
        deepest
    }
}

/// Separates two entities and stops them closing, the lighter giving way more. Returns the speed at which they met.
fn resolve(entity: &mut Entity, other: &mut Entity, &Contact2 { point, normal, depth }: &Contact2) -> f64 {
    let closing = (other.velocity_at(point) - entity.velocity_at(point)).dot(normal).max(0.0);
    let is_wall = |entity: &Entity| !entity.is_loose() && !entity.is_moving();
    if is_wall(other) {
        entity.wall_normal = DVec2::ZERO;
    }
    let inverse_mass = entity.inverse_mass(normal);
    let other_inverse_mass = other.inverse_mass(-normal);
    if inverse_mass + other_inverse_mass == 0.0 {
        return closing;
    }

    // Only a wall pushes all the way out at once. A long shove from anything else could carry an entity through one.
    let overlap = (depth - SLOP).max(0.0);
    let push =
        normal * if is_wall(other) { overlap } else { overlap.min(STRIDE) } / (inverse_mass + other_inverse_mass);
    entity.shift(push * inverse_mass);
    other.shift(-push * other_inverse_mass);

    // The impulse that stops the two points closing, allowing for the spin that it causes.
    let leverage = entity.leverage(point, normal);
    let other_leverage = other.leverage(point, normal);
    let lever = |entity: &Entity| (point - entity.pose().position).perp_dot(normal);
    let inverse_effective_mass =
        inverse_mass * (1.0 + leverage * lever(entity)) + other_inverse_mass * (1.0 + other_leverage * lever(other));
    let impulse = closing * if closing > MIN_BOUNCE_SPEED { 1.0 + RESTITUTION } else { 1.0 } / inverse_effective_mass;
    entity.velocity += normal * (impulse * inverse_mass);
    entity.spin += leverage * impulse * inverse_mass;
    other.velocity -= normal * (impulse * other_inverse_mass);
    other.spin -= other_leverage * impulse * other_inverse_mass;

    if other_inverse_mass == 0.0 && (is_wall(other) || other.is_loose()) {
        entity.wall_normal = normal;
    }
    closing
}
