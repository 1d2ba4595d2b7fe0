//! Pulls what is on a ray, holds it and throws it. Every move is a slide, so nothing passes through a wall.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use crate::error::Result;
use crate::math::{Ray, check, min};
use crate::picking::PickOptions;
use crate::world::{BodyId, Filter, World};

/// The gap between the eye and the first thing that is held.
const HOLD_DISTANCE: f64 = 1.1;
/// A held body closes on its place at this many times the distance left a second, up to [`PULL_SPEED`].
const PULL_RATE: f64 = 12.0;
const PULL_SPEED: f64 = 14.0;

/// A gravity gun, and the bodies that it can move, which fall while it does not hold them. It works in metres.
#[derive(Clone, Debug)]
pub struct GravityGun {
    movable: u32,
    held: Vec<BodyId>,
    velocities: BTreeMap<BodyId, DVec3>,
}

impl GravityGun {
    /// A gun that moves the bodies on the layers of `movable`. All others stop both them and its ray.
    pub fn new(movable: u32) -> Self {
        Self { movable, held: Vec::new(), velocities: BTreeMap::new() }
    }

    /// What it holds, nearest first.
    pub fn held(&self) -> &[BodyId] {
        &self.held
    }

    /// Takes hold of all that is on the ray within `reach`, or else of the nearest only. `holder` is the player's body.
    pub fn pull(&mut self, world: &World, ray: &Ray, reach: f64, all: bool, holder: &[BodyId]) -> Result<()> {
        let options =
            PickOptions { selectable: self.movable, exclude: holder, max_distance: reach, ..Default::default() };
        self.held = world.picked_bodies(ray, &options)?;
        self.held.truncate(if all { usize::MAX } else { 1 });
        Ok(())
    }

    /// Lets go of everything, at `velocity`. Zero drops it.
    pub fn throw(&mut self, velocity: DVec3) -> Result<()> {
        check::point(velocity, "velocity")?;

        self.velocities.extend(self.held.iter().map(|body| (*body, velocity)));
        self.held.clear();
        Ok(())
    }

    /// Draws what is held toward a row along the ray, and lets the rest fall. Held bodies do not feel `holder`.
    pub fn step(&mut self, world: &mut World, ray: &Ray, seconds: f64, holder: &[BodyId]) -> Result<()> {
        check::not_negative(seconds, "seconds")?;
        self.held.retain(|body| world.collider(*body).is_ok());
        let mut row_length = HOLD_DISTANCE;
        for &body in &self.held {
            let (center, radius) = world.collider(body)?.bounding_sphere();
            let gap = ray.at(row_length + radius) - center;
            row_length += 2.0 * radius;
            let delta = (gap * min(PULL_RATE * seconds, 1.0)).clamp_length_max(PULL_SPEED * seconds);
            world.move_and_slide(body, delta, None, &Filter { exclude: holder, ..Filter::default() })?;
        }

        let movable = PickOptions { selectable: self.movable, exclude: holder, ..Default::default() };
        let held = BTreeSet::from_iter(&self.held);
        let loose = world.bodies().filter(|collider| movable.can_select(collider) && !held.contains(&collider.id));
        let mut velocities = BTreeMap::new();
        for body in Vec::from_iter(loose.map(|collider| collider.id)) {
            let velocity = self.velocities.get(&body).copied().unwrap_or_default();
            velocities.insert(body, world.fall(body, velocity, seconds, &Filter::default())?.velocity);
        }
        self.velocities = velocities;
        Ok(())
    }
}
