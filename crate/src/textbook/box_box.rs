use glam::{DMat3, DVec3};

use super::Wall;

/// Whether two boxes overlap, by the separating axis test on the normals of their faces.
///
/// In 2D those axes are enough. In 3D two boxes can also pass edge to edge, where only the cross product of the edges
/// separates them, and this says that they overlap.
pub fn box_box(first: &Wall, second: &Wall) -> bool {
    let between = second.position - first.position;
    let normals = [first, second].map(|each| DVec3::AXES.map(|axis| each.rotation * axis));
    normals.as_flattened().iter().all(|&axis| between.dot(axis).abs() <= reach(first, axis) + reach(second, axis))
}

/// Half the length of a box's projection on a unit axis.
fn reach(shape: &Wall, axis: DVec3) -> f64 {
    (DMat3::from_quat(shape.rotation).transpose() * axis).abs().dot(shape.half_extents)
}
