//! The world that the car drives in.

use glam::DVec2;

use super::drive::{self, Car, Controls, MAX_TOP_SPEED};
use super::entity::{Entity, Role};
use super::road::Road;
use super::touch::{Event, Touches};
use crate::planar::{PlanarError, Polygon, Pose2, RectTree, sort_by_place};

/// Names an entity. Ids count up, and are never used twice.
pub type EntityId = u32;
/// The car is always there, with this id.
pub const CAR: EntityId = 0;
/// The length of a step.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;
/// How far from the origin things may be put, in metres. Out there, positions are still finer than a micrometre.
pub const MAX_DISTANCE: f64 = 1e9;

/// An entity told to move farther than this in one step, in metres, jumps there and hits nothing on the way.
const JUMP: f64 = 5.0;
/// Refitting keeps the tree right, but it loosens as things wander. It is rebuilt after this many steps.
const STEPS_BETWEEN_REBUILDS: u32 = 240;

/// A car, the entities that it can hit or drive over, and roads.
#[derive(Clone, Debug)]
pub struct Arena {
    /// By id, so the car is first.
    pub(super) entities: Vec<Entity>,
    pub(super) roads: Vec<Road>,
    /// The indices of the entities, in the tree's order. Empty when the tree must be rebuilt.
    pub(super) order: Vec<usize>,
    pub(super) tree: RectTree,
    pub(super) touches: Touches,
    tree_is_stale: bool,
    car: Car,
    last_id: EntityId,
    steps: u32,
}

impl Default for Arena {
    fn default() -> Self {
        let shape = Polygon::new(&[Car::OUTLINE]).expect("the car's outline is a simple polygon");
        Self {
            entities: vec![Entity::new(CAR, shape, Role { solid: true, mass: Some(drive::MASS), watched: true })],
            roads: Vec::new(),
            order: Vec::new(),
            tree: RectTree::default(),
            touches: Touches::default(),
            tree_is_stale: true,
            car: Car::PARKED,
            last_id: CAR,
            steps: 0,
        }
    }
}

impl Arena {
    /// Adds an entity, at the polygon's pose. A loose one turns about the polygon's origin.
    pub fn add(&mut self, shape: Polygon, role: Role) -> Result<EntityId, PlanarError> {
        require(shape.bounds().magnitude() <= MAX_DISTANCE, "position")?;
        require(role.mass.is_none_or(|mass| (1e-3..=1e9).contains(&mass)), "mass")?;
        let id = self.next_id()?;
        self.entities.push(Entity::new(id, shape, role));
        self.order.clear();
        Ok(id)
    }

    /// Adds a road along the points. Once there is one, the car is slower everywhere else.
    pub fn add_road(&mut self, points: &[DVec2], width: f64) -> Result<EntityId, PlanarError> {
        require(points.len() >= 2 && points.iter().all(|&point| is_in_arena(point)), "points")?;
        require(width > 0.0 && width <= MAX_DISTANCE, "width")?;
        let id = self.next_id()?;
        self.roads.push(Road::new(id, points, width));
        Ok(id)
    }

    /// Removes an entity or a road. The car, and an id that is not there, are left alone.
    pub fn remove(&mut self, id: EntityId) {
        self.entities.retain(|entity| entity.id != id || id == CAR);
        self.roads.retain(|road| road.id != id);
        self.order.clear();
    }

    /// Has an entity travel to `pose` during the next step, pushing what is in its way.
    /// The car and loose things are put there at once, and stand still.
    pub fn move_to(&mut self, id: EntityId, pose: Pose2) -> Result<(), PlanarError> {
        require(is_in_arena(pose.checked()?.position), "position")?;
        let entity = self.entity_mut(id)?;
        if entity.is_loose() {
            entity.place(pose);
            entity.stop();
            self.tree_is_stale = true;
        } else {
            entity.goal = Some(pose);
        }
        Ok(())
    }

    /// Makes an entity block others, or let them through.
    pub fn set_solid(&mut self, id: EntityId, solid: bool) -> Result<(), PlanarError> {
        self.entity_mut(id)?.role.solid = solid;
        Ok(())
    }

    /// Sets how fast the car can go on a road, up to [`MAX_TOP_SPEED`].
    pub fn set_top_speed(&mut self, speed: f64) -> Result<(), PlanarError> {
        require((0.0..=MAX_TOP_SPEED).contains(&speed), "top speed")?;
        self.car.top_speed = speed;
        Ok(())
    }

    /// The car's speed, wheels and grip after the last step.
    pub fn car(&self) -> Car {
        self.car
    }

