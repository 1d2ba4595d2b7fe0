//! Thrown and dropped things, which bounce and skid but do not turn. It works in metres.

use glam::DVec3;

use crate::character::{HalfSpace, MoveLog, nearest_allowed};
use crate::error::Result;
use crate::math::tolerance::TOUCH;
use crate::math::{check, max};
use crate::query::Contact;
use crate::world::{BodyId, Filter, World};

pub(super) const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);

/// A body does not bounce from a slower meeting than this, over what one step of gravity adds.
///
/// Too small, and a body at rest shivers. Too large, and a gentle toss lands dead.
const MIN_BOUNCE_SPEED: f64 = 0.5;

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
    /// Moves a body for `seconds` under gravity. Its own restitution and friction decide what it keeps of its speed,
    /// and what friction can hold stays where it is.
    pub fn fall(&mut self, id: BodyId, velocity: DVec3, seconds: f64, filter: &Filter) -> Result<Fall> {
        let fall = self.plan_fall(id, velocity, seconds, filter)?;
        self.update(id, |body| body.position = fall.position)?;
        Ok(fall)
    }

    /// Works out a step of falling, and leaves the body where it is.
    fn plan_fall(&self, id: BodyId, velocity: DVec3, seconds: f64, filter: &Filter) -> Result<Fall> {
        check::point(velocity, "velocity")?;
        check::not_negative(seconds, "seconds")?;
        let body = self.body(id)?;
        let velocity = velocity + GRAVITY * seconds;
        let slide = |delta: DVec3| self.plan_slide(id, delta, None, filter, &mut MoveLog::default());

        // A slide without friction shows what is in the way.
        let smooth = slide(velocity * seconds)?;
        let along = along_surfaces(velocity, &smooth.contacts);
        let impulse = along - velocity;
        if impulse == DVec3::ZERO {
            return Ok(Fall { position: smooth.position, velocity });
        }

        // Friction takes from the speed along the surfaces in proportion to the impulse,
        // and from the way along them too.
        let skid = along.normalize_or_zero() * max(along.length() - body.friction * impulse.length(), 0.0);
        let blocked = (body.position + velocity * seconds - smooth.position).dot(-impulse) / impulse.length();
        let time_in_contact = max(blocked, 0.0) / impulse.length();
        let loss = (along - skid) * time_in_contact.min(seconds);
        let position = if loss == DVec3::ZERO { smooth.position } else { slide(velocity * seconds - loss)?.position };

        let bounces = impulse.length() > MIN_BOUNCE_SPEED + GRAVITY.length() * seconds;
        let rebound = if bounces { impulse * body.restitution } else { DVec3::ZERO };
        // Adding 0 turns −0 into 0.
        Ok(Fall { position, velocity: skid + rebound + 0.0 })
    }
}

/// The nearest velocity to this one that goes into none of the surfaces.
fn along_surfaces(velocity: DVec3, contacts: &[Contact]) -> DVec3 {
    let planes: Vec<_> = contacts.iter().map(|contact| HalfSpace { normal: contact.normal, offset: 0.0 }).collect();
    nearest_allowed(velocity, &planes, TOUCH * velocity.length()).unwrap_or_default()
}
