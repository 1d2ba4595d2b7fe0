//! Moves a body as far as it can go, sliding along what is in the way.

use glam::DVec3;

use super::mover::{Mover, Obstacle};
use super::plane_solver::{HalfSpace, nearest_allowed};
use crate::error::{Error, Result};
use crate::math::{check, max, min};
use crate::query::{Contact, Touch};
use crate::world::{BodyId, Filter, World};

/// The default skin, as a fraction of the body's smallest half extent.
///
/// Too small, and the f32 corners of a flat floor make bumps. Too large, and the gap shows.
const SKIN: f64 = 1e-3;

/// A move ends after turning this many times.
const MAX_TURNS: usize = 48;

/// Where a slide ended, and what it met on the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The body's new position.
    pub position: DVec3,
    /// What it started in, with the depth, and then what it ran into, in order, with depth 0.
    pub contacts: Vec<Contact>,
}

impl World {
    /// Moves a body by `delta`, or to the nearest place to there that it can slide to. It keeps a gap of `skin`, by
    /// default a thousandth of its smallest half extent, and is first freed from anything that it is in.
    ///
    /// A mesh moves as the box around it in its own frame.
    pub fn move_and_slide(&mut self, id: BodyId, delta: DVec3, skin: Option<f64>, filter: &Filter) -> Result<Slide> {
        let collider = self.collider(id)?;
        check::point(delta, "delta")?;
        skin.map_or(Ok(()), |skin| check::not_negative(skin, "skin"))?;
        let (shape, start) = (collider.convex_or_box(), collider.body.position);
        let (Some(bounds), Some(own_bounds)) = (shape.bounds(), collider.local_bounds()) else {
            return Err(Error::invalid("id", "must not be a plane, which has no end to slide past"));
        };
        // A flat body goes by the sides that it has.
        let sides = own_bounds.half_extents();
        let least_side = sides.to_array().into_iter().filter(|side| *side > 0.0).fold(sides.max_element(), min);

        let exclude = [filter.exclude, &[id]].concat();
        let mover = Mover { world: self, filter: Filter { exclude: &exclude, ..*filter }, shape, bounds };
        // With no skin at all, a flat body could not tell which side of a flat one it is on, nor a seam from a wall.
        let least_skin = max(1e-8 * least_side, 64.0 * mover.tolerance(delta));
        let skin = max(skin.unwrap_or(SKIN * least_side), least_skin);
        let (offset, contacts) = mover.slide(delta, skin);

        let position = start + offset;
        self.update(id, |body| body.position = position)?;
        Ok(Slide { position, contacts })
    }
}

impl Mover<'_> {
    /// Heads for the goal. Each thing in the way adds a plane, and the goal becomes the point nearest to the target
    /// that all the planes allow. So a wall turns the move, a crease channels it, and a corner stops it for good.
    fn slide(&self, delta: DVec3, skin: f64) -> (DVec3, Vec<Contact>) {
        let start = self.free_start(skin);
        let mut contacts: Vec<_> = start.overlaps.iter().map(|overlap| self.contact(overlap)).collect();
        let (mut offset, target) = (start.offset, delta);
        let (mut goal, mut spaces) = (target, Vec::<(HalfSpace, Contact)>::new());
        let mut may_retract = false;

        for _ in 0..MAX_TURNS {
            let tolerance = self.tolerance(offset);
            if offset.distance(goal) <= 4.0 * tolerance {
                break;
            }
            let Some(obstacle) = self.first_obstacle(offset, goal, start.clearance) else {
                offset = goal;
                break;
            };

            // Of two things that are met at once, one may be a seam that the other covers. It gets one chance to go.
            let has_moved = spaces.is_empty() || offset.distance(obstacle.offset) > 1e-3 * skin + tolerance;
            if may_retract && !has_moved {
                spaces.pop();
            }
            (offset, may_retract) = (obstacle.offset, has_moved);

            let normal = obstacle.separation.normal;
            let contact = Contact { depth: 0.0, ..self.contact(&obstacle) };
            spaces.push((HalfSpace { normal, offset: normal.dot(offset) }, contact));
            let planes: Vec<_> = spaces.iter().map(|(space, _)| *space).collect();
            goal = nearest_allowed(target, &planes, 0.1 * tolerance).unwrap_or(offset);
        }
        contacts.extend(spaces.into_iter().map(|(_, contact)| contact));
        (offset, contacts)
    }

    fn contact(&self, obstacle: &Obstacle) -> Contact {
        let shape = self.shape.moved(obstacle.offset);
        Touch::new(&obstacle.part, &shape, &obstacle.separation, self.tolerance(obstacle.offset)).contact
    }
}
