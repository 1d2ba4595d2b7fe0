//! Two slower ways to cast a ray at a mesh, to race the real one against. Both work on one number at a time.

use glam::{DVec3, Vec3};

use crate::bvh::Child;
use crate::error::{Result, try_vec};
use crate::geometry::{ShearedRay, ray_triangle};
use crate::math::{Ray, Triangle, magnitude, max, min};
use crate::shape::Mesh;
use crate::trace::Silent;

/// How much boxes are padded, as a share of the coordinates, so that rounding never shuts out a ray that touches one.
const PADDING: f64 = 1e-12;

/// A box, and the node or leaf in it.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The lowest corner, then the highest.
    corners: [[f32; 3]; 2],
    child: Child,
}

/// A mesh's own tree and triangles, laid out for code without SIMD.
#[derive(Debug)]
pub struct ScalarMesh {
    nodes: Vec<[Branch; 4]>,
    /// In the order of the leaves.
    triangles: Vec<[Vec3; 3]>,
    /// Where each leaf's triangles begin, and then where the last one's end.
    leaf_starts: Vec<u32>,
    size: f64,
}

impl ScalarMesh {
    /// Copies the tree of `mesh`, box for box.
    pub fn new(mesh: &Mesh) -> Result<Self> {
        let mut nodes = try_vec(mesh.nodes().len())?;
        nodes.extend(mesh.nodes().iter().map(|node| {
            std::array::from_fn(|lane| {
                let bounds = node.boxes.lane(lane);
                Branch { corners: [bounds.min.to_array(), bounds.max.to_array()], child: node.children[lane] }
            })
        }));

        let mut triangles = try_vec(mesh.triangle_count())?;
        let mut leaf_starts = try_vec(mesh.leaves().len() + 1)?;
        leaf_starts.push(0);
        for leaf in mesh.leaves() {
            triangles.extend(leaf.map(|(_, triangle)| triangle.corners().map(|corner| corner.as_vec3())));
            leaf_starts.push(triangles.len() as u32);
        }
        Ok(Self { nodes, triangles, leaf_starts, size: mesh.bounds().magnitude() })
    }

    /// The distance to the nearest triangle, found by testing every one.
    pub fn brute_force(&self, ray: &Ray) -> Option<f64> {
        let nearest = nearest_of(&ShearedRay::new(ray, 0.0), &self.triangles, f64::INFINITY);
        nearest.is_finite().then_some(nearest)
    }

    /// The same distance, found by opening only the boxes that the ray meets, the nearest first.
    pub fn walk(&self, ray: &Ray) -> Option<f64> {
        let slabs = Slabs::new(ray, PADDING * (self.size + magnitude(ray.origin)));
        let nearest = self.open(Child::ROOT, &slabs, &ShearedRay::new(ray, 0.0), f64::INFINITY);
        nearest.is_finite().then_some(nearest)
    }

    /// The nearer of `nearest` and the first hit under `child`.
    fn open(&self, child: Child, slabs: &Slabs, ray: &ShearedRay, mut nearest: f64) -> f64 {
        if child.is_leaf() {
            let start = self.leaf_starts[child.index()];
            let end = self.leaf_starts[child.index() + 1];
            return nearest_of(ray, &self.triangles[start as usize..end as usize], nearest);
        }

        // Test the boxes in turn, and keep those that the ray meets in order of distance.
        let mut met = [(0.0, Child::NONE); 4];
        let mut count = 0;
        for branch in &self.nodes[child.index()] {
            let Some(enter) = slabs.enter(branch, nearest) else { continue };
            let mut place = count;
            while place > 0 && met[place - 1].0 > enter {
                met[place] = met[place - 1];
                place -= 1;
            }
            met[place] = (enter, branch.child);
            count += 1;
        }

        // A box that begins beyond the best hit so far cannot hold a better one.
        for &(enter, child) in &met[..count] {
            if enter <= nearest {
                nearest = self.open(child, slabs, ray, nearest);
            }
        }
        nearest
    }
}

fn nearest_of(ray: &ShearedRay, triangles: &[[Vec3; 3]], mut nearest: f64) -> f64 {
    for [a, b, c] in triangles {
        let triangle = Triangle { a: a.as_dvec3(), b: b.as_dvec3(), c: c.as_dvec3() };
        if let Some(crossing) = ray_triangle(ray, &triangle, &mut Silent).filter(|crossing| crossing.distance >= 0.0) {
            nearest = min(nearest, crossing.distance);
        }
    }
    nearest
}

/// A ray, made ready for many boxes as the real traversal's is.
struct Slabs {
    /// For each axis, which of a box's two corners has the face that the ray comes to first.
    near_corner: [usize; 3],
    near_origin: [f64; 3],
    far_origin: [f64; 3],
    reciprocal: [f64; 3],
}

impl Slabs {
    fn new(ray: &Ray, padding: f64) -> Self {
        // Kept finite, since 0 × ∞ on a box's face would be NaN.
        let reciprocal = ray.direction.recip().clamp(DVec3::splat(-1e18), DVec3::splat(1e18));
        let padding = reciprocal.signum() * padding;
        Self {
            near_corner: reciprocal.to_array().map(|speed| usize::from(speed < 0.0)),
            near_origin: (ray.origin + padding).to_array(),
            far_origin: (ray.origin - padding).to_array(),
            reciprocal: reciprocal.to_array(),
        }
    }

    /// Where the ray enters a box, if it does so within `limit`. A lane with no child has a box that nothing enters.
    #[inline]
    fn enter(&self, branch: &Branch, limit: f64) -> Option<f64> {
        let mut enter = 0.0;
        let mut exit = limit;
        for axis in 0..3 {
            let face = |corner: usize| f64::from(branch.corners[corner & 1][axis]);
            enter = max(enter, (face(self.near_corner[axis]) - self.near_origin[axis]) * self.reciprocal[axis]);
            exit = min(exit, (face(self.near_corner[axis] ^ 1) - self.far_origin[axis]) * self.reciprocal[axis]);
        }
        (enter <= exit).then_some(enter)
    }
}
