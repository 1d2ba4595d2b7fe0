use glam::Vec3;

/// The distance to a triangle, by the test of Möller and Trumbore (1997).
///
/// It has two faults. Neighbours round their shared edge differently, so both can find a ray just outside. And
/// `determinant` shrinks with the triangle's area, so a fixed `EPSILON` takes a tiny triangle for one seen edge-on.
pub fn ray_triangle(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    const EPSILON: f32 = 0.000_001;

    let edge1 = b - a;
    let edge2 = c - a;
    let p = direction.cross(edge2);
    let determinant = edge1.dot(p);
    if determinant.abs() < EPSILON {
        return None;
    }
    let inverse = 1.0 / determinant;

    // u and v are the weights of b and c.
    let from_a = origin - a;
    let u = from_a.dot(p) * inverse;
    if !(0.0..=1.0).contains(&u) {
        return None;
    }
    let q = from_a.cross(edge1);
    let v = direction.dot(q) * inverse;
    if v < 0.0 || u + v > 1.0 {
        return None;
    }

    let distance = edge2.dot(q) * inverse;
    (distance >= 0.0).then_some(distance)
}

/// The distance to the nearest of many triangles.
pub fn ray_triangles(origin: Vec3, direction: Vec3, triangles: &[[Vec3; 3]]) -> Option<f32> {
    triangles.iter().filter_map(|&triangle| ray_triangle(origin, direction, triangle)).reduce(f32::min)
}
