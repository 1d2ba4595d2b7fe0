//! What a character can stand on.

use glam::DVec3;

use super::controller::CharacterOptions;
use super::log::MoveLog;
use super::mover::Mover;
use super::obstacle::Obstacle;
use crate::math::{Ray, max};
use crate::query::{Contact, Hit, Options};
use crate::world::{BodyId, Filter};

/// The default step height and snap distance, as a fraction of the body's height.
const DEFAULT_STEP: f64 = 0.2;

/// A slope's cosine may be this much under the limit's, so that a ramp of just that slope is walkable in f32 too.
const SLOPE_ROUNDING: f64 = 1e-4;

/// A normal whose dot product with `up` is smaller than this, either way, is a wall's.
pub(super) const UPRIGHT: f64 = 0.01;

/// How far past an edge its top is looked for, in the body's half widths. The second looks past a bevel.
const TREAD_DEPTHS: [f64; 2] = [0.02, 0.5];

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The body.
    pub body: BodyId,
    /// Where it is touched.
    pub point: DVec3,
    /// The normal of the surface. On the edge of a step, it is the tread's.
    pub normal: DVec3,
}

/// The ground, and how high it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footing {
    pub ground: Ground,
    /// How far the ground is above the body's lowest point. A round foot hangs below the edge that it stands on.
    pub above_foot: f64,
}

/// A character's mover, with its settings worked out for its body. Heights are measured along `up`.
#[derive(Clone, Copy)]
pub(super) struct CharacterMover<'a> {
    pub mover: Mover<'a>,
    pub up: DVec3,
    pub max_slope: f64,
    pub step_height: f64,
    pub snap_distance: f64,
    pub height: f64,
    /// The height of the body's lowest point when the move began.
    foot: f64,
    /// The least dot product that a walkable normal has with `up`.
    min_rise: f64,
}

/// The least dot product that a normal has with `up`, if its slope is walkable.
pub(super) fn min_rise(max_slope: f64) -> f64 {
    let steepness = libm::tan(max_slope);
    max(1.0 / (1.0 + steepness * steepness).sqrt() - SLOPE_ROUNDING, SLOPE_ROUNDING)
}

impl<'a> CharacterMover<'a> {
    #[inline(always)]
    pub fn new(mover: Mover<'a>, options: &CharacterOptions, min_rise: f64) -> Self {
        let (low, high) = mover.shape.primitive.projection(options.up);
        let height = high - low + 2.0 * mover.shape.radius;
        Self {
            mover,
            up: options.up,
            max_slope: options.max_slope,
            step_height: options.step_height.unwrap_or(DEFAULT_STEP * height),
            snap_distance: options.snap_distance.unwrap_or(DEFAULT_STEP * height),
            height,
            foot: low - mover.shape.radius,
            min_rise,
        }
    }

    /// The height of the body's lowest point at `offset`.
    pub fn foot_at(&self, offset: DVec3) -> f64 {
        self.foot + self.up.dot(offset)
    }

    /// A vector without its upward part.
    pub fn level(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up)
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.min_rise
    }

    /// The angle of a surface from level, in radians.
    pub fn slope_of(&self, normal: DVec3) -> f64 {
        libm::atan(self.level(normal).length() / normal.dot(self.up))
    }

    /// The ground that is just under the body at `offset`, if there is any.
    pub fn touched_ground(&self, offset: DVec3, log: &mut MoveLog) -> Option<Footing> {
        let obstacle = self.mover.logged_cast(offset, offset - self.up * (2.0 * self.mover.skin), log)?;
        self.footing(&self.mover.contact(&obstacle), &obstacle)
    }

    /// The ground that an obstacle gives: a walkable surface, or the edge of one that is within a step of the foot.
    pub fn footing(&self, contact: &Contact, obstacle: &Obstacle) -> Option<Footing> {
        let foot = self.foot_at(obstacle.offset);
        let (top, normal) = if self.is_walkable(contact.normal) {
            (self.up.dot(contact.point), contact.normal)
        } else if contact.normal.dot(self.up) > UPRIGHT {
            self.tread(contact, foot + self.step_height)?
        } else {
            return None;
        };
        Some(Footing { ground: Ground { body: contact.body, point: contact.point, normal }, above_foot: top - foot })
    }

    /// The height and normal of a walkable surface just beyond a contact, if there is one no higher than `ceiling`.
    ///
    /// A round foot meets the edge of a step with a steep normal, so the normal cannot tell a step from a cliff. Two
    /// short rays can: one in over the edge, and one down onto what is there.
    pub fn tread(&self, contact: &Contact, ceiling: f64) -> Option<(f64, DVec3)> {
        let skin = self.mover.skin;
        let inward = -self.level(contact.normal).try_normalize()?;
        let edge = self.up.dot(contact.point);
        let headroom = ceiling + skin - edge;
        if headroom <= 0.0 {
            return None;
        }
        let start = contact.point + self.up * headroom - inward * (0.5 * skin);
        for depth in TREAD_DEPTHS.map(|depth| depth * self.mover.size + skin) {
            if self.first_hit(start, inward, depth).is_some() {
                return None;
            }
            let Some(hit) = self.first_hit(start + inward * depth, -self.up, headroom + self.height) else { continue };
            let normal = if hit.front_face { hit.normal } else { -hit.normal };
            if self.is_walkable(normal) {
                return Some((max(edge, self.up.dot(hit.point)), normal + 0.0));
            }
        }
        None
    }

    fn first_hit(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<Hit> {
        let own = self.mover.own.map(|own| own.id);
        let exclude = [self.mover.filter.exclude, own.as_slice()].concat();
        let filter = Filter { exclude: &exclude, ..self.mover.filter };
        self.mover
            .world
            .raycast(&Ray { origin, direction }, &Options { max_distance, filter, ..Options::default() })
            .ok()?
    }
}
