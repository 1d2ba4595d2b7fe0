//! Lets bodies follow a mesh or a height field that changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Collider, World};
use crate::bvh::Paged;
use crate::error::Result;
use crate::shape::{HeightField, HeightPatch, Mesh, ScaledShape, Shape};

/// The bodies that use each mesh or height field, as its address and the body's slot.
#[derive(Clone, Debug)]
pub(super) struct MeshUsers(BTreeSet<(usize, usize)>);

impl MeshUsers {
    fn of(slots: &Paged<Option<Collider>>) -> Self {
        let mut users = Self(BTreeSet::new());
        for (slot, collider) in slots.iter().enumerate() {
            users.replace(slot, None, collider.as_ref());
        }
        users
    }

    /// Follows a change to the body in a slot.
    pub fn replace(&mut self, slot: usize, old: Option<&Collider>, new: Option<&Collider>) {
        self.rekey(slot, old.and_then(shared_address), new.and_then(shared_address));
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

    fn slots_of(&self, address: usize) -> impl Iterator<Item = usize> {
        self.0.range((address, 0)..=(address, usize::MAX)).map(|&(_, slot)| slot)
    }
}

fn shared_address(collider: &Collider) -> Option<usize> {
    // Not the collider's own parts, since a sheared one cannot be asked while it has let go of its mesh.
    let ScaledShape::Parts(parts) = collider.body.shape.scaled(collider.body.scale) else { return None };
    parts.shared_address()
}

impl World {
    /// Moves the vertices of a mesh, as [`Mesh::update`] does, and the bodies of `worlds` that use it follow.
    ///
    /// Anything else that holds the mesh keeps it as it was, at the cost of a copy.
    pub fn update_mesh(worlds: &mut [&mut World], mesh: &mut Arc<Mesh>, positions: &[f32]) -> Result<()> {
        Self::update_shared(worlds, mesh, Shape::Mesh, Mesh::try_clone, |mesh| mesh.update(positions))
    }

    /// Changes some heights of a field, as [`HeightField::update`] does, and the bodies of `worlds` that use it follow.
    ///
    /// Anything else that holds the field keeps it as it was, at the cost of a copy.
    pub fn update_height_field(
        worlds: &mut [&mut World],
        field: &mut Arc<HeightField>,
        patch: &HeightPatch,
    ) -> Result<()> {
        Self::update_shared(worlds, field, Shape::Heightfield, HeightField::try_clone, |field| field.update(patch))
    }

    fn update_shared<T>(
        worlds: &mut [&mut World],
        shared: &mut Arc<T>,
        as_shape: fn(Arc<T>) -> Shape,
        copy: fn(&T) -> Result<T>,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Result<()> {
        // The bodies let go of it for a moment, so that it can be changed in place.
        let mut users = Vec::new();
        for (number, world) in worlds.iter_mut().enumerate() {
            let index = world.mesh_users.get_or_insert_with(|| MeshUsers::of(&world.slots));
            users.extend(index.slots_of(Arc::as_ptr(shared).addr()).map(|slot| (number, slot)));
        }
        for &(world, slot) in &users {
            worlds[world].save_before_change(slot);
            worlds[world].swap_shape(slot, Shape::Plane);
        }
        let outcome = match Arc::get_mut(shared) {
            Some(only) => change(only),
            None => copy(shared).and_then(|mut copy| change(&mut copy).map(|()| *shared = Arc::new(copy))),
        };
        for &(world, slot) in &users {
            worlds[world].swap_shape(slot, as_shape(shared.clone()));
            worlds[world].refit(slot);
        }
        outcome
    }

    /// Changes a body's shape, and leaves the tree as it is.
    fn swap_shape(&mut self, slot: usize, shape: Shape) {
        let (Some(collider), Some(users)) = (&mut self.slots[slot], &mut self.mesh_users) else { return };
        let old = shared_address(collider);
        collider.body.shape = shape;
        users.rekey(slot, old, shared_address(collider));
    }
}
