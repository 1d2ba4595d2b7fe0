//! Bodies, their ids, and the tree that finds them.

mod body;

mod collider;
mod filter;
#[cfg(feature = "wasm-figure")]
mod id_sequence;
mod matrix;
mod mesh_users;
mod sensor_tracker;
mod snapshots;

use crate::bvh::{self, Bounds, DynamicTree, Limit, Paged, Tree, TreeQuery, traverse};
use crate::error::{Error, Result, require, try_vec};
use crate::math::{Aabb, check};
use crate::trace::Observer;
pub use body::{Body, BodyId};

pub(crate) use collider::{Collider, unit_rotation};
pub(crate) use filter::FilterLookup;
pub use filter::{Filter, Predicate};
use mesh_users::MeshUsers;
use sensor_tracker::SensorTracker;
pub(crate) use snapshots::SnapshotHandle;
use snapshots::Snapshots;

/// The most bodies in one world.
pub const MAX_BODIES: usize = 4_000_000;

/// With no more bodies than this, testing each is quicker than starting a traversal.
const FEW_BODIES: usize = 2;

/// A set of bodies to put queries to. Each query sees every change made before it.
#[derive(Clone, Debug, Default)]
pub struct World {
    slots: Paged<Option<Collider>>,
    /// The next ids for the slots that are empty.
    free_ids: Vec<BodyId>,
    tree: DynamicTree,
    /// The slots of the planes, which no box can hold.
    planes: Vec<usize>,
    /// For the slot of a plane, where it is in `planes`.
    plane_places: Vec<u32>,
    /// Made when a mesh is first updated.
    mesh_users: Option<MeshUsers>,
    /// Made when sensor events are first asked for.
    pub(crate) sensor_tracker: Option<SensorTracker>,
    snapshots: Snapshots,
    count: usize,
}

