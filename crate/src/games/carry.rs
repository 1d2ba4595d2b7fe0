//! A body that the cursor has picked up.

use glam::{DVec2, DVec3};

use crate::error::Result;
use crate::picking::Camera;
use crate::world::{BodyId, Filter, World};

/// A hold on a body. It is kept in the camera's own axes, so the body follows both the cursor and the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carry {
    /// What is carried.
    pub body: BodyId,
    /// How far along the view its centre is.
    pub depth: f64,
    /// From the cursor to its centre at that depth, to the right and up, so that it does not jump when it is taken.
    pub offset: DVec2,
}

impl Carry {
    /// Takes hold of a body where it is, with the cursor at `ndc`.
    pub fn new(world: &World, camera: &Camera, body: BodyId, ndc: DVec2) -> Result<Self> {
        let center = world.collider(body)?.center();
        let [right, up, _] = camera.axes();
        let depth = camera.project(center)?.z;
        let to_center = center - point_at_depth(camera, ndc, depth)?;
        Ok(Self { body, depth, offset: DVec2::new(to_center.dot(right), to_center.dot(up)) })
    }

    /// Moves the body to the cursor, and returns its position. It slides along `obstacles`, if there are any.
    pub fn follow(&self, world: &mut World, camera: &Camera, ndc: DVec2, obstacles: Option<&Filter>) -> Result<DVec3> {
        let collider = world.collider(self.body)?;
        let [right, up, _] = camera.axes();
        let goal = point_at_depth(camera, ndc, self.depth)? + right * self.offset.x + up * self.offset.y;
        let delta = goal - collider.center();
        if let Some(filter) = obstacles {
            return Ok(world.move_and_slide(self.body, delta, None, filter)?.position);
        }
        let position = collider.body.position + delta;
        world.update(self.body, |body| body.position = position).map(|()| position)
    }

    /// Where the body's centre is on the screen, or the nearest place in view. A gamepad's cursor goes there on a drop.
    pub fn center_on_screen(&self, world: &World, camera: &Camera) -> Result<DVec2> {
        Ok(camera.project(world.collider(self.body)?.center())?.truncate().clamp(DVec2::NEG_ONE, DVec2::ONE))
    }
}

fn point_at_depth(camera: &Camera, ndc: DVec2, depth: f64) -> Result<DVec3> {
    let ray = camera.ray(ndc)?;
    let [_, _, forward] = camera.axes();
    Ok(ray.at(depth / ray.direction.dot(forward)))
}
