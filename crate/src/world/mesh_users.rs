//! Lets bodies follow a mesh whose vertices move.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Collider, Shape, World};
use crate::error::Result;
use crate::shape::Mesh;

/// The bodies that use each mesh, as the mesh's address and the body's slot.
#[derive(Clone, Debug)]
pub(super) struct MeshUsers(BTreeSet<(usize, usize)>);

impl MeshUsers {
    fn of(slots: &[Option<Collider>]) -> Self {
        let mut users = Self(BTreeSet::new());
        for (slot, collider) in slots.iter().enumerate() {
            users.replace(slot, None, collider.as_ref());
        }
        users
    }

    /// Follows a change to the body in a slot.
    pub fn replace(&mut self, slot: usize, old: Option<&Collider>, new: Option<&Collider>) {
        self.rekey(slot, old.and_then(mesh_address), new.and_then(mesh_address));
    }

    fn rekey(&mut self, slot: usize, old: Option<usize>, new: Option<usize>) {
        if old == new {
            return;
        }
        if let Some(address) = old {
            self.0.remove(&(address, slot));
        }
        self.0.extend(new.map(|address| (address, slot)));
    }

    fn slots_of(&self, mesh: &Arc<Mesh>) -> impl Iterator<Item = usize> {
        let address = Arc::as_ptr(mesh).addr();
        self.0.range((address, 0)..=(address, usize::MAX)).map(|&(_, slot)| slot)
    }
}

fn mesh_address(collider: &Collider) -> Option<usize> {
    let Shape::Mesh(mesh) = &collider.body.shape else { return None };
    Some(Arc::as_ptr(mesh).addr())
}

impl World {
    /// Moves the vertices of a mesh, as [`Mesh::update`] does, and the bodies of `worlds` that use it follow.
    ///
    /// Anything else that holds the mesh keeps it as it was, at the cost of a copy.
    pub fn update_mesh(worlds: &mut [&mut World], mesh: &mut Arc<Mesh>, positions: &[f32]) -> Result<()> {
        // The bodies let go of the mesh for a moment, so that it can be changed in place.
        let mut users = Vec::new();
        for (number, world) in worlds.iter_mut().enumerate() {
            let index = world.mesh_users.get_or_insert_with(|| MeshUsers::of(&world.slots));
            users.extend(index.slots_of(mesh).map(|slot| (number, slot)));
        }
        for &(world, slot) in &users {
            worlds[world].swap_shape(slot, Shape::Plane);
        }
        let outcome = match Arc::get_mut(mesh) {
            Some(only) => only.update(positions),
            None => mesh.try_clone().and_then(|mut copy| copy.update(positions).map(|()| *mesh = Arc::new(copy))),
        };
        for &(world, slot) in &users {
            worlds[world].swap_shape(slot, Shape::Mesh(mesh.clone()));
            worlds[world].refit(slot);
        }
        outcome
    }

    /// Changes a body's shape, and leaves the tree as it is.
    fn swap_shape(&mut self, slot: usize, shape: Shape) {
        let (Some(collider), Some(users)) = (&mut self.slots[slot], &mut self.mesh_users) else { return };
        let old = mesh_address(collider);
        collider.body.shape = shape;
        users.rekey(slot, old, mesh_address(collider));
    }
}
