//! Quickhull (Barber, Dobkin and Huhdanpaa 1996). Which faces a point sees is decided exactly, so no cloud can tear the
//! surface, and every platform builds the same one.

use glam::DVec3;

use super::Hull;
use crate::error::{Error, Result, try_vec};
use crate::geometry::{FacePlane, Polytope};
use crate::math::Aabb;
use crate::math::tolerance::{COPLANAR, ROUNDING, SLIVER};

/// Ends a list of points, and marks a point that is no vertex.
const NONE: u32 = u32::MAX;

pub(super) fn hull_of(points: &[DVec3]) -> Result<Hull> {
    let too_flat = Error::invalid("positions", "must hold four points that are not in one plane, to span a volume");
    let corners = spanning_four(points).ok_or(too_flat)?;
    let bounds = points.iter().fold(Aabb::between(points[0], points[0]), |all, p| all.union(&Aabb::between(*p, *p)));
    let slop = COPLANAR * bounds.half_extents().max_element() + ROUNDING * bounds.magnitude();

    let mut cloud = try_vec(points.len())?;
    cloud.extend_from_slice(points);
    let mut polytope = Polytope::tetrahedron(cloud, corners).ok_or(too_flat)?;
    expand(&mut polytope, slop)?;
    assemble(&polytope, bounds, slop)
}

/// Four points that are far apart: two ends, the farthest from their line, and the farthest from that plane.
fn spanning_four(points: &[DVec3]) -> Option<[usize; 4]> {
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        (0..points.len()).max_by(|a, b| measure(points[*a]).total_cmp(&measure(points[*b])))
    };
    let any = *points.first()?;
    let a = farthest(&|point| point.distance_squared(any))?;
    let b = farthest(&|point| point.distance_squared(points[a]))?;
    let along = (points[b] - points[a]).try_normalize()?;
    let c = farthest(&|point| (point - points[a]).cross(along).length_squared())?;
    let normal = (points[c] - points[a]).cross(along).try_normalize()?;
    let d = farthest(&|point| (point - points[a]).dot(normal).abs())?;

    let least = SLIVER * points[a].distance(points[b]) + ROUNDING * points[a].length();
    let width = (points[c] - points[a]).cross(along).length();
    let thickness = (points[d] - points[a]).dot(normal).abs();
    (width > least && thickness > least).then_some([a, b, c, d])
}

/// For each face, a list of the points that are outside it and have not been given to another.
struct Outside {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Outside {
    fn points_of(&self, face: usize) -> impl Iterator<Item = usize> {
        let listed = |point: u32| (point != NONE).then_some(point as usize);
        std::iter::successors(listed(self.first[face]), move |point| listed(self.next[*point]))
    }