    /// An entity's polygon, where it is now.
    pub fn shape(&self, id: EntityId) -> Option<&Polygon> {
        self.entity(id).map(|entity| &entity.shape)
    }

    /// The car and the loose things, with their poses: everything that the arena moves by itself.
    pub fn loose_poses(&self) -> impl Iterator<Item = (EntityId, Pose2)> {
        self.entities.iter().filter(|entity| entity.is_loose()).map(|entity| (entity.id, entity.pose()))
    }

    /// Lets [`STEP_SECONDS`] pass, and says what met and what parted.
    pub fn step(&mut self, controls: Controls) -> &[Event] {
        self.touches.events.clear();
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_REBUILDS) {
            self.order.clear();
        }

        self.car.drive(&mut self.entities[0], controls, STEP_SECONDS);
        for entity in self.entities.iter_mut().skip(1).filter(|entity| entity.is_loose()) {
            entity.apply_ground_friction(STEP_SECONDS);
        }
        self.set_off_toward_goals();
        self.move_entities();
        self.arrive_at_goals();

        for index in 0..self.entities.len() {
            if self.entities[index].moved {
                self.note_overlaps(index);
            }
        }
        self.end_touches();
        for entity in &mut self.entities {
            entity.moved = false;
            if !entity.is_moving() {
                entity.wall_normal = DVec2::ZERO;
            }
        }

        let pose = self.entities[0].pose();
        let velocity = self.entities[0].velocity;
        self.car.speed = velocity.dot(pose.facing());
        self.car.on_road = self.is_road(pose.position);
        &self.touches.events
    }

    /// Gives a velocity to each entity that may hit something on the way to its goal. The rest simply arrive.
    fn set_off_toward_goals(&mut self) {
        self.refresh_tree();
        let loose_travel = self.entities.iter().map(Entity::fastest_point).fold(0.0, f64::max) * STEP_SECONDS;
        for index in 0..self.entities.len() {
            let entity = &self.entities[index];
            let Some(goal) = entity.goal else { continue };
            let offset = goal.position - entity.pose().position;
            let turn = libm::remainder(goal.angle - entity.pose().angle, core::f64::consts::TAU);
            let travel = offset.length() + turn.abs() * entity.radius;

            let mut may_hit = false;
            if travel <= JUMP {
                let reach = entity.shape.bounds().grown(travel + loose_travel);
                self.tree.each_near(&reach, |slot| may_hit |= self.entities[self.order[slot]].is_loose());
            }
            let entity = &mut self.entities[index];
            if may_hit {
                entity.velocity = offset / STEP_SECONDS;
                entity.spin = turn / STEP_SECONDS;
            } else {
                entity.place(goal);
                entity.goal = None;
            }
        }
    }

    fn arrive_at_goals(&mut self) {
        for entity in &mut self.entities {
            if let Some(goal) = entity.goal.take() {
                entity.place(goal);
                entity.stop();
            }
        }
        self.refit_tree();
    }

    pub(super) fn refresh_tree(&mut self) {
        if self.order.is_empty() {
            self.order.extend(0..self.entities.len());
            sort_by_place(&mut self.order, |&index| self.entities[index].shape.bounds());
            self.tree = RectTree::new(self.order.len(), |slot| self.entities[self.order[slot]].shape.bounds());
        } else if self.tree_is_stale {
            self.refit_tree();
        }
    }

    pub(super) fn refit_tree(&mut self) {
        self.tree.refit(|slot| self.entities[self.order[slot]].shape.bounds());
        self.tree_is_stale = false;
    }

    pub(super) fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.index_of(id).map(|index| &self.entities[index])
    }

    fn entity_mut(&mut self, id: EntityId) -> Result<&mut Entity, PlanarError> {
        self.index_of(id).map(|index| &mut self.entities[index]).ok_or(PlanarError::BadArgument("entity"))
    }

    fn index_of(&self, id: EntityId) -> Option<usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok()
    }

    fn next_id(&mut self) -> Result<EntityId, PlanarError> {
        self.last_id = self.last_id.checked_add(1).ok_or(PlanarError::BadArgument("entity"))?;
        Ok(self.last_id)
    }
}

fn is_in_arena(point: DVec2) -> bool {
    point.x.abs() <= MAX_DISTANCE && point.y.abs() <= MAX_DISTANCE
}

fn require(holds: bool, argument: &'static str) -> Result<(), PlanarError> {
    if holds { Ok(()) } else { Err(PlanarError::BadArgument(argument)) }
}