impl World {
    /// A world with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let id = self.free_ids.last().copied().unwrap_or(BodyId::first_in(self.slots.len()));
        let collider = Collider::new(id, body)?;
        if id.slot() == self.slots.len() {
            if self.slots.len() == MAX_BODIES {
                return Err(Error::LimitExceeded { what: "bodies", limit: MAX_BODIES });
            }
            let count = self.slots.len() + 1;
            if self.free_ids.capacity() < count {
                // It is empty, and a new list spares copying its room.
                self.free_ids = try_vec(2 * count)?;
            }
            self.tree.reserve(count)?;
            self.slots.grow_to(count)?;
        }
        self.free_ids.pop();
        self.count += 1;
        self.replace(id.slot(), Some(collider));
        Ok(id)
    }

    /// Changes a body. If what `change` leaves is refused, the body stays as it was.
    pub fn update(&mut self, id: BodyId, change: impl FnOnce(&mut Body)) -> Result<()> {
        self.try_update(id, |body| {
            change(body);
            Ok(())
        })
    }

    /// The same for a change that may itself be refused, such as [`Body::set_matrix`].
    pub fn try_update(&mut self, id: BodyId, change: impl FnOnce(&mut Body) -> Result<()>) -> Result<()> {
        let mut body = self.body(id)?.clone();
        change(&mut body)?;
        self.replace(id.slot(), Some(Collider::new(id, body)?));
        Ok(())
    }

    /// [`Self::update`] for the position alone, which leaves nothing else to check or work out again.
    pub(crate) fn set_position(&mut self, id: BodyId, position: glam::DVec3) -> Result<()> {
        self.collider(id)?;
        check::point(position, "position")?;
        self.save_before_change(id.slot());
        if let Some(collider) = &mut self.slots[id.slot()] {
            collider.body.position = position;
            collider.frame.origin = position;
        }
        self.refit(id.slot());
        Ok(())
    }

    /// Removes a body.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.collider(id)?;
        self.replace(id.slot(), None);
        self.free_ids.extend(id.successor());
        self.count -= 1;
        Ok(())
    }

    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        Ok(&self.collider(id)?.body)
    }

    /// A box around a body: the smallest, except for a rotated mesh. A plane has none.
    pub fn bounds(&self, id: BodyId) -> Result<Option<Aabb>> {
        Ok(self.collider(id)?.bounds())
    }

    /// The ids of all the bodies.
    pub fn ids(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.bodies().map(|collider| collider.id)
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Checks the tree of bodies: every one is in it once, inside every box above it. No world should ever fail.
    pub fn validate(&self) -> Result<()> {
        let mut unseen: Vec<_> = self.slots.iter().map(|slot| slot.as_ref().and_then(tree_bounds)).collect();
        bvh::validate(self.tree.nodes(), &mut |slot, _| unseen.get_mut(slot)?.take())
            .map_err(|fault| Error::invalid("world", fault))?;
        require(unseen.iter().all(Option::is_none), "world", "has a body that its tree does not lead to")
    }

    /// How many places for bodies there are, counting those that removed bodies have left empty.
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn collider(&self, id: BodyId) -> Result<&Collider> {
        self.slots
            .get(id.slot())
            .and_then(Option::as_ref)
            .filter(|collider| collider.id == id)
            .ok_or(Error::UnknownBody)
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Collider> {
        self.slots.iter().flatten()
    }

    /// Calls `visit` with the bodies that a query may find within `distance`. It returns the new limit.
    #[inline(always)]
    pub(crate) fn each_body<'a, O: Observer, P: TreeQuery>(
        &'a self,
        query: impl FnOnce() -> P,
        distance: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &'a Collider) -> Limit,
    ) {
        let mut limit = Limit::at(distance);
        let is_few = self.slots.len() <= FEW_BODIES;
        for index in 0..if is_few { self.slots.len() } else { self.planes.len() } {
            if let Some(collider) = &self.slots[if is_few { index } else { self.planes[index] }] {
                limit = visit(observer, collider);
            }
            if limit.is_stop() {
                return;
            }
        }
        if !is_few {
            traverse(
                Tree::without_fetching(self.tree.nodes()),
                &query(),
                limit.distance(),
                observer,
                |observer, slot| {
                    limit = self.slots[slot].as_ref().map_or(limit, |collider| visit(observer, collider));
                    limit
                },
            );
        }
    }

    /// Puts a body, or none, in a slot, and keeps the tree and the lists in step.
    fn replace(&mut self, slot: usize, collider: Option<Collider>) {
        self.snapshots.save(slot, self.slots[slot].as_ref().filter(|_| collider.is_some()));
        // A basic figure cannot update a mesh.
        if !crate::IS_FIGURE
            && let Some(users) = &mut self.mesh_users
        {
            users.replace(slot, self.slots[slot].as_ref(), collider.as_ref());
        }
        if let Some(tracker) = self.sensor_tracker.as_mut().filter(|_| !crate::IS_FIGURE)
            && let Some(changed) = collider.as_ref().or(self.slots[slot].as_ref())
        {
            tracker.note(changed.id, collider.is_none());
        }
        let was_plane = self.slots[slot].as_ref().map(|old| old.is_endless());
        let bounds = collider.as_ref().map(tree_bounds);
        self.slots[slot] = collider;
        match (was_plane, bounds) {
            (Some(false), Some(Some(bounds))) => return self.tree.update(slot, bounds),
            (Some(true), Some(None)) => return,
            (Some(false), _) => self.tree.remove(slot),
            (Some(true), _) => self.remove_plane(slot),
            (None, _) => {}
        }
        match bounds {
            Some(Some(bounds)) => self.tree.insert(slot, bounds),
            Some(None) => self.insert_plane(slot),
            None => {}
        }
    }

    fn insert_plane(&mut self, slot: usize) {
        self.plane_places.resize(self.plane_places.len().max(slot + 1), 0);
        self.plane_places[slot] = self.planes.len() as u32;
        self.planes.push(slot);
    }

    fn remove_plane(&mut self, slot: usize) {
        let place = self.plane_places[slot];
        self.planes.swap_remove(place as usize);
        if let Some(&moved) = self.planes.get(place as usize) {
            self.plane_places[moved] = place;
        }
    }

    #[inline]
    fn save_before_change(&mut self, slot: usize) {
        self.snapshots.save(slot, self.slots[slot].as_ref());
    }

    /// Makes the tree follow a body that has moved, or whose shared shape has changed.
    fn refit(&mut self, slot: usize) {
        let Some(collider) = &mut self.slots[slot] else { return };
        collider.measure();
        if let Some(tracker) = self.sensor_tracker.as_mut().filter(|_| !crate::IS_FIGURE) {
            tracker.note(collider.id, false);
        }
        if let Some(bounds) = tree_bounds(collider) {
            self.tree.update(slot, bounds);
        }
    }
}

/// A body's box in the tree, which also holds whatever touches the body.
fn tree_bounds(collider: &Collider) -> Option<Bounds> {
    collider.bounds().map(|bounds| Bounds::enclosing(&bounds.grown(2.0 * collider.boundary_thickness())))
}
