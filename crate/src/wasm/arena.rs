//! `Arena`.

use glam::{DVec2, dvec2};
use wasm_bindgen::prelude::*;

use super::encode::encoded;
use super::planar::{RawPolygon, flatten, points_of};
use crate::games::car::{Arena, CAR, Car, Controls, Event, Role, STEP_SECONDS};
use crate::planar::{PlanarError, Pose2, Ray2};

/// An [`Event`] of either kind. When a touch ends, its point and speed are zeros.
pub struct ArenaEvent {
    pub began: bool,
    pub pair: [u32; 2],
    pub point: DVec2,
    pub speed: f64,
}

/// What a ray saw, and how far from the car's center it started.
pub struct Sensed {
    pub entity: Option<u32>,
    pub distance: f64,
    pub start: f64,
}

#[wasm_bindgen]
pub struct RawArena(Arena);

#[wasm_bindgen]
impl RawArena {
    pub fn create() -> RawArena {
        Self(Arena::default())
    }

    #[wasm_bindgen(js_name = stepSeconds)]
    pub fn step_seconds() -> f64 {
        STEP_SECONDS
    }

    #[wasm_bindgen(js_name = carOutline)]
    pub fn car_outline() -> Vec<f64> {
        flatten(Car::OUTLINE)
    }

    pub fn add(
        &mut self,
        shape: &RawPolygon,
        solid: bool,
        mass: Option<f64>,
        watched: bool,
    ) -> Result<u32, PlanarError> {
        self.0.add(shape.0.clone(), Role { solid, mass, watched })
    }

    #[wasm_bindgen(js_name = addRoad)]
    pub fn add_road(&mut self, coordinates: &[f64], width: f64) -> Result<u32, PlanarError> {
        self.0.add_road(&points_of(coordinates), width)
    }

    pub fn remove(&mut self, id: u32) {
        self.0.remove(id);
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, id: u32, x: f64, y: f64, angle: f64) -> Result<(), PlanarError> {
        self.0.move_to(id, Pose2 { position: dvec2(x, y), angle })
    }

    #[wasm_bindgen(js_name = setSolid)]
    pub fn set_solid(&mut self, id: u32, solid: bool) -> Result<(), PlanarError> {
        self.0.set_solid(id, solid)
    }

    #[wasm_bindgen(js_name = setTopSpeed)]
    pub fn set_top_speed(&mut self, speed: f64) -> Result<(), PlanarError> {
        self.0.set_top_speed(speed)
    }

    pub fn step(&mut self, throttle: f64, steering: f64, brake: f64) -> Vec<f64> {
        let events = self.0.step(Controls { throttle, steering, brake }).iter().map(|event| match *event {
            Event::Met { pair, point, speed } => ArenaEvent { began: true, pair, point, speed },
            Event::Parted { pair } => ArenaEvent { began: false, pair, point: DVec2::ZERO, speed: 0.0 },
        });
        encoded(events.collect::<Vec<_>>())
    }

    pub fn car(&self) -> Vec<f64> {
        encoded(self.0.car())
    }

    #[wasm_bindgen(js_name = loosePoses)]
    pub fn loose_poses(&self) -> Vec<f64> {
        self.0.loose_poses().flat_map(|(id, pose)| [id.into(), pose.position.x, pose.position.y, pose.angle]).collect()
    }

    pub fn sense(&mut self, angle: f64, range: f64, sees_road: bool) -> Result<Vec<f64>, PlanarError> {
        let (ray, car) = self.0.sensor_ray(angle).zip(self.0.shape(CAR)).ok_or(PlanarError::BadArgument("angle"))?;
        let start = ray.at(0.0).distance(car.pose().position);
        if sees_road {
            return Ok(encoded(Sensed { entity: None, distance: self.0.road_ahead(&ray, range), start }));
        }
        Ok(encoded(Sensed { start, ..self.sighting(&ray, range) }))
    }

    pub fn look(&mut self, x: f64, y: f64, angle: f64, range: f64) -> Result<Vec<f64>, PlanarError> {
        let pose = Pose2 { position: dvec2(x, y), angle };
        Ok(encoded(self.sighting(&Ray2::new(pose.position, pose.facing())?, range)))
    }

    #[wasm_bindgen(js_name = isRoad)]
    pub fn is_road(&self, x: f64, y: f64) -> bool {
        self.0.is_road(dvec2(x, y))
    }

    pub fn touches(&self, one: u32, other: u32) -> bool {
        self.0.shape(one).zip(self.0.shape(other)).is_some_and(|(one, other)| one.intersects(other))
    }

    pub fn encloses(&self, outer: u32, inner: u32) -> bool {
        self.0.encloses(outer, inner)
    }

    fn sighting(&mut self, ray: &Ray2, range: f64) -> Sensed {
        let seen = self.0.look(ray, range);
        Sensed { entity: seen.map(|seen| seen.entity), distance: seen.map_or(range, |seen| seen.distance), start: 0.0 }
    }
}
