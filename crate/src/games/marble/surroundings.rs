//! What a marble touches and what is in its way, in a world where some bodies move.
//!
//! The world holds each body where it will be at the end of the frame. To ask about a platform at an earlier time, the
//! marble is carried forward with it, and the answer turned back.

use glam::DVec3;

use super::ContactTest;
use super::platforms::Platform;
use crate::geometry::Separation;
use crate::math::{Aabb, Ray, magnitude, max, min};
use crate::query::{Touch, WorldPart, without_internal_edges};
use crate::world::{Collider, Filter, World};

/// How far a marble may sink into something before it is stopped, and hover while it counts as touching, in radii.
///
/// Too small, and the f32 corners of a flat floor make bumps. Too large, and a low step is not felt.
const SLOP: f64 = 1e-6;

/// The least give, as a fraction of the marble's distance from the origin, where rounding is coarser than `GIVE`.
const FAR_SLOP: f64 = 64.0 * f64::EPSILON;

pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,
    pub test: &'a dyn ContactTest,
    pub radius: f64,
    pub platforms: &'a [Platform<'a>],
}

/// A surface that the marble touches.
#[derive(Clone, Copy)]
pub(super) struct Support<'a> {
    pub collider: &'a Collider,
    pub normal: DVec3,
    pub depth: f64,
    pub velocity: DVec3,
    pub angular_velocity: DVec3,
}

/// The first thing in the way of a straight move.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    /// How much of the move can be made.
    pub fraction: f64,
    pub normal: DVec3,
    /// How much nearer the whole move would bring the two, along the normal.
    pub approach: f64,
    /// Of the surface.
    pub velocity: DVec3,
}

impl<'a> Surroundings<'a> {
    pub fn slop(&self, center: DVec3) -> f64 {
        min(max(SLOP * self.radius, FAR_SLOP * magnitude(center)), 0.1 * self.radius)
    }

    /// What the marble touches at `center`, deepest first. Seams are left out, those between bodies too.
    pub fn supports(&self, center: DVec3, age: f64) -> Vec<Support<'a>> {
        let slop = self.slop(center);
        let mut touches = Vec::new();
        let mut feel = |collider: &Collider, platform: Option<&Platform>| {
            let at = platform.map_or(center, |platform| platform.carried(center, age));
            collider.each_part_near(at, self.radius + slop, &mut |part| {
                let Some(nearest) = self.test.nearest(&part.convex, at) else { return };
                let separation = Separation { normal: nearest.normal, gap: nearest.distance - self.radius };
                if separation.gap <= slop {
                    let mut touch = Touch::at(part, nearest.point, &separation);
                    if let Some(platform) = platform {
                        touch.contact.normal = platform.turned_back(separation.normal, age);
                        touch.contact.point = center - touch.contact.normal * nearest.distance;
                    }
                    touches.push(touch);
                }
            });
        };
        self.each_still_body_near(center, self.radius + slop, &mut |collider| feel(collider, None));
        self.platforms.iter().for_each(|platform| feel(platform.collider, Some(platform)));

        let mut supports = Vec::new();
        for contact in without_internal_edges(touches, slop / SLOP) {
            let Ok(collider) = self.world.collider(contact.body) else { continue };
            let motion = self.platform(collider).map(|platform| platform.motion_at(contact.point, age));
            let (velocity, angular_velocity) = motion.unwrap_or_default();
            supports.push(Support {
                collider,
                normal: contact.normal,
                depth: contact.depth,
                velocity,
                angular_velocity,
            });
        }
        supports
    }

    /// What first stops a straight move that starts at `age` and takes `seconds`.
    pub fn blocker(&self, from: DVec3, to: DVec3, age: f64, seconds: f64) -> Option<Blocker> {
        let mut first = Path::new(from, to).and_then(|mut path| {
            if path.length > self.radius {
                self.world.each_part_along((path.ray, path.length), self.radius, &self.filter, &mut |part| {
                    if self.platform(part.collider).is_none() {
                        path.meet(self, part);
                    }
                    path.limit
                });
            } else {
                // Most moves are short, and then a ball round the whole of one is the quicker search.
                let (middle, reach) = path.bounding_ball(self.radius);
                self.each_still_body_near(middle, reach, &mut |collider| path.meet_body(self, collider));
            }
            path.blocker
        });
        for platform in self.platforms {
            if let Some(blocker) = self.platform_blocker(platform, from, to, age, seconds)
                && first.is_none_or(|first| blocker.fraction < first.fraction)
            {
                first = Some(blocker);
            }
        }
        first
    }

    /// How far a body that took `seconds` over its move has pushed a marble that stood at `center`.
    pub fn shove(&self, platform: &Platform, center: DVec3, seconds: f64) -> DVec3 {
        let blocker = self.platform_blocker(platform, center, center, seconds, seconds);
        blocker.map_or(DVec3::ZERO, |blocker| blocker.normal * (blocker.approach * (1.0 - blocker.fraction)))
    }

    fn platform_blocker(&self, platform: &Platform, from: DVec3, to: DVec3, age: f64, seconds: f64) -> Option<Blocker> {
        let mut path = Path::new(platform.carried(from, age), platform.carried(to, age - seconds))?;
        path.meet_body(self, platform.collider);
        let blocker = path.blocker?;
        let age = age - seconds * blocker.fraction;
        let (velocity, _) = platform.motion_at(from + (to - from) * blocker.fraction, age);
        Some(Blocker { normal: platform.turned_back(blocker.normal, age), velocity, ..blocker })
    }

    fn platform(&self, collider: &Collider) -> Option<&Platform<'a>> {
        self.platforms.iter().find(|platform| platform.collider.id == collider.id)
    }

    fn each_still_body_near(&self, center: DVec3, reach: f64, visit: &mut dyn FnMut(&Collider)) {
        self.world.each_body_in(Some(&Aabb::around(center, DVec3::splat(reach))), &self.filter, &mut |collider| {
            if self.platform(collider).is_none() {
                visit(collider);
            }
        });
    }
}

/// A straight move, and the first thing that it has met so far.
struct Path {
    ray: Ray,
    length: f64,
    /// How far it gets.
    limit: f64,
    blocker: Option<Blocker>,
}

impl Path {
    fn new(from: DVec3, to: DVec3) -> Option<Self> {
        let (ray, length) = (Ray { origin: from, direction: (to - from).try_normalize()? }, from.distance(to));
        Some(Self { ray, length, limit: length, blocker: None })
    }

    fn bounding_ball(&self, radius: f64) -> (DVec3, f64) {
        (self.ray.at(0.5 * self.length), 0.5 * self.length + radius)
    }

    fn meet_body(&mut self, around: &Surroundings, collider: &Collider) {
        let (middle, reach) = self.bounding_ball(around.radius);
        collider.each_part_near(middle, reach, &mut |part| self.meet(around, part));
    }

    fn meet(&mut self, around: &Surroundings, part: &WorldPart) {
        let slop = around.slop(self.ray.origin);
        if let Some((distance, normal)) = around.test.sweep(&part.convex, &self.ray, around.radius, slop, self.limit) {
            let (fraction, approach) = (distance / self.length, -normal.dot(self.ray.direction) * self.length);
            (self.limit, self.blocker) =
                (distance, Some(Blocker { fraction, normal, approach, velocity: DVec3::ZERO }));
        }
    }
}
