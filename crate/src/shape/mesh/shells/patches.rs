//! Manifold patches: the faces that are joined by edges with exactly two faces, all turned to agree.

use glam::DVec3;

use super::faces::Face;
use super::sort_hashes;
use crate::error::{Result, try_filled, try_vec};

/// A patch is flat when its area, seen square on, is this share of all its area.
///
/// Too small, and the two halves of a thin solid are taken for one wall. Too large, and a warped quad is not flat.
const FLAT: f64 = 0.9;

/// A mesh's faces, sorted into patches.
pub(super) struct Patches {
    pub faces: Vec<Face>,
    /// For each face, its patch, and 1 or −1 for whether it agrees with the patch's first face.
    pub places: Vec<(usize, i32)>,
    pub patches: Vec<Patch>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    /// The hash of its rim, which is 0 if it is closed.
    pub rim: i64,
    pub face_count: i64,
    rim_edges: i64,
    area: f64,
    area_vector: DVec3,
    /// Whether some edge has no other face at all.
    pub has_free_edge: bool,
    /// How many triangles agree with its first face, less how many disagree.
    pub votes: i64,
    /// The same, counting only the first copy of each.
    pub first_votes: i64,
    /// The sum of the sizes of its faces' `net`.
    pub net_copies: i64,
    /// The first of the open patches that it is joined to, through edges with three faces or more.
    pub group: usize,
}

impl Patch {
    /// Whether it is flat and all its corners are on its rim, as when one polygon is cut into triangles.
    pub fn is_polygon(&self) -> bool {
        self.face_count + 2 == self.rim_edges && self.area_vector.length() >= FLAT * self.area
    }
}

impl Patches {
    pub fn of(faces: Vec<Face>) -> Result<Self> {
        let mut patches = Self::join(faces)?;
        if patches.merge_twin_polygons()? { Self::join(patches.faces) } else { Ok(patches) }
    }

    fn join(faces: Vec<Face>) -> Result<Self> {
        // Each edge's hash, with three times its face's index, plus its own place in the face.
        let mut edges = try_vec(3 * faces.len())?;
        edges.extend(faces.iter().flat_map(|face| face.edges.map(i64::unsigned_abs)).zip(0..));
        sort_hashes(&mut edges);
        let shared_edges = || edges.chunk_by(|a, b| a.0 == b.0);
        let face_of = |edge: &(u64, u32)| edge.1 as usize / 3;
        let hash_of = |edge: &(u64, u32)| faces[face_of(edge)].edges[edge.1 as usize % 3];

        let mut joined = DisjointSets::new(faces.len())?;
        for shared in shared_edges() {
            if let [first, second] = shared {
                // Neighbours that agree run their edge in opposite directions.
                joined.unite(face_of(first), face_of(second), if hash_of(first) == hash_of(second) { -1 } else { 1 });
            }
        }

        let mut places: Vec<(usize, i32)> = try_vec(faces.len())?;
        let mut patches: Vec<Patch> = Vec::new();
        for (index, face) in faces.iter().enumerate() {
            let (first, turn) = joined.find(index);
            if first == index {
                patches.try_reserve(1)?;
                patches.push(Patch::default());
            }
            let number = if first == index { patches.len() - 1 } else { places[first].0 };
            places.push((number, turn));
            let patch = &mut patches[number];
            patch.rim = patch.rim.wrapping_add(face.rim().wrapping_mul(turn.into()));
            patch.face_count += 1;
            patch.area += face.area.as_dvec3().length();
            patch.area_vector += face.area.as_dvec3() * f64::from(turn);
            patch.votes += i64::from(turn * face.net);
            patch.first_votes += i64::from(turn);
            patch.net_copies += i64::from(face.net.abs());
        }

        for shared in shared_edges().filter(|shared| shared.len() != 2) {
            for edge in shared {
                let patch = &mut patches[places[face_of(edge)].0];
                patch.rim_edges += 1;
                patch.has_free_edge |= shared.len() == 1;
            }
        }

        let mut groups = DisjointSets::new(patches.len())?;
        for shared in shared_edges().filter(|shared| shared.len() > 2) {
            let needs_others = |&patch: &usize| patches[patch].rim != 0 && !patches[patch].has_free_edge;
            let mut open = shared.iter().map(|edge| places[face_of(edge)].0).filter(needs_others);
            if let Some(first) = open.next() {
                open.for_each(|other| groups.unite(first, other, 1));
            }
        }
        for (number, patch) in patches.iter_mut().enumerate() {
            patch.group = groups.find(number).0;
        }
        Ok(Self { faces, places, patches })
    }

    /// Two copies of a polygon may be cut along different diagonals, and share no triangle. This lets the first
    /// stand for both, and says whether there were any.
    fn merge_twin_polygons(&mut self) -> Result<bool> {
        let mut by_rim = try_vec(self.patches.len())?;
        let polygons = self.patches.iter().zip(0..).filter(|(patch, _)| patch.rim != 0 && patch.is_polygon());
        by_rim.extend(polygons.map(|(patch, number)| (patch.rim.unsigned_abs(), number)));
        sort_hashes(&mut by_rim);

        // For each patch that is kept, the copies and the net copies that it gains.
        let mut gains = try_filled(Some((0, 0)), self.patches.len())?;
        for twins in by_rim.chunk_by(|a, b| a.0 == b.0) {
            let first = twins[0].1 as usize;
            let mut net = 0;
            for &(_, number) in &twins[1..] {
                let twin = &self.patches[number as usize];
                net += twin.votes.signum() as i32 * if twin.rim == self.patches[first].rim { 1 } else { -1 };
                gains[number as usize] = None;
            }
            gains[first] = Some((twins.len() as i32 - 1, net));
        }

        for (face, &(patch, turn)) in self.faces.iter_mut().zip(&self.places) {
            let Some((copies, net)) = gains[patch] else {
                face.copies = 0;
                continue;
            };
            face.copies += copies;
            face.net += turn * net;
        }
        self.faces.retain(|face| face.copies > 0);
        Ok(self.faces.len() < self.places.len())
    }
}

/// Union-find, in which each item also knows whether it is turned the same way as the first of its set.
struct DisjointSets(Vec<(u32, i32)>);

impl DisjointSets {
    fn new(count: usize) -> Result<Self> {
        let mut links = try_vec(count)?;
        links.extend((0..count as u32).map(|item| (item, 1)));
        Ok(Self(links))
    }

    /// The first item of the set, and 1 or −1 for whether `item` agrees with it.
    fn find(&mut self, mut item: usize) -> (usize, i32) {
        let mut turn = 1;
        while self.0[item].0 as usize != item {
            // Skipping to the grandparent keeps the paths short.
            let (parent, to_parent) = self.0[item];
            let (grandparent, to_grandparent) = self.0[parent as usize];
            self.0[item] = (grandparent, to_parent * to_grandparent);
            turn *= to_parent * to_grandparent;
            item = grandparent as usize;
        }
        (item, turn)
    }

    fn unite(&mut self, one: usize, other: usize, turn: i32) {
        let (one, one_turn) = self.find(one);
        let (other, other_turn) = self.find(other);
        if one != other {
            self.0[one.max(other)] = (one.min(other) as u32, turn * one_turn * other_turn);
        }
    }
}