    /// Gives a point to the face, from `first_face` on, that it is farthest outside of. Within `slop` it is dropped.
    fn assign(&mut self, polytope: &Polytope, point: usize, first_face: usize, slop: f64) {
        let mut best = (None, slop);
        for face in first_face..polytope.faces.len() {
            let height = polytope.faces[face].plane.height_of(polytope.points[point]);
            if height > best.1 && polytope.sees(face, point) {
                best = (Some(face), height);
            }
        }
        if let Some(face) = best.0 {
            self.next[point] = std::mem::replace(&mut self.first[face], point as u32);
        }
    }
}

/// Takes in the farthest point outside each face in turn, until none is left outside.
fn expand(polytope: &mut Polytope, slop: f64) -> Result<()> {
    let count = polytope.points.len();
    let mut outside = Outside { first: vec![NONE; polytope.faces.len()], next: try_vec(count)? };
    outside.next.resize(count, NONE);
    (0..count).for_each(|point| outside.assign(polytope, point, 0, slop));

    let mut orphans: Vec<usize> = try_vec(count)?;
    let mut face = 0;
    while face < polytope.faces.len() {
        let height = |point: &usize| polytope.faces[face].plane.height_of(polytope.points[*point]);
        if let Some(apex) = outside.points_of(face).max_by(|a, b| height(a).total_cmp(&height(b))) {
            let first_new = polytope.faces.len();
            polytope.faces.try_reserve(first_new.min(count))?;
            orphans.clear();
            for &removed in polytope.add(face, apex) {
                orphans.extend(outside.points_of(removed).filter(|point| *point != apex));
                outside.first[removed] = NONE;
            }
            outside.first.try_reserve(polytope.faces.len() - first_new)?;
            outside.first.resize(polytope.faces.len(), NONE);
            orphans.iter().for_each(|point| outside.assign(polytope, *point, first_new, slop));
        }
        face += 1;
    }
    Ok(())
}

/// Keeps only the points and faces that are on the finished surface.
fn assemble(polytope: &Polytope, bounds: Aabb, slop: f64) -> Result<Hull> {
    let faces = || polytope.faces.iter().filter(|face| !face.is_removed);
    let mut numbers = try_vec(polytope.points.len())?;
    numbers.resize(polytope.points.len(), NONE);
    faces().flat_map(|face| face.corners).for_each(|point| numbers[point] = 0);
    let mut vertices = try_vec(numbers.iter().filter(|number| **number != NONE).count())?;
    for (number, point) in numbers.iter_mut().zip(&polytope.points).filter(|(number, _)| **number != NONE) {
        *number = vertices.len() as u32;
        vertices.push(*point);
    }
    let mut triangles = try_vec(faces().count())?;
    triangles.extend(faces().map(|face| face.corners.map(|point| numbers[point])));

    // Each edge runs once each way, so the edges that leave a vertex name each of its neighbours once.
    let mut edges = try_vec(3 * triangles.len())?;
    edges.extend(triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]));
    edges.sort_unstable();
    let mut neighbors = try_vec(edges.len())?;
    neighbors.extend(edges.iter().map(|(_, to)| *to));
    let mut first_neighbor = try_vec(vertices.len() + 1)?;
    let first_edge_of = |vertex: u32| edges.partition_point(|(from, _)| *from < vertex) as u32;
    first_neighbor.extend((0..=vertices.len() as u32).map(first_edge_of));

    let starts = spanning_four(&vertices).unwrap_or([0, 1, 2, 3]);
    let mut hull = Hull { vertices, triangles, planes: Vec::new(), neighbors, first_neighbor, starts, bounds };
    // Rounding tilts the normal of a thin face. Resting each plane on the farthest vertex keeps it from cutting the
    // hull.
    let resting = |face: usize| {
        let face = &polytope.faces[face];
        let normal = face.plane.normal;
        FacePlane { normal, offset: hull.reach_from_face(face.corners.map(|point| numbers[point] as usize), normal) }
    };
    let distinct = one_face_for_each_plane(polytope, slop)?;
    let mut planes = try_vec(distinct.len())?;
    planes.extend(distinct.into_iter().map(resting));
    hull.planes = planes;
    Ok(hull)
}

/// Of each group of triangles that lie in one plane, the largest, whose normal is the most exact.
fn one_face_for_each_plane(polytope: &Polytope, slop: f64) -> Result<Vec<usize>> {
    let area = |face: usize| polytope.triangle(face).area_vector().length_squared();
    let mut largest_first = try_vec(polytope.faces.len())?;
    largest_first.extend((0..polytope.faces.len()).filter(|face| !polytope.faces[*face].is_removed));
    largest_first.sort_by(|a, b| area(*b).total_cmp(&area(*a)));

    let mut is_grouped = try_vec(polytope.faces.len())?;
    is_grouped.resize(polytope.faces.len(), false);
    let mut distinct = try_vec(largest_first.len())?;
    let mut waiting = Vec::new();
    for largest in largest_first {
        let plane = polytope.faces[largest].plane;
        if is_grouped[largest] || plane.normal == DVec3::ZERO {
            continue;
        }
        distinct.push(largest);
        is_grouped[largest] = true;
        waiting.push(largest);
        while let Some(face) = waiting.pop() {
            for neighbor in polytope.faces[face].neighbors {
                let is_in_plane = |corner: &DVec3| plane.height_of(*corner).abs() <= slop;
                if !is_grouped[neighbor] && polytope.triangle(neighbor).corners().iter().all(is_in_plane) {
                    is_grouped[neighbor] = true;
                    waiting.push(neighbor);
                }
            }
        }
    }
    Ok(distinct)
}
