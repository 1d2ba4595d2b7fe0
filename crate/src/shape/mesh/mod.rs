//! Triangle meshes, each on its own tree.

mod ball;
mod beam;
mod build;
mod cull;
mod leaf;
mod nearest;
mod pairs;
mod piece_tree;
mod ray_packet;
mod rays;
mod search;
mod separations;
mod serialization;
mod shells;
mod sweep;
mod thin;
mod validate;
mod visited;

use std::sync::OnceLock;

use glam::DVec3;

use super::parts::{Part, PartsShape};
use crate::bvh::{self, Bounds, Child, Limit, Node, Tree};
use crate::error::{Result, try_vec};
use crate::math::{Aabb, Ray, Span, Triangle};
use crate::trace::Silent;
pub(crate) use ball::Ball;
use beam::Beam;
use leaf::Leaf;
pub(crate) use ray_packet::MeshPacketStream;
pub(crate) use rays::MeshRayStream;
pub(crate) use search::ScaledMesh;
pub(crate) use separations::Separations;
use shells::Shells;

/// The most triangles in one mesh.
pub const MAX_TRIANGLES: usize = 50_000_000;

/// Triangles, and the tree that finds them. Put one in an `Arc`, and any number of bodies can share it.
#[derive(Debug)]
pub struct Mesh {
    nodes: Vec<Node>,
    /// The tree's leaves.
    leaves: Vec<Leaf>,
    /// For each leaf, the vertex at each corner of each lane. Only `update` reads it.
    sources: Vec<[[u32; 3]; 4]>,
    /// The pieces that the boxes of thin triangles are split into. An ordinary mesh has none.
    beams: Vec<Beam>,
    /// For each leaf, whether it has beams. Empty if none has.
    is_split: Vec<bool>,
    /// Whether it has been updated, so that a new mesh of the same triangles may have another tree.
    pub(crate) is_refitted: bool,
    vertex_count: usize,
    triangle_count: usize,
    bounds: Aabb,
    /// The size of the largest coordinate.
    reach: f32,
    /// Found when first needed, and again after an update.
    shells: OnceLock<Shells>,
}

