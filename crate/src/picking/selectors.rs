//! What a click or a drag of the cursor selects.

use glam::DVec2;

use super::pick::is_selectable;
use super::sight::is_seen;
use super::{Camera, CameraOptions, PickOptions};
use crate::error::Result;
use crate::math::check;
use crate::world::{BodyId, Filter, Predicate, World};

/// A press and a release, as places on the screen. For a click they are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    /// Where the button went down.
    pub from: DVec2,
    /// Where the cursor is now.
    pub to: DVec2,
}

impl Gesture {
    /// A click at a place on the screen.
    pub fn click(at: DVec2) -> Self {
        Self { from: at, to: at }
    }
}

/// A rule for what a gesture selects. Implement it for a rule of your own.
pub trait Selector {
    /// The bodies that the gesture selects.
    fn select(
        &mut self,
        world: &World,
        camera: &Camera,
        gesture: Gesture,
        options: &PickOptions,
    ) -> Result<Vec<BodyId>>;
}

/// Selects the nearest body under the cursor.
#[derive(Clone, Copy, Debug, Default)]
pub struct NearestSelector;

impl Selector for NearestSelector {
    fn select(
        &mut self,
        world: &World,
        camera: &Camera,
        gesture: Gesture,
        options: &PickOptions,
    ) -> Result<Vec<BodyId>> {
        Ok(world.pick_after(camera, gesture.to, options, None)?.into_iter().collect())
    }
}

/// Selects the next body under the cursor each time, from front to back and round again.
#[derive(Clone, Copy, Debug, Default)]
pub struct CycleSelector {
    previous: Option<BodyId>,
}

impl Selector for CycleSelector {
    fn select(
        &mut self,
        world: &World,
        camera: &Camera,
        gesture: Gesture,
        options: &PickOptions,
    ) -> Result<Vec<BodyId>> {
        self.previous = world.pick_after(camera, gesture.to, options, self.previous)?;
        Ok(self.previous.into_iter().collect())
    }
}

/// Selects every body whose centre is in the rectangle, unless blockers hide it. A click selects the nearest.
#[derive(Clone, Copy, Debug, Default)]
pub struct RectangleSelector;

impl Selector for RectangleSelector {
    fn select(
        &mut self,
        world: &World,
        camera: &Camera,
        gesture: Gesture,
        options: &PickOptions,
    ) -> Result<Vec<BodyId>> {
        let Gesture { from, to } = gesture;
        check::point(from.extend(0.0), "from")?;
        check::point(to.extend(0.0), "to")?;
        if from == to {
            return NearestSelector.select(world, camera, gesture, options);
        }

        // Selectable bodies do not hide each other, though their layers may be among the blockers'.
        let selectable = options.filter(options.selectable);
        let selectable = selectable.lookup();
        let can_hide =
            |id| world.collider(id).is_ok_and(|other| !is_selectable(&selectable, other)) && selectable.keeps(id);
        let blockers =
            Filter { exclude: &[], predicate: Some(Predicate(&can_hide)), ..options.filter(options.blockers) };
        let has_blockers = world.bodies().any(|collider| blockers.admits(collider));

        let CameraOptions { near, far, .. } = *camera.options();
        let mut selected = Vec::new();
        for collider in world.bodies().filter(|collider| is_selectable(&selectable, collider)) {
            let place = camera.project(collider.center())?;
            let is_inside = place.truncate().clamp(from.min(to), from.max(to)) == place.truncate();
            let is_in_range = place.z > near && place.z <= far && place.z <= options.max_distance;
            if is_inside && is_in_range && (!has_blockers || is_seen(&world.sight_lines(camera, collider, &blockers)?))
            {
                selected.push(collider.id);
            }
        }
        Ok(selected)
    }
}
