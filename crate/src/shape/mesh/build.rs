//! Builds a mesh from the caller's arrays, and refits it when its vertices move.

use std::sync::OnceLock;

use glam::Vec3A;

use super::leaf::{Leaf, load};
use crate::bvh::{self, Bounds, Boxes, Item, LeafSize, Node, Piece};
use crate::error::{Error, Result, require, try_vec};
use crate::math::check;
use crate::math::tolerance::MAX_COORDINATE;

use super::{MAX_TRIANGLES, Mesh};

impl Mesh {
    /// Builds a mesh from `x, y, z` for each vertex, and three indices for each triangle. Without indices, every
    /// three vertices are a triangle. Triangles may repeat, or have no area.
    pub fn new(positions: &[f32], indices: Option<&[u32]>) -> Result<Self> {
        let vertices = checked_vertices(positions)?;
        let triangles = indices.map(|indices| checked_triangles(indices, vertices.len())).transpose()?;
        let are_whole = triangles.is_some() || vertices.len().is_multiple_of(3);
        require(are_whole, "positions", "must hold nine numbers for each triangle when there are no indices")?;
        let triangle_count = triangles.map_or(vertices.len() / 3, <[_]>::len);
        require(triangle_count > 0, if triangles.is_some() { "indices" } else { "positions" }, "must hold a triangle")?;
        if triangle_count > MAX_TRIANGLES {
            return Err(Error::LimitExceeded { what: "triangles", limit: MAX_TRIANGLES });
        }
        let corners_of = |number: usize| match triangles {
            Some(triangles) => triangles[number],
            None => [3 * number as u32, 3 * number as u32 + 1, 3 * number as u32 + 2],
        };

        let mut items = try_vec(triangle_count)?;
        items.extend((0..triangle_count).map(|number| {
            let [a, b, c] = corners_of(number);
            let corner = |vertex: u32| Vec3A::from_vec4(load(vertices, vertex));
            let [a, b, c] = [corner(a), corner(b), corner(c)];
            Item::new(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }, number)
        }));
        let bvh::Built { mut nodes, leaves: members } = bvh::build(items, LeafSize::Four, 0)?;
        nodes.shrink_to_fit();

        let mut sources = try_vec(members.len())?;
        sources.extend(members.iter().map(|numbers| {
            // Lanes to spare repeat the first triangle, so they change no box.
            let number = |lane: usize| if numbers[lane] == Leaf::NO_TRIANGLE { numbers[0] } else { numbers[lane] };
            let corners = |lane: usize| corners_of(number(lane) as usize);
            [corners(0), corners(1), corners(2), corners(3)]
        }));
        let mut leaves = try_vec(members.len())?;
        for (numbers, source) in members.into_iter().zip(&sources) {
            leaves.push(Leaf::gather(vertices, source, numbers));
        }

        let mut mesh = Self::assemble(nodes, leaves, sources, vertices.len(), triangle_count);
        if !crate::IS_FIGURE {
            // Without the memory for it, the tree stays as it is: slower, and still right.
            let _ = mesh.split_thin_triangles();
        }
        Ok(mesh)
    }

    pub(super) fn assemble(
        nodes: Vec<Node>,
        leaves: Vec<Leaf>,
        sources: Vec<[[u32; 3]; 4]>,
        vertex_count: usize,
        triangle_count: usize,
    ) -> Self {
        let bounds = nodes[0].boxes.union().to_aabb();
        let reach = bounds.magnitude() as f32;
        let shells = OnceLock::new();
        Self {
            nodes,
            leaves,
            sources,
            beams: Vec::new(),
            is_split: Vec::new(),
            is_refitted: false,
            vertex_count,
            triangle_count,
            bounds,
            reach,
            shells,
        }
    }

    /// Moves the vertices and refits the tree, which is far quicker than building one. Queries stay exact, and slow
    /// down only if triangles that were neighbours drift far apart.
    ///
    /// For a mesh that bodies use, see [`World::update_mesh`](crate::World::update_mesh).
    pub fn update(&mut self, positions: &[f32]) -> Result<()> {
        require(positions.len() == 3 * self.vertex_count, "positions", "must be as long as when the mesh was built")?;
        let vertices = checked_vertices(positions)?;
        for beam in &mut self.beams {
            let leaf = &mut self.leaves[beam.leaf as usize];
            leaf.refill(vertices, &self.sources[beam.leaf as usize]);
            beam.fit(leaf);
        }
        // Children come after their parents, so going backward meets every child first.
        for index in (0..self.nodes.len()).rev() {
            let mut lanes = [Bounds::EMPTY; 4];
            let Node { children, pieces, .. } = &self.nodes[index];
            for ((bounds, child), piece) in lanes.iter_mut().zip(children).zip(pieces).rev() {
                if child.is_node() {
                    *bounds = self.nodes[child.index()].boxes.union();
                } else if *piece != Piece::WHOLE {
                    *bounds = self.beams[piece.group()].piece(piece.place());
                } else if child.is_leaf() {
                    *bounds = self.leaves[child.index()].refill(vertices, &self.sources[child.index()]);
                }
            }
            self.nodes[index].boxes = Boxes::from_lanes(lanes);
        }
        self.bounds = self.nodes[0].boxes.union().to_aabb();
        self.reach = self.bounds.magnitude() as f32;
        self.shells = OnceLock::new();
        self.is_refitted = true;
        Ok(())
    }
}

fn checked_vertices(positions: &[f32]) -> Result<&[[f32; 3]]> {
    let (vertices, rest) = positions.as_chunks();
    require(rest.is_empty(), "positions", "must hold three numbers for each vertex")?;
    match first_fault(positions, |coordinate| coordinate.abs() <= MAX_COORDINATE as f32) {
        Some(index) => Err(Error::invalid_at("positions", index, check::COORDINATE_RULE)),
        None => Ok(vertices),
    }
}

fn checked_triangles(indices: &[u32], vertex_count: usize) -> Result<&[[u32; 3]]> {
    let (triangles, rest) = indices.as_chunks();
    require(rest.is_empty(), "indices", "must hold three numbers for each triangle")?;
    match first_fault(indices, |vertex| (vertex as usize) < vertex_count) {
        Some(index) => Err(Error::invalid_at("indices", index, "is out of range: there is no such vertex")),
        None => Ok(triangles),
    }
}

/// The index of the first value that is not `good`. The first pass has no early exit, so it runs four at a time.
fn first_fault<T: Copy>(values: &[T], good: impl Fn(T) -> bool) -> Option<usize> {
    let are_all_good = values.iter().fold(true, |all, &value| all & good(value));
    if are_all_good { None } else { values.iter().position(|&value| !good(value)) }
}
