//! A first-person player: a body that walks where it looks. It works in metres.

use glam::{DVec2, DVec3};

use super::fall::GRAVITY;
use crate::character::{Character, CharacterOptions, MoveLog, PlannedMove};
use crate::error::{Result, require};
use crate::math::{Ray, check, clamp};
use crate::world::{BodyId, Filter, World};

/// The view stops short of straight up and down, where it would have no heading.
const MAX_PITCH: f64 = 1.5;

/// A far longer fall would be refused, and by then the body would have walked.
const MAX_SECONDS: f64 = 1e6;

/// Walks a body, usually an upright capsule, through a world, as a [`Character`] with the default settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    /// What is walked.
    pub body: BodyId,
    /// In metres a second.
    pub speed: f64,
    /// How far the eye is above the body's position.
    pub eye_height: f64,
    /// The heading, in radians to the right of −z.
    pub yaw: f64,
    /// In radians above the horizon.
    pub pitch: f64,
    /// Upward, in metres a second: below zero while it falls.
    pub climb: f64,
    /// Made at the first step.
    character: Option<Character>,
}

impl Walker {
    /// A walker who faces −z.
    pub fn new(body: BodyId) -> Self {
        Self { body, speed: 3.0, eye_height: 0.7, yaw: 0.0, pitch: 0.0, climb: 0.0, character: None }
    }

    /// Turns by `look`, in radians to the right and up, then walks by `stick`, to the right and forward.
    pub fn step(&mut self, world: &mut World, stick: DVec2, look: DVec2, seconds: f64, filter: &Filter) -> Result<()> {
        let planned = self.plan(world, stick, look, seconds, filter)?;
        self.commit(world, planned)
    }

    /// The walker after a step, and the move that its body is to make.
    pub(crate) fn plan(
        &self,
        world: &World,
        stick: DVec2,
        look: DVec2,
        seconds: f64,
        filter: &Filter,
    ) -> Result<(Self, PlannedMove)> {
        check::point(stick.extend(0.0), "move")?;
        check::point(look.extend(0.0), "look")?;
        require((0.0..=MAX_SECONDS).contains(&seconds), "seconds", "must be from 0 to 1e6")?;
        check::not_negative(self.speed, "speed")?;
        let yaw = self.yaw + look.x;
        let pitch = clamp(self.pitch + look.y, -MAX_PITCH, MAX_PITCH);
        let climb = self.climb + GRAVITY.y * seconds;

        let ahead = heading(yaw);
        let stride = (ahead.cross(DVec3::Y) * stick.x + ahead * stick.y).clamp_length_max(1.0) * self.speed;
        let character = match self.character.as_ref().filter(|character| character.body() == self.body) {
            Some(character) => character.clone(),
            None => Character::new(world, self.body, CharacterOptions::default(), filter)?,
        };
        let planned = character.plan(world, (stride + DVec3::Y * climb) * seconds, filter, &mut MoveLog::default())?;
        Ok((Self { yaw, pitch, climb, character: Some(character), ..*self }, planned))
    }

    pub(crate) fn commit(&mut self, world: &mut World, (mut next, planned): (Self, PlannedMove)) -> Result<()> {
        if let Some(character) = &mut next.character {
            let moved = character.commit(world, planned)?;
            let is_under_ceiling = moved.contacts.iter().any(|contact| contact.normal.y < 0.0);
            if moved.grounded || is_under_ceiling && next.climb > 0.0 {
                next.climb = 0.0;
            }
        }
        *self = next;
        Ok(())
    }

    /// From the eye, through the crosshair.
    pub fn ray(&self, world: &World) -> Result<Ray> {
        let eye = world.body(self.body)?.position + DVec3::Y * self.eye_height;
        Ray::new(eye, heading(self.yaw) + DVec3::Y * libm::tan(self.pitch))
    }
}

fn heading(yaw: f64) -> DVec3 {
    DVec3::new(libm::sin(yaw), 0.0, -libm::cos(yaw))
}