impl Mesh {
    /// A copy, or an error where `clone` would abort for want of memory.
    pub fn try_clone(&self) -> Result<Self> {
        fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
            let mut copy = try_vec(items.len())?;
            copy.extend_from_slice(items);
            Ok(copy)
        }
        let nodes = copy(&self.nodes)?;
        let leaves = copy(&self.leaves)?;
        let sources = copy(&self.sources)?;
        let beams = copy(&self.beams)?;
        let is_split = copy(&self.is_split)?;
        Ok(Self { nodes, leaves, sources, beams, is_split, shells: OnceLock::new(), ..*self })
    }

    /// Whether two meshes differ only in where their vertices are, as one does before and after an update.
    pub(crate) fn has_triangles_of(&self, other: &Self) -> bool {
        self.sources == other.sources
    }

    /// How many triangles there are, counting those with no area.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// How many vertices the mesh was given, used or not.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The box around the triangles.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Whether the triangles leave no gap, going by where the corners are and not by their indices.
    /// Triangles that repeat, are flipped or have no area make no gap. Without the memory to tell, it is false.
    pub fn is_closed(&self) -> bool {
        self.shells().is_ok_and(|shells| shells.is_closed)
    }

    fn shells(&self) -> Result<&Shells> {
        if let Some(shells) = self.shells.get() {
            return Ok(shells);
        }
        let shells = Shells::of(self)?;
        Ok(self.shells.get_or_init(|| shells))
    }

    /// The bytes that the mesh keeps.
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.leaves[..])
            + size_of_val(&self.is_split[..])
            + self.update_bytes()
            + self.shells.get().map_or(0, Shells::memory_bytes)
    }

    /// The part of [`Self::memory_bytes`] that only `update` needs.
    pub fn update_bytes(&self) -> usize {
        size_of_val(&self.sources[..]) + size_of_val(&self.beams[..])
    }

    #[inline(always)]
    fn tree(&self) -> Tree<'_> {
        Tree::new(&self.nodes, &self.leaves)
    }

    /// Every triangle with its number, in no set order.
    pub fn triangles(&self) -> impl Iterator<Item = (u32, Triangle)> + '_ {
        self.leaves().flatten()
    }

    /// The positions and the indices that would build this mesh again. A vertex that no triangle uses comes back as 0.
    pub fn to_arrays(&self) -> Result<(Vec<f32>, Vec<u32>)> {
        let mut positions = try_vec(3 * self.vertex_count)?;
        positions.resize(3 * self.vertex_count, 0.0);
        let mut indices = try_vec(3 * self.triangle_count)?;
        indices.resize(3 * self.triangle_count, 0);
        for (leaf, source) in self.leaves.iter().zip(&self.sources) {
            for lane in bvh::lanes_of(leaf.used()) {
                let Triangle { a, b, c } = leaf.triangle(lane);
                indices[3 * leaf.numbers[lane] as usize..][..3].copy_from_slice(&source[lane]);
                for (vertex, corner) in source[lane].into_iter().zip([a, b, c]) {
                    corner.as_vec3().write_to_slice(&mut positions[3 * vertex as usize..]);
                }
            }
        }
        Ok((positions, indices))
    }

    /// The triangles of each leaf of the tree, with their numbers.
    pub(crate) fn leaves(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = (u32, Triangle)> + '_> + '_ {
        let lanes = |leaf: &Leaf| bvh::lanes_of(leaf.used());
        self.leaves.iter().map(move |leaf| lanes(leaf).map(move |lane| (leaf.numbers[lane], leaf.triangle(lane))))
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The numbers of the triangles that a ray in the mesh's own space meets or nearly meets, in no set order. It is
    /// for a caller with a triangle test of its own: none is left out that rounding to f32 could make a hit.
    pub fn triangles_near_ray(&self, ray: &Ray) -> Vec<u32> {
        let margin = self.bounds.magnitude() * f64::from(f32::EPSILON);
        let ahead = Span { enter: 0.0, exit: f64::INFINITY };
        let mut numbers = Vec::new();
        ScaledMesh { mesh: self, scale: DVec3::ONE }.along_ray(ray, ahead, margin, &mut Silent, |_, part| {
            numbers.push(part.number);
            Limit::NONE
        });
        numbers
    }

    /// The boxes of the tree at `depth`, where 0 is the root's four children, with the leaves that end above it.
    pub fn boxes_at(&self, depth: usize) -> Vec<Aabb> {
        let mut level = vec![(Child::ROOT, Bounds::EMPTY)];
        for _ in 0..=depth.min(self.depth()) {
            for (child, bounds) in std::mem::take(&mut level) {
                if child.is_leaf() {
                    level.push((child, bounds));
                } else if child.is_node() {
                    let node = &self.nodes[child.index()];
                    level.extend((0..4).map(|lane| (node.children[lane], node.boxes.lane(lane))));
                }
            }
        }
        level.into_iter().filter(|(child, _)| *child != Child::NONE).map(|(_, bounds)| bounds.to_aabb()).collect()
    }

    /// The greatest depth that [`Self::boxes_at`] has boxes at.
    pub fn depth(&self) -> usize {
        fn below(nodes: &[Node], node: &Node) -> usize {
            let branches = node.children.iter().filter(|child| child.is_node());
            branches.map(|child| 1 + below(nodes, &nodes[child.index()])).max().unwrap_or(0)
        }
        below(&self.nodes, &self.nodes[0])
    }
}

pub fn check(_mesh: &Mesh, _scale: DVec3) -> Result<()> {
    Ok(())
}

#[inline(always)]
pub fn scaled(mesh: &Mesh, scale: DVec3) -> ScaledMesh<'_> {
    ScaledMesh { mesh, scale }
}
