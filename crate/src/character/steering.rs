//! Where a character's slides head: along the level, and down to the ground.

use glam::DVec3;

use super::ground::{CharacterMover, Footing, UPRIGHT};
use super::obstacle::Obstacle;
use super::plane_solver::{HalfSpace, nearest_allowed};
use super::slide::Steering;
use crate::math::max;
use crate::query::Contact;

/// Heads for a place on the level. Walkable slopes lift the body without slowing it, and steep ones are walls.
pub(super) struct Along<'s, 'a> {
    pub character: &'s CharacterMover<'a>,
    pub target: DVec3,
    /// What it ran into that it cannot walk up.
    pub blockers: Vec<(Contact, DVec3)>,
}

impl<'a> Steering<'a> for Along<'_, 'a> {
    fn goal(&self, offset: DVec3, planes: &[HalfSpace], tolerance: f64) -> Option<DVec3> {
        let character = self.character;
        let target = offset + character.level(self.target - offset);
        if planes.is_empty() {
            return Some(target);
        }
        let is_steep =
            |plane: &&HalfSpace| !character.is_walkable(plane.normal) && plane.normal.dot(character.up) > -UPRIGHT;
        let stood_upright = |plane: &HalfSpace| {
            let across = character.level(plane.normal);
            let normal = across / across.length();
            HalfSpace {
                normal,
                offset: normal.dot(offset) - (plane.normal.dot(offset) - plane.offset) / across.length(),
            }
        };
        let mut limits: Vec<_> = planes.iter().filter(is_steep).map(stood_upright).collect();
        let level = nearest_allowed(target, &limits, tolerance)?;

        let floors = planes.iter().filter(|plane| character.is_walkable(plane.normal));
        let lifts = floors.map(|floor| (floor.offset - floor.normal.dot(level)) / floor.normal.dot(character.up));
        let lifted = level + character.up * lifts.fold(0.0, max);
        // A ceiling may leave no room for that.
        if limits.is_empty() {
            return nearest_allowed(lifted, planes, tolerance);
        }
        limits.extend(planes);
        nearest_allowed(lifted, &limits, tolerance)
    }

    fn meet(&mut self, contact: &Contact, obstacle: &Obstacle<'a>) -> bool {
        if !self.character.is_walkable(contact.normal) {
            self.blockers.push((*contact, obstacle.offset));
        }
        true
    }
}

/// Heads down. It slides off what is steep, and stops on the first ground.
pub(super) struct Down<'s, 'a> {
    pub character: &'s CharacterMover<'a>,
    pub target: DVec3,
    pub footing: Option<Footing>,
}

impl<'a> Steering<'a> for Down<'_, 'a> {
    fn goal(&self, _offset: DVec3, planes: &[HalfSpace], tolerance: f64) -> Option<DVec3> {
        nearest_allowed(self.target, planes, tolerance)
    }

    fn meet(&mut self, contact: &Contact, obstacle: &Obstacle<'a>) -> bool {
        self.footing = self.character.footing(contact, obstacle);
        self.footing.is_none()
    }
}
