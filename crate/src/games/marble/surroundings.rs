//! What a marble touches and what is in its way, in a world where some bodies move.
//!
//! The world holds each body where it will be at the end of the frame. To ask about a platform at an earlier time, the
//! marble is carried forward with it, and the answer turned back.

use glam::{DQuat, DVec3};

use super::ContactTest;
use super::contact::{Curve, SurfaceContact, without_internal_edges};
use super::platforms::Platform;
use super::rotation::rotation_by;
use crate::bvh::Limit;
use crate::math::{Aabb, Ray, magnitude, max, min};
use crate::query::WorldPart;
use crate::world::{Collider, Filter, World};

/// How far a marble may sink into something before it is stopped, and hover while it counts as touching, in radii.
///
/// Too small, and the f32 corners of a flat floor make bumps. Too large, and a low step is not felt.
const SLOP: f64 = 1e-6;

/// The slop against a body that turns. No parabola follows such a surface exactly.
///
/// Too small, and the marble runs into the surface that it lies on many times in each step. Too large, and it shows.
const TURNING_SLOP: f64 = 1e-3;

/// The least slop, as a fraction of the marble's distance from the origin, where rounding is coarser than `SLOP`.
const FAR_SLOP: f64 = 64.0 * f64::EPSILON;

/// However far out the marble is, the slop is at most this many radii.
const MAX_SLOP: f64 = 0.1;

pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,
    pub test: &'a dyn ContactTest,
    pub radius: f64,
    pub platforms: &'a [Platform<'a>],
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
        min(max(SLOP * self.radius, FAR_SLOP * magnitude(center)), MAX_SLOP * self.radius)
    }

    fn slop_against(&self, platform: Option<&Platform>, center: DVec3) -> f64 {
        let is_turning = platform.is_some_and(|platform| platform.angular_velocity != DVec3::ZERO);
        max(self.slop(center), if is_turning { TURNING_SLOP * self.radius } else { 0.0 })
    }

    /// What the marble touches at `center`, deepest first. Seams are left out, those between bodies too.
    pub fn contacts(&self, center: DVec3, age: f64) -> Vec<SurfaceContact<'a>> {
        let mut contacts = Vec::new();
        let mut add_contacts = |collider: &'a Collider, platform: Option<&Platform>| {
            let reach = self.radius + self.slop_against(platform, center);
            let at = platform.map_or(center, |platform| platform.carried(center, age));
            collider.each_part_near(at, reach, &mut |part| {
                let nearest = self.test.nearest(&part.convex, at);
                let Some(nearest) = nearest.filter(|nearest| nearest.distance <= reach) else { return };
                let is_flat = part.convex.radius == 0.0 && part.has_face_along(nearest.normal);
                let turn = platform.map_or(DQuat::IDENTITY, |platform| rotation_by(platform.angular_velocity * age));
                let mut contact = SurfaceContact {
                    collider,
                    triangle: part.triangle,
                    point: nearest.point,
                    // Adding 0 turns −0 into 0.
                    normal: nearest.normal + 0.0,
                    depth: self.radius - nearest.distance,
                    curve: (!is_flat).then_some(Curve { part: part.convex, center: at, turn }),
                    velocity: DVec3::ZERO,
                    angular_velocity: DVec3::ZERO,
                    acceleration: DVec3::ZERO,
                };
                if let Some(platform) = platform {
                    contact.normal = platform.turned_back(nearest.normal, age);
                    contact.point = center - contact.normal * nearest.distance;
                    contact.velocity = platform.velocity_at(contact.point, age);
                    contact.angular_velocity = platform.angular_velocity;
                    contact.acceleration = platform.acceleration_at(center, age);
                }
                contacts.push(contact);
            });
        };
        let slop = self.slop(center);
        self.each_still_body_near(center, self.radius + slop, &mut |collider| add_contacts(collider, None));
        self.platforms.iter().for_each(|platform| add_contacts(platform.collider, Some(platform)));
        without_internal_edges(contacts, slop)
    }

    /// What first stops a straight move that starts at `age` and takes `seconds`.
    pub fn blocker(&self, from: DVec3, to: DVec3, age: f64, seconds: f64) -> Option<Blocker> {
        let mut first = Path::new(from, to, self.slop(from)).and_then(|mut path| {
            if path.length > self.radius {
                self.world.each_part_along((path.ray, path.length), self.radius, &self.filter, &mut |part| {
                    if self.platform(part.collider).is_none() {
                        path.meet(self, part);
                    }
                    Limit::at(path.limit)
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

    fn platform_blocker(&self, platform: &Platform, from: DVec3, to: DVec3, age: f64, seconds: f64) -> Option<Blocker> {
        let slop = self.slop_against(Some(platform), from);
        let mut path = Path::new(platform.carried(from, age), platform.carried(to, age - seconds), slop)?;
        path.meet_body(self, platform.collider);
        let blocker = path.blocker?;
        let age = age - seconds * blocker.fraction;
        let velocity = platform.velocity_at(from + (to - from) * blocker.fraction, age);
        Some(Blocker { normal: platform.turned_back(blocker.normal, age), velocity, ..blocker })
    }

    fn platform(&self, collider: &Collider) -> Option<&Platform<'a>> {
        self.platforms.iter().find(|platform| platform.collider.id == collider.id)
    }

    fn each_still_body_near(&self, center: DVec3, reach: f64, visit: &mut dyn FnMut(&'a Collider)) {
        let region = Aabb::around(center, DVec3::splat(reach));
        for collider in self.world.sorted_bodies_in(&region, &self.filter, |body| self.platform(body).is_none()) {
            visit(collider);
        }
    }
}

/// A straight move, and the first thing that it has met so far.
struct Path {
    ray: Ray,
    length: f64,
    slop: f64,
    /// How far it gets.
    limit: f64,
    blocker: Option<Blocker>,
}

impl Path {
    fn new(from: DVec3, to: DVec3, slop: f64) -> Option<Self> {
        let ray = Ray { origin: from, direction: (to - from).try_normalize()? };
        let length = from.distance(to);
        Some(Self { ray, length, slop, limit: length, blocker: None })
    }

    fn bounding_ball(&self, radius: f64) -> (DVec3, f64) {
        (self.ray.at(0.5 * self.length), 0.5 * self.length + radius)
    }

    fn meet_body(&mut self, around: &Surroundings, collider: &Collider) {
        let (middle, reach) = self.bounding_ball(around.radius);
        collider.each_part_near(middle, reach, &mut |part| self.meet(around, part));
    }

    fn meet(&mut self, around: &Surroundings, part: &WorldPart) {
        let hit = around.test.sweep(&part.convex, &self.ray, around.radius, self.slop, self.limit);
        if let Some((distance, normal)) = hit {
            let fraction = distance / self.length;
            let approach = -normal.dot(self.ray.direction) * self.length;
            self.limit = distance;
            self.blocker = Some(Blocker { fraction, normal, approach, velocity: DVec3::ZERO });
        }
    }
}
