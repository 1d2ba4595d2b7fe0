//! `Camera`.

use glam::{DVec3, dvec2};
use wasm_bindgen::prelude::*;

use super::encode::encoded;
use crate::{Camera, CameraOptions, Projection, Result};

#[wasm_bindgen]
pub struct RawCamera(pub(super) Camera);

#[wasm_bindgen]
impl RawCamera {
    /// With a `height`, the view is orthographic.
    pub fn create(
        position: &[f64],
        target: &[f64],
        up: &[f64],
        fov_y: f64,
        height: Option<f64>,
        aspect: f64,
        near: f64,
        far: f64,
    ) -> Result<RawCamera> {
        let [position, target, up] = [position, target, up].map(DVec3::from_slice);
        let projection = height.map_or(Projection::Perspective { fov_y }, |height| Projection::Orthographic { height });
        Camera::new(&CameraOptions { position, target, up, projection, aspect, near, far }).map(Self)
    }

    /// Right, up or forward.
    pub fn axis(&self, which: usize) -> Vec<f64> {
        encoded(self.0.axes()[which])
    }

    pub fn ray(&self, x: f64, y: f64) -> Result<Vec<f64>> {
        self.0.ray(dvec2(x, y)).map(encoded)
    }

    pub fn project(&self, point: &[f64]) -> Result<Vec<f64>> {
        self.0.project(DVec3::from_slice(point)).map(encoded)
    }

    #[wasm_bindgen(js_name = unitsPerNdc)]
    pub fn units_per_ndc(&self, point: &[f64]) -> Result<f64> {
        self.0.units_per_ndc(DVec3::from_slice(point))
    }

    #[wasm_bindgen(js_name = pointOnPlane)]
    pub fn point_on_plane(&self, x: f64, y: f64, point: &[f64], normal: &[f64]) -> Result<Option<Vec<f64>>> {
        Ok(self.0.point_on_plane(dvec2(x, y), DVec3::from_slice(point), DVec3::from_slice(normal))?.map(encoded))
    }

    #[wasm_bindgen(js_name = distanceAlongLine)]
    pub fn distance_along_line(&self, x: f64, y: f64, point: &[f64], direction: &[f64]) -> Result<Option<f64>> {
        self.0.distance_along_line(dvec2(x, y), DVec3::from_slice(point), DVec3::from_slice(direction))
    }
}
