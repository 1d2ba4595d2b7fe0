//! The triangles of a mesh that are in a ball. A branch that is wholly inside is taken without a look at its corners.

use glam::{DVec3, Vec4};

use super::cull::Corners;
use super::{Leaf, ScaledMesh};
use crate::bvh::{Boxes, Child, F32_ROUNDING, Vectors, lanes_of, rounded};
use crate::error::{Result, try_vec};
use crate::math::{Triangle, magnitude, max};

/// About how many triangles a brush holds. Starting with room for them spares the list its first few growths.
const USUAL_COUNT: usize = 256;

/// A ball in a mesh's scaled space.
pub(crate) struct Ball {
    pub center: DVec3,
    pub radius: f64,
    /// How far outside it a triangle may be, and still count.
    pub margin: f64,
}

/// A ball in f32, as two: what is outside the outer is surely out, and what is inside the inner is surely in.
struct BallCull {
    /// In the mesh's own space.
    center: Vectors,
    scale: Vectors,
    outer: Vec4,
    inner_squared: Vec4,
}

impl BallCull {
    #[inline(always)]
    fn squared_length(&self, offset: Vectors) -> Vec4 {
        let scaled = offset * self.scale;
        scaled.dot(scaled)
    }

    /// A bit for each box that may touch the ball, and a bit for each that is surely inside it.
    #[inline(always)]
    fn test(&self, boxes: &Boxes) -> (u32, u32) {
        let below = boxes.lower_corners() - self.center;
        let above = self.center - boxes.upper_corners();
        let nearest = self.squared_length(below.zip(above, |below, above| below.max(above).max(Vec4::ZERO)));
        let farthest = self.squared_length(below.zip(above, Vec4::min));
        (nearest.cmple(self.outer * self.outer).bitmask(), farthest.cmplt(self.inner_squared).bitmask())
    }

    /// For each corner of a leaf's triangles, a bit for each that is surely inside the ball.
    #[inline(always)]
    fn corners_inside(&self, leaf: &Leaf) -> [u32; 3] {
        let [x, y, z] = leaf.coordinates;
        let offset = |corner: usize| Vectors([x[corner], y[corner], z[corner]]) - self.center;
        [0, 1, 2].map(|corner| self.squared_length(offset(corner)).cmplt(self.inner_squared).bitmask())
    }
}

impl ScaledMesh<'_> {
    /// The numbers of the triangles that touch a ball, or are `wholly` in it, in no set order. `counts` decides about
    /// those that f32 cannot.
    pub(crate) fn triangles_in_ball(
        &self,
        ball: &Ball,
        wholly: bool,
        counts: &dyn Fn(&Triangle) -> bool,
    ) -> Result<Vec<u32>> {
        let error_bound = (magnitude(ball.center) + ball.radius) * f64::from(F32_ROUNDING);
        let inner = max(ball.radius - error_bound, 0.0) as f32;
        let cull = BallCull {
            center: Vectors::splat(rounded(ball.center / self.scale)),
            scale: Vectors::splat(rounded(self.scale)),
            outer: Vec4::splat((ball.radius + ball.margin + error_bound) as f32 + f32::MIN_POSITIVE.sqrt()),
            inner_squared: Vec4::splat(inner * inner),
        };
        let scaled_center = Vectors::splat(rounded(ball.center));
        let size = Vec4::splat((magnitude(ball.center) + ball.radius) as f32);

        let mut numbers = try_vec(USUAL_COUNT)?;
        // Each child that is still to be opened, and whether it is wholly inside.
        let mut waiting = Vec::with_capacity(64);
        waiting.push((Child::ROOT, false));
        let mut visited = self.mesh.visited();
        while let Some((child, is_inside)) = waiting.pop() {
            if child.is_node() {
                let node = &self.mesh.nodes[child.index()];
                let (near, inside) = if is_inside { (0b1111, 0b1111) } else { cull.test(&node.boxes) };
                for lane in lanes_of(near).filter(|&lane| node.children[lane] != Child::NONE) {
                    waiting.push((node.children[lane], inside >> lane & 1 != 0));
                }
                continue;
            }

            if visited.is_repeat(child.index()) {
                continue;
            }
            let leaf = &self.mesh.leaves[child.index()];
            let mut taken = leaf.used();
            // One piece of a split leaf may be inside, and the rest of it not.
            if !is_inside || visited.is_split(child.index()) {
                let [a, b, c] = cull.corners_inside(leaf);
                let mut unsure = taken & !if wholly { a & b & c } else { a | b | c };
                taken &= !unsure;
                if unsure != 0 {
                    let planes = Corners::new(leaf, cull.scale, scaled_center, size).rough_planes();
                    unsure &= !planes.gap.cmpgt(cull.outer).bitmask();
                }
                for lane in lanes_of(unsure) {
                    taken |= u32::from(counts(&self.part(child.index(), lane).triangle)) << lane;
                }
            }
            numbers.try_reserve(4)?;
            if taken == 0b1111 {
                numbers.extend_from_slice(&leaf.numbers);
            } else {
                numbers.extend(lanes_of(taken).map(|lane| leaf.numbers[lane]));
            }
        }
        Ok(numbers)
    }
}
