//! `Polygon`, discs and `pointInTriangle`.

use glam::{DVec2, dvec2};
use wasm_bindgen::prelude::*;

use super::encode::encoded;
use crate::planar::{
    self, BaseAngles, Disc, EdgeSigns, PlanarError, Polygon, Pose2, Ray2, TrigAnswer, TrigTriangle, Weights,
};

pub(super) fn points_of(coordinates: &[f64]) -> Vec<DVec2> {
    coordinates.as_chunks().0.iter().map(|&point| DVec2::from_array(point)).collect()
}

pub(super) fn flatten(points: impl IntoIterator<Item = DVec2>) -> Vec<f64> {
    points.into_iter().flat_map(|point| point.to_array()).collect()
}

#[wasm_bindgen]
pub struct RawPolygon(pub(super) Polygon);

#[wasm_bindgen]
impl RawPolygon {
    /// `lengths` says how many of the points belong to each ring.
    pub fn build(coordinates: &[f64], lengths: &[u32]) -> Result<RawPolygon, PlanarError> {
        let mut points = points_of(coordinates).into_iter();
        let ring = |&length: &u32| points.by_ref().take(length as usize).collect();
        Polygon::new(&lengths.iter().map(ring).collect::<Vec<Vec<DVec2>>>()).map(Self)
    }

    #[wasm_bindgen(js_name = setPose)]
    pub fn set_pose(&mut self, x: f64, y: f64, angle: f64) -> Result<(), PlanarError> {
        self.0.set_pose(Pose2 { position: dvec2(x, y), angle })
    }

    pub fn area(&self) -> f64 {
        self.0.area()
    }

    pub fn bounds(&self) -> Vec<f64> {
        encoded(self.0.bounds())
    }

    pub fn triangles(&self) -> Vec<f64> {
        flatten(self.0.triangles().flatten())
    }

    pub fn locate(&self, x: f64, y: f64) -> u32 {
        self.0.locate(dvec2(x, y)).number()
    }

    #[wasm_bindgen(js_name = triangleAt)]
    pub fn triangle_at(&self, x: f64, y: f64) -> Option<usize> {
        self.0.triangle_at(dvec2(x, y))
    }

    #[wasm_bindgen(js_name = boundsOverlap)]
    pub fn bounds_overlap(&self, other: &RawPolygon) -> bool {
        self.0.bounds().overlaps(&other.0.bounds())
    }

    pub fn intersects(&self, other: &RawPolygon) -> bool {
        self.0.intersects(&other.0)
    }

    pub fn crossings(&self, other: &RawPolygon) -> Vec<f64> {
        flatten(self.0.crossings(&other.0))
    }

    pub fn contact(&self, other: &RawPolygon) -> Option<Vec<f64>> {
        self.0.contact(&other.0).map(encoded)
    }

    pub fn cast(
        &self,
        x: f64,
        y: f64,
        dx: f64,
        dy: f64,
        radius: f64,
        reach: f64,
    ) -> Result<Option<Vec<f64>>, PlanarError> {
        Ok(self.0.circle_cast(&Ray2::new(dvec2(x, y), dvec2(dx, dy))?, radius, reach)?.map(encoded))
    }

    pub fn sweep(&self, dx: f64, dy: f64, target: &RawPolygon, reach: f64) -> Result<Option<Vec<f64>>, PlanarError> {
        Ok(self.0.sweep(dvec2(dx, dy), &target.0, reach)?.map(encoded))
    }

    #[wasm_bindgen(js_name = sweepToDisc)]
    pub fn sweep_to_disc(&self, dx: f64, dy: f64, disc: &[f64], reach: f64) -> Result<Option<Vec<f64>>, PlanarError> {
        Ok(self.0.sweep_to_disc(dvec2(dx, dy), &disc_of(disc)?, reach)?.map(encoded))
    }
}

/// A disc crosses as its centre and then its radius.
fn disc_of(numbers: &[f64]) -> Result<Disc, PlanarError> {
    Disc::new(DVec2::from_slice(numbers), numbers[2])
}

#[wasm_bindgen(js_name = locateInDisc)]
pub fn locate_in_disc(disc: &[f64], x: f64, y: f64) -> Result<u32, PlanarError> {
    Ok(disc_of(disc)?.locate(dvec2(x, y)).number())
}

#[wasm_bindgen(js_name = sweepDisc)]
pub fn sweep_disc(moving: &[f64], dx: f64, dy: f64, disc: &[f64], reach: f64) -> Result<Option<Vec<f64>>, PlanarError> {
    let ray = Ray2::new(DVec2::from_slice(moving), dvec2(dx, dy))?;
    Ok(disc_of(disc)?.circle_cast(&ray, moving[2], reach)?.map(encoded))
}

/// The working of all three ways to test a point against a triangle.
pub struct TriangleWorking {
    pub signs: EdgeSigns,
    pub weights: Option<Weights>,
    pub trig: TrigWorking,
}

pub struct TrigWorking {
    pub laid: TrigTriangle,
    pub answer: TrigAnswer,
}

/// The coordinates are those of the corners, and then of the point.
#[wasm_bindgen(js_name = pointInTriangle)]
pub fn point_in_triangle(coordinates: &[f64], signed_angles: bool) -> Vec<f64> {
    let [v1, v2, v3, point] = std::array::from_fn(|index| DVec2::from_slice(&coordinates[2 * index..]));
    let corners = [v1, v2, v3];
    let laid = TrigTriangle::new(corners, if signed_angles { BaseAngles::Signed } else { BaseAngles::Unsigned });
    encoded(TriangleWorking {
        signs: planar::edge_signs(corners, point),
        weights: planar::weights(corners, point),
        trig: TrigWorking { answer: laid.test(point), laid },
    })
}
