//! The shapes of queries that scene text has no word for. Each is written as a hull.

use std::f64::consts::TAU;
use std::ops::ControlFlow;

use glam::{DVec2, DVec3};

use super::shapes::FLAT_THICKNESS;
use crate::error::{Result, require};
use crate::math::{Triangle, max};
use crate::picking::CameraOptions;
use crate::region::Lasso;
use crate::shape::{ScaledShape, Shape};
use crate::world::{Body, World};

/// How far, in radians, the turns of a convex outline may be from one whole turn.
const TURN_TOLERANCE: f64 = 1e-6;

/// A plane has no bounds, so a lasso is taken to meet it within this many times its distance, if at all.
const PLANE_REACH: f64 = 1000.0;

/// The points for a flat shape or a sheared hull that is cast from the origin. Any other shape has its own keys.
pub fn points_of_cast(probe: &Body) -> Option<Vec<DVec3>> {
    let matrix = probe.matrix();
    let posed = |point: DVec3| matrix.transform_vector3(point);
    if let Shape::Hull(hull) = &probe.shape {
        return (probe.shear != DVec3::ZERO).then(|| hull.vertices().iter().copied().map(posed).collect());
    }
    let ScaledShape::Parts(flat) = probe.shape.scaled(DVec3::ONE) else { return None };
    let mut points = Vec::new();
    flat.in_box(&flat.bounds(), &mut |part| {
        points.extend(thickened(&part.triangle.map(posed)));
        ControlFlow::Continue(())
    });
    Some(points)
}

/// Points round a triangle that span a volume, as a hull's must. One with no area is thickened every way.
fn thickened(triangle: &Triangle) -> Vec<DVec3> {
    let Triangle { a, b, c } = *triangle;
    let size = max(a.distance(b), max(b.distance(c), c.distance(a)));
    let half = 0.5 * FLAT_THICKNESS * if size > 0.0 { size } else { 1.0 };
    let ways = triangle.normal().map_or(DVec3::AXES.to_vec(), |normal| vec![normal]);
    let offsets = ways.iter().flat_map(|way| [way * half, way * -half]);
    offsets.flat_map(|offset| [a + offset, b + offset, c + offset]).collect()
}

/// The corners of the space inside a lasso, which must be convex.
pub fn points_of_lasso(lasso: &Lasso, world: &World) -> Result<Vec<DVec3>> {
    require(is_convex(lasso.outline), "outline", "must be convex, to be written as scene text")?;
    let CameraOptions { position, near, far, .. } = *lasso.camera.options();
    let [_, _, forward] = lasso.camera.axes();
    let depths = [near, far.min(near + depth_beyond_all(world, position))];
    let mut points = Vec::new();
    for place in lasso.outline {
        let ray = lasso.camera.ray(*place)?;
        points.extend(depths.map(|depth| ray.at(depth / ray.direction.dot(forward))));
    }
    Ok(points)
}

/// Whether an outline always turns the same way, and goes round once.
fn is_convex(outline: &[DVec2]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(from, to)| to - from);
    let edges = Vec::from_iter(edges.filter(|edge| *edge != DVec2::ZERO));
    let turn = |(edge, next): (&DVec2, &DVec2)| libm::atan2(edge.perp_dot(*next), edge.dot(*next)).abs();
    let turns: f64 = edges.iter().zip(edges.iter().cycle().skip(1)).map(turn).sum();
    (turns - TAU).abs() < TURN_TOLERANCE
}

/// Where a lasso with no end can stop.
fn depth_beyond_all(world: &World, eye: DVec3) -> f64 {
    let reaches = world.bodies().map(|collider| match collider.bounds() {
        Some(bounds) => 2.0 * (bounds.center().distance(eye) + bounds.half_extents().length()),
        None => PLANE_REACH * collider.body.position.distance(eye),
    });
    reaches.fold(1.0, f64::max)
}
