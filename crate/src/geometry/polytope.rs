//! A convex polytope that grows by a point at a time. EPA and the building of hulls both use it.

use glam::DVec3;

use super::FacePlane;
use crate::math::Triangle;

/// Six times the volume between a face and a point, positive when the point is behind the face. Its sign is exact.
pub(super) fn orientation(a: DVec3, b: DVec3, c: DVec3, point: DVec3) -> f64 {
    let exact = |DVec3 { x, y, z }| robust::Coord3D { x, y, z };
    robust::orient3d(exact(a), exact(b), exact(c), exact(point))
}

#[derive(Clone, Copy)]
pub struct Face {
    /// Counter-clockwise from outside.
    pub corners: [usize; 3],
    /// The face across the edge that starts at each corner.
    pub neighbors: [usize; 3],
    /// Its normal is zero if the face is too thin to give one.
    pub plane: FacePlane,
    pub is_removed: bool,
}

pub struct Polytope {
    /// Not all are corners.
    pub points: Vec<DVec3>,
    /// A face keeps its place when it is removed.
    pub faces: Vec<Face>,
    /// The faces that the last point removed.
    removed: Vec<usize>,
    /// For each corner of the last horizon, the new face whose first edge starts there.
    face_from: Vec<usize>,
}

impl Polytope {
    /// The tetrahedron with four of `points` as its corners, unless those are in one plane.
    pub fn tetrahedron(points: Vec<DVec3>, [a, b, c, d]: [usize; 4]) -> Option<Self> {
        let volume = orientation(points[a], points[b], points[c], points[d]);
        if volume == 0.0 {
            return None;
        }
        let (b, c) = if volume > 0.0 { (b, c) } else { (c, b) };
        let mut polytope = Self { points, faces: Vec::new(), removed: Vec::new(), face_from: Vec::new() };
        polytope.push_face([a, b, c], [1, 2, 3]);
        polytope.push_face([b, a, d], [0, 3, 2]);
        polytope.push_face([c, b, d], [0, 1, 3]);
        polytope.push_face([a, c, d], [0, 2, 1]);
        Some(polytope)
    }

    pub fn triangle(&self, face: usize) -> Triangle {
        let [a, b, c] = self.faces[face].corners.map(|corner| self.points[corner]);
        Triangle { a, b, c }
    }

    /// Whether a point is in front of a face. That is decided exactly, so the faces that it sees are always one patch.
    pub fn sees(&self, face: usize, point: usize) -> bool {
        let Triangle { a, b, c } = self.triangle(face);
        orientation(a, b, c, self.points[point]) < 0.0
    }

    /// Makes a corner of `apex`, which [`Self::sees`] the face `seen`. Returns the faces that this removes.
    pub fn add(&mut self, seen: usize, apex: usize) -> &[usize] {
        self.removed.clear();
        self.removed.push(seen);
        self.faces[seen].is_removed = true;
        self.face_from.resize(self.points.len(), 0);
        let first_new = self.faces.len();

        // Spread over the faces that the point sees. Each edge of that patch's rim gets a face up to the point.
        let mut next = 0;
        while let Some(&face) = self.removed.get(next) {
            let Face { corners, neighbors, .. } = self.faces[face];
            for (edge, neighbor) in neighbors.into_iter().enumerate() {
                if self.faces[neighbor].is_removed {
                    continue;
                }
                if self.sees(neighbor, apex) {
                    self.faces[neighbor].is_removed = true;
                    self.removed.push(neighbor);
                } else {
                    self.join_to_apex(corners[edge], corners[(edge + 1) % 3], neighbor, apex);
                }
            }
            next += 1;
        }

        // Join the new faces to each other, round the point.
        for face in first_new..self.faces.len() {
            let following = self.face_from[self.faces[face].corners[1]];
            self.faces[face].neighbors[1] = following;
            self.faces[following].neighbors[2] = face;
        }
        &self.removed
    }

    fn join_to_apex(&mut self, from: usize, to: usize, kept: usize, apex: usize) {
        let face = self.faces.len();
        self.push_face([from, to, apex], [kept; 3]);
        self.face_from[from] = face;
        let Face { corners, neighbors, .. } = &mut self.faces[kept];
        for edge in (0..3).filter(|edge| corners[*edge] == to) {
            neighbors[edge] = face;
        }
    }

    fn push_face(&mut self, corners: [usize; 3], neighbors: [usize; 3]) {
        let [a, b, c] = corners.map(|corner| self.points[corner]);
        let normal = Triangle { a, b, c }.best_area_vector().normalize_or_zero();
        let plane = FacePlane { normal, offset: normal.dot(a) };
        self.faces.push(Face { corners, neighbors, plane, is_removed: false });
    }
}
