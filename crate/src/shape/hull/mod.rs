//! The convex hull of a cloud of points.

mod build;

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::Shape;
use super::support::{Scaled, SupportShape};
use crate::error::{Error, Result};
use crate::geometry::{FacePlane, Nearest, SupportMap, point_hull, ray_hull};
use crate::math::tolerance::ROUNDING;
use crate::math::{Aabb, Ray, check};
use crate::trace::Observer;

/// The most points that one hull is built from.
pub const MAX_HULL_POINTS: usize = 1_000_000;

/// With no more vertices than this, trying each is quicker than climbing from one to the next.
const FEW_VERTICES: usize = 24;

/// The smallest convex solid that holds some points. Put one in an `Arc`, and any number of bodies can share it.
#[derive(Clone, Debug)]
pub struct Hull {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// One for each face, however many triangles it is cut into.
    planes: Vec<FacePlane>,
    /// The vertices that share an edge with vertex `v` are `neighbors[first_neighbor[v]..first_neighbor[v + 1]]`.
    neighbors: Vec<u32>,
    first_neighbor: Vec<u32>,
    /// Four vertices that span a volume, to start a climb from.
    starts: [usize; 4],
    bounds: Aabb,
}

impl Hull {
    /// Builds the hull of any points. They may repeat, or lie inside or on a face, but four must span a volume.
    pub fn new(positions: &[DVec3]) -> Result<Self> {
        if positions.len() > MAX_HULL_POINTS {
            return Err(Error::LimitExceeded { what: "points in a hull", limit: MAX_HULL_POINTS });
        }
        match positions.iter().position(|point| !check::is_point(*point)) {
            Some(index) => Err(Error::invalid_at("positions", index, check::COORDINATE_RULE)),
            None => build::hull_of(positions),
        }
    }

    /// The points that are on the hull, in the order that they were given.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// Its boundary, as indices into [`Self::vertices`]. From outside they run counter-clockwise.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The bytes that the hull keeps.
    pub fn memory_bytes(&self) -> usize {
        let boundary = size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..]);
        let edges = size_of_val(&self.neighbors[..]) + size_of_val(&self.first_neighbor[..]);
        boundary + edges + size_of_val(&self.planes[..])
    }

    /// The hull with a linear map applied, which must not mirror it.
    fn mapped(&self, map: &DMat3) -> Self {
        let vertices: Vec<DVec3> = self.vertices.iter().map(|vertex| map * *vertex).collect();
        let around = |bounds: Aabb, vertex: &DVec3| bounds.union(&Aabb::between(*vertex, *vertex));
        let bounds = vertices.iter().fold(Aabb::between(vertices[0], vertices[0]), around);
        let for_normals = map.inverse().transpose();
        let map_plane = |plane: &FacePlane| {
            let normal = for_normals * plane.normal;
            FacePlane { normal: normal / normal.length(), offset: plane.offset / normal.length() }
        };
        Self { vertices, bounds, planes: self.planes.iter().map(map_plane).collect(), ..self.clone() }
    }

    /// The vertex that is farthest along `direction`.
    fn farthest(&self, direction: DVec3) -> DVec3 {
        let none = (0, f64::NEG_INFINITY);
        if self.vertices.len() <= FEW_VERTICES {
            return self.vertices[self.highest(none, 0..self.vertices.len(), direction).0];
        }

        // On a convex surface, a vertex with no higher neighbour is the highest. The middle of the lowest face has none
        // either, but the best of four starts that span a volume is never there.
        let mut best = self.highest(none, self.starts.into_iter(), direction);
        loop {
            let next = self.highest(best, self.neighbors_of(best.0), direction);
            if next.0 == best.0 {
                return self.vertices[best.0];
            }
            best = next;
        }
    }

    /// How far the hull reaches along the `normal` of the face with these `corners`.
    ///
    /// It climbs from the face, and never for a gain that is only rounding. Otherwise every face of a cone would lead
    /// to its tip, and have all the other vertices tried from there.
    fn reach_from_face(&self, corners: [usize; 3], normal: DVec3) -> f64 {
        if self.vertices.len() <= FEW_VERTICES {
            return self.farthest(normal).dot(normal);
        }
        let rounding = ROUNDING * self.bounds.magnitude();
        let start = corners.into_iter().min_by_key(|corner| self.neighbors_of(*corner).len()).unwrap_or(corners[0]);
        let mut best = (start, self.vertices[start].dot(normal));
        loop {
            let next = self.highest(best, self.neighbors_of(best.0), normal);
            if next.1 <= best.1 + rounding {
                return next.1;
            }
            best = next;
        }
    }

    /// Of `best` and some `others`, the vertex that is highest along `direction`, with its height.
    #[inline(always)]
    fn highest(&self, best: (usize, f64), others: impl Iterator<Item = usize>, direction: DVec3) -> (usize, f64) {
        others.fold(best, |best, vertex| {
            let height = self.vertices[vertex].dot(direction);
            if height > best.1 { (vertex, height) } else { best }
        })
    }

    #[inline(always)]
    fn neighbors_of(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> {
        let around = self.first_neighbor[vertex] as usize..self.first_neighbor[vertex + 1] as usize;
        self.neighbors[around].iter().map(|neighbor| *neighbor as usize)
    }
}

pub type ScaledHull<'a> = Scaled<'a, Hull>;

pub fn check(_hull: &Hull, _scale: DVec3) -> Result<()> {
    Ok(())
}

#[inline(always)]
pub fn scaled(hull: &Hull, scale: DVec3) -> ScaledHull<'_> {
    Scaled { shape: hull, scale }
}

impl SupportMap for Hull {
    fn support(&self, scale: DVec3, direction: DVec3) -> DVec3 {
        self.farthest(direction * scale) * scale
    }

    fn nearest(&self, scale: DVec3, point: DVec3) -> Nearest {
        point_hull(point, &self.planes, self, scale)
    }

    fn face_toward(&self, scale: DVec3, direction: DVec3) -> DVec3 {
        let unscaled = direction * scale;
        let agreement = |plane: &&FacePlane| plane.normal.dot(unscaled);
        let best = self.planes.iter().max_by(|a, b| agreement(a).total_cmp(&agreement(b)));
        best.map_or(direction, |plane| plane.scaled(scale).normal)
    }
}

impl SupportShape for Hull {
    fn bounds(&self, scale: DVec3) -> Aabb {
        self.bounds.scaled(scale)
    }

    fn sheared(&self, shear: &DMat3) -> Option<Shape> {
        Some(Shape::Hull(Arc::new(self.mapped(shear))))
    }

    fn ray_entry(&self, scale: DVec3, ray: &Ray, observer: &mut impl Observer) -> Option<f64> {
        Some(ray_hull(ray, &self.planes, scale, self.bounds.scaled(scale).magnitude(), observer)?.enter)
    }

    fn faces_at(&self, scale: DVec3, point: DVec3, tolerance: f64, visit: &mut dyn FnMut(DVec3)) {
        // The first test is a quick one that passes too many, and spares most planes the square root in `scaled`.
        let unscaled = point / scale;
        let slack = tolerance / scale.abs().min_element();
        let near = self.planes.iter().filter(|plane| plane.height_of(unscaled) >= -slack);
        for plane in near.map(|plane| plane.scaled(scale)).filter(|plane| plane.height_of(point) >= -tolerance) {
            visit(plane.normal);
        }
    }

    fn is_within(&self, scale: DVec3, holds: &dyn Fn(DVec3) -> bool) -> bool {
        self.vertices.iter().all(|vertex| holds(vertex * scale))
    }
}
