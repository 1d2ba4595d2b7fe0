//! Thrown and dropped things, which bounce and skid but do not turn. It works in metres.

use glam::DVec3;

use crate::error::Result;
use crate::math::{check, max};
use crate::world::{BodyId, Filter, World};

const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);

/// A body does not bounce from a slower meeting than this, over what one step of gravity adds.
///
/// Too small, and a body at rest shivers. Too large, and a gentle toss lands dead.
const LEAST_BOUNCE_SPEED: f64 = 0.5;

/// A body after a step of [`World::fall`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fall {
    /// Where it is.
    pub position: DVec3,
    /// Pass this to the next step.
    pub velocity: DVec3,
}

impl World {
    /// Moves a body for `seconds` under gravity. Its own restitution and friction decide what it keeps of its speed.
    pub fn fall(&mut self, id: BodyId, velocity: DVec3, seconds: f64, filter: &Filter) -> Result<Fall> {
        check::point(velocity, "velocity")?;
        check::not_negative(seconds, "seconds")?;
        let body = self.body(id)?;
        let (restitution, friction) = (body.restitution, body.friction);

        let mut velocity = velocity + GRAVITY * seconds;
        let slide = self.move_and_slide(id, velocity * seconds, None, filter)?;
        for contact in &slide.contacts {
            let closing = max(-velocity.dot(contact.normal), 0.0);
            if closing == 0.0 {
                continue;
            }
            // Friction takes from the speed along the surface in proportion to the blow.
            let along = velocity + contact.normal * closing;
            let skid = along.normalize_or_zero() * max(along.length() - friction * closing, 0.0);
            let bounces = closing > LEAST_BOUNCE_SPEED - GRAVITY.y * seconds;
            velocity = skid + contact.normal * if bounces { restitution * closing } else { 0.0 };
        }
        Ok(Fall { position: slide.position, velocity: velocity + 0.0 })
    }
}
