//! A leaf of a mesh's tree.

use glam::{DVec3, Mat4, Vec3A, Vec4};

use crate::bvh::{Bounds, Boxes, Item, Vectors};
use crate::math::Triangle;
use crate::math::tolerance::MAX_COORDINATE;

/// Up to four triangles, one in each lane.
///
/// Corners are kept as they were given. A corner and two edges would round a shared end differently in each
/// triangle, and rays would leak between them.
#[derive(Clone, Copy, Debug)]
// Aligned so that it never lies on more than three cache lines.
#[repr(C, align(32))]
pub struct Leaf {
    /// By axis, then by corner.
    pub coordinates: [[Vec4; 3]; 3],
    /// Each triangle's number in the caller's order.
    pub numbers: [u32; 4],
}

impl Leaf {
    /// The number in a lane to spare.
    pub const NO_TRIANGLE: u32 = Item::NO_NUMBER;

    #[inline(always)]
    pub fn gather(vertices: &[[f32; 3]], source: &[[u32; 3]; 4], numbers: [u32; 4]) -> Self {
        let mut leaf = Self { coordinates: [[Vec4::ZERO; 3]; 3], numbers };
        leaf.refill(vertices, source);
        leaf
    }

    /// Takes the corners from `vertices`, and returns the box around them.
    #[inline(always)]
    pub fn refill(&mut self, vertices: &[[f32; 3]], source: &[[u32; 3]; 4]) -> Bounds {
        let mut min = Vec4::INFINITY;
        let mut max = Vec4::NEG_INFINITY;
        for corner in [0, 1, 2] {
            let a = load(vertices, source[0][corner]);
            let b = load(vertices, source[1][corner]);
            let c = load(vertices, source[2][corner]);
            let d = load(vertices, source[3][corner]);
            min = min.min(a.min(b).min(c.min(d)));
            max = max.max(a.max(b).max(c.max(d)));
            let by_axis = Mat4::from_cols(a, b, c, d).transpose();
            self.coordinates[0][corner] = by_axis.x_axis;
            self.coordinates[1][corner] = by_axis.y_axis;
            self.coordinates[2][corner] = by_axis.z_axis;
        }
        Bounds { min: Vec3A::from_vec4(min), max: Vec3A::from_vec4(max) }
    }

    /// A bit for each lane that holds a triangle.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        // Only the number in a lane to spare has its top bit set, where a float keeps its sign.
        // SAFETY: both types are 16 bytes, of which any pattern is a value.
        unsafe { std::mem::transmute::<[u32; 4], Vec4>(self.numbers) }.is_negative_bitmask() ^ 0b1111
    }

    #[inline(always)]
    pub fn triangle(&self, lane: usize) -> Triangle {
        let at = |axis: usize, corner: usize| f64::from(self.coordinates[axis][corner].as_ref()[lane]);
        let corner = |corner: usize| DVec3::new(at(0, corner), at(1, corner), at(2, corner));
        Triangle { a: corner(0), b: corner(1), c: corner(2) }
    }

    /// The first, second and third corners of the four triangles.
    #[inline(always)]
    pub fn corners(&self) -> [Vectors; 3] {
        let [x, y, z] = self.coordinates;
        let corner = |index: usize| Vectors([x[index], y[index], z[index]]);
        [corner(0), corner(1), corner(2)]
    }

    /// The box around each triangle.
    #[inline(always)]
    pub fn boxes(&self) -> Boxes {
        Boxes::around(self.corners())
    }

    pub fn is_in_range(&self) -> bool {
        self.coordinates.as_flattened().iter().all(|lanes| lanes.abs().cmple(Vec4::splat(MAX_COORDINATE as f32)).all())
    }
}

/// A vertex, and in the spare lane any number. One load takes the number after it, which only the last vertex lacks.
#[inline(always)]
pub(super) fn load(vertices: &[[f32; 3]], index: u32) -> Vec4 {
    let index = index as usize;
    if index < vertices.len().saturating_sub(1) {
        // SAFETY: another vertex follows this one, so all four numbers are in the slice.
        unsafe { vertices.as_ptr().add(index).cast::<Vec4>().read_unaligned() }
    } else {
        last_vertex(vertices, index)
    }
}

#[cold]
fn last_vertex(vertices: &[[f32; 3]], index: usize) -> Vec4 {
    Vec3A::from_array(vertices[index]).extend(0.0)
}
