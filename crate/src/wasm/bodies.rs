//! `World`: adding, changing and removing bodies.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use wasm_bindgen::prelude::*;

use super::buffers::{reply, status};
use super::encode::encoded;
use super::shape::{RawShared, ShapeArgument};
use super::table::figure::BodyArguments;
use crate::{Body, BodyId, Result, Shape, World};

thread_local! {
    static WORLDS: RefCell<Vec<Weak<RefCell<World>>>> = const { RefCell::new(Vec::new()) };
}

/// Lends out every world there is, for a change that any of them may have to follow.
pub(super) fn with_every_world<T>(work: impl FnOnce(&mut [&mut World]) -> T) -> T {
    let worlds: Vec<_> = WORLDS.with_borrow(|worlds| worlds.iter().filter_map(Weak::upgrade).collect());
    let mut borrowed: Vec<_> = worlds.iter().map(|world| world.borrow_mut()).collect();
    work(&mut borrowed.iter_mut().map(|world| &mut **world).collect::<Vec<_>>())
}

pub(super) fn to_id(number: f64) -> BodyId {
    BodyId::from_bits(number as u64)
}

impl BodyArguments {
    /// Sets the fields that were given.
    fn apply(self, body: &mut Body, shared: Option<RawShared>) -> Result<()> {
        let Self { shape, position, rotation, scale, shear, matrix, layers, restitution, friction, sensor } = self;
        if let Some(matrix) = matrix {
            crate::not_in_figure();
            body.set_matrix(&matrix)?;
        }
        if let Some(shape) = shape.and_then(|shape| shape.0.or(shared.map(|shared| shared.0))) {
            body.shape = shape;
        }
        body.position = position.unwrap_or(body.position);
        body.rotation = rotation.unwrap_or(body.rotation);
        body.scale = scale.unwrap_or(body.scale);
        body.shear = shear.unwrap_or(body.shear);
        body.layers = layers.unwrap_or(body.layers);
        body.restitution = restitution.unwrap_or(body.restitution);
        body.friction = friction.unwrap_or(body.friction);
        body.sensor = sensor.unwrap_or(body.sensor);
        Ok(())
    }

    /// The arguments that would make `body` again.
    fn of(body: &Body) -> Self {
        Self {
            shape: Some(ShapeArgument(Some(body.shape.clone()))),
            position: Some(body.position),
            rotation: Some(body.rotation),
            scale: Some(body.scale),
            shear: Some(body.shear),
            matrix: None,
            layers: Some(body.layers),
            restitution: Some(body.restitution),
            friction: Some(body.friction),
            sensor: Some(body.sensor),
        }
    }
}

/// The body whose fields are staged.
pub(super) fn staged_body(shared: Option<RawShared>) -> Result<Body> {
    let mut body = Body::new(Shape::Plane);
    BodyArguments::read().apply(&mut body, shared).map(|()| body)
}

/// Shared, so that a marble can keep its world alive.
#[wasm_bindgen]
pub struct RawWorld(pub(super) Rc<RefCell<World>>);

#[wasm_bindgen]
impl RawWorld {
    pub fn create() -> RawWorld {
        let world = Rc::default();
        WORLDS.with_borrow_mut(|worlds| {
            worlds.retain(|world| world.strong_count() > 0);
            worlds.push(Rc::downgrade(&world));
        });
        Self(world)
    }

    pub fn add(&self, shared: Option<RawShared>) -> i32 {
        reply(staged_body(shared).and_then(|body| self.0.borrow_mut().add(body)).map(Some))
    }

    pub fn update(&self, id: f64, shared: Option<RawShared>) -> i32 {
        let change = |body: &mut Body| BodyArguments::read().apply(body, shared);
        status(self.0.borrow_mut().try_update(to_id(id), change).map(|()| 0))
    }

    pub fn remove(&self, id: f64) -> i32 {
        status(self.0.borrow_mut().remove(to_id(id)).map(|()| 0))
    }

    pub fn has(&self, id: f64) -> bool {
        self.0.borrow().body(to_id(id)).is_ok()
    }

    pub fn size(&self) -> usize {
        self.0.borrow().len()
    }

    /// Writes the arguments with which `add` would make a body again.
    pub fn body(&self, id: f64) -> i32 {
        status(self.0.borrow().body(to_id(id)).map(|body| BodyArguments::of(body).write()).map(|()| 0))
    }

    pub fn bounds(&self, id: f64) -> i32 {
        reply(self.0.borrow().bounds(to_id(id)))
    }

    /// Writes the arguments with which `add` would make a body again, and returns its shape.
    #[wasm_bindgen(js_name = restageBody)]
    pub fn restage_body(&self, id: f64) -> Result<RawShared> {
        let world = self.0.borrow();
        let body = world.body(to_id(id))?;
        BodyArguments::of(body).write();
        Ok(RawShared(body.shape.clone()))
    }

    /// The ids of the bodies, and then those that the next bodies will get.
    #[wasm_bindgen(js_name = idSequence)]
    pub fn id_sequence(&self) -> Vec<f64> {
        self.0.borrow().id_sequence().flat_map(encoded).collect()
    }
}

#[cfg(feature = "wasm-world")]
#[wasm_bindgen]
impl RawWorld {
    /// An empty world whose bodies get these ids, in this order.
    #[wasm_bindgen(js_name = withIdSequence)]
    pub fn with_id_sequence(ids: &[f64]) -> Result<RawWorld> {
        let world = Self::create();
        world.0.replace(World::with_id_sequence(ids.iter().copied().map(to_id))?);
        Ok(world)
    }
}
