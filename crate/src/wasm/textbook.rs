//! The textbook tests. Vectors come one after another in a list, and rays as an origin and then a direction.

use glam::{DQuat, DVec2, DVec3, Vec3};
use wasm_bindgen::prelude::*;

use super::encode::encoded;
use crate::textbook::{self, BoundedPlane, PaddedPoints, ScalarMesh, Wall};
use crate::{Aabb, Mesh, Ray, Result};

fn vectors<const COUNT: usize>(numbers: &[f64]) -> [DVec3; COUNT] {
    std::array::from_fn(|index| DVec3::from_slice(&numbers[3 * index..]))
}

fn rounded<const COUNT: usize>(numbers: &[f64]) -> [Vec3; COUNT] {
    vectors(numbers).map(|vector| vector.as_vec3())
}

/// The quaternion that ends a list.
fn rotation(numbers: &[f64]) -> DQuat {
    DQuat::from_slice(&numbers[numbers.len() - 4..]).normalize()
}

/// From its half extents, its position and its rotation.
fn wall(numbers: &[f64]) -> Wall {
    let [half_extents, position] = vectors(numbers);
    Wall { position, rotation: rotation(numbers), half_extents }
}

#[wasm_bindgen(js_name = textbookRaySphere)]
pub fn ray_sphere(numbers: &[f64], radius: f32) -> Option<f32> {
    let [origin, direction, center] = rounded(numbers);
    textbook::ray_sphere(origin, direction, center, radius)
}

#[wasm_bindgen(js_name = textbookRaySphereOrZero)]
pub fn ray_sphere_or_zero(numbers: &[f64], radius: f32) -> f32 {
    let [origin, direction, center] = rounded(numbers);
    textbook::ray_sphere_or_zero(origin, direction, center, radius)
}

#[wasm_bindgen(js_name = textbookRaySphereInteger)]
pub fn ray_sphere_integer(numbers: &[f64], radius: f32) -> i32 {
    let [origin, direction, center] = rounded(numbers);
    textbook::ray_sphere_integer(origin, direction, center, radius)
}

#[wasm_bindgen(js_name = textbookRayCube)]
pub fn ray_cube(numbers: &[f64], half_size: f32, fit: f32) -> Option<f32> {
    let [origin, direction, center] = rounded(numbers);
    textbook::ray_cube(origin, direction, center, half_size, fit)
}

#[wasm_bindgen(js_name = textbookSphereForCube)]
pub fn sphere_for_cube(half_size: f32, fit: f32) -> f32 {
    textbook::sphere_for_cube(half_size, fit)
}

/// A distance for each ray, which is infinite for a miss.
#[wasm_bindgen(js_name = textbookRayTriangles)]
pub fn ray_triangles(rays: &[f64], corners: &[f64]) -> Vec<f64> {
    let triangles: Vec<[Vec3; 3]> = corners.chunks_exact(9).map(rounded).collect();
    let cast = |[origin, direction]: [Vec3; 2]| textbook::ray_triangles(origin, direction, &triangles);
    rays.chunks_exact(6).map(|ray| cast(rounded(ray)).map_or(f64::INFINITY, f64::from)).collect()
}

#[wasm_bindgen(js_name = textbookSphereBoundedPlane)]
pub fn sphere_bounded_plane(numbers: &[f64], radius: f64, half_x: f64, half_z: f64) -> Option<Vec<f64>> {
    let [center, position] = vectors(numbers);
    let plane = BoundedPlane { position, rotation: rotation(numbers), half_extents: DVec2::new(half_x, half_z) };
    textbook::sphere_bounded_plane(center, radius, &plane).map(encoded)
}

#[wasm_bindgen(js_name = textbookStepBall)]
pub fn step_ball(numbers: &[f64], frames: u32, radius: f64) -> Option<u32> {
    let [start, stride, half_extents, position] = vectors(numbers);
    textbook::step_ball(start, stride, frames, radius, &Wall { position, rotation: rotation(numbers), half_extents })
}

#[wasm_bindgen(js_name = textbookBoxBox)]
pub fn box_box(first: &[f64], second: &[f64]) -> bool {
    textbook::box_box(&wall(first), &wall(second))
}

#[wasm_bindgen(js_name = textbookGjkDistance)]
pub fn gjk_distance(first: &[f64], first_radius: f64, second: &[f64], second_radius: f64, rounds: usize) -> Vec<f64> {
    let points_of = |numbers: &[f64]| numbers.chunks_exact(3).map(DVec3::from_slice).collect::<Vec<_>>();
    encoded(textbook::gjk_distance(
        &PaddedPoints { points: &points_of(first), radius: first_radius },
        &PaddedPoints { points: &points_of(second), radius: second_radius },
        rounds,
    ))
}

#[wasm_bindgen(js_name = textbookStepAndPushBall)]
pub fn step_and_push_ball(numbers: &[f64], radius: f64, walls: &[f64]) -> Vec<f64> {
    let [center, step] = vectors(numbers);
    let walls: Vec<Wall> = walls.chunks_exact(10).map(wall).collect();
    encoded(textbook::step_and_push_ball(center, step, radius, &walls))
}

/// Each tile is its lowest corner and its highest.
#[wasm_bindgen(js_name = textbookStepAndPushBox)]
pub fn step_and_push_box(numbers: &[f64], tiles: &[f64]) -> Vec<f64> {
    let [center, step, half_extents] = vectors(numbers);
    let tiles: Vec<Aabb> = tiles.chunks_exact(6).map(vectors).map(|[min, max]| Aabb { min, max }).collect();
    encoded(textbook::step_and_push_box(center, step, half_extents, &tiles))
}

#[wasm_bindgen]
pub struct RawScalarMesh(ScalarMesh);

#[wasm_bindgen]
impl RawScalarMesh {
    pub fn build(positions: &[f32], indices: Option<Vec<u32>>) -> Result<RawScalarMesh> {
        Mesh::new(positions, indices.as_deref()).and_then(|mesh| ScalarMesh::new(&mesh)).map(Self)
    }

    /// A distance for each ray, which is infinite for a miss.
    pub fn cast(&self, rays: &[f64], uses_tree: bool) -> Result<Vec<f64>> {
        let mut distances = Vec::with_capacity(rays.len() / 6);
        for [origin, direction] in rays.chunks_exact(6).map(vectors) {
            let ray = Ray::new(origin, direction)?;
            let distance = if uses_tree { self.0.walk(&ray) } else { self.0.brute_force(&ray) };
            distances.push(distance.unwrap_or(f64::INFINITY));
        }
        Ok(distances)
    }
}
