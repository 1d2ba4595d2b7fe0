//! A built mesh as bytes, to pass between threads. It is no file format: only the same release reads it.

use glam::Vec4;

use super::thin::split_leaves;
use super::{Beam, Leaf, MAX_TRIANGLES, Mesh};
use crate::IS_FIGURE;
use crate::bvh::{Boxes, Child, Node, Piece};
use crate::error::{Error, Result, require, try_vec};

/// "hlm" and the number of this layout.
const TAG: u32 = u32::from_le_bytes(*b"hlm2");
/// The same layout from a basic figure, whose trees are plainer. They are built again, so that no answer depends on
/// which module a mesh came from.
const FIGURE_TAG: u32 = u32::from_le_bytes(*b"hlf2");
/// The same layout from a mesh that has been updated.
const REFITTED_TAG: u32 = u32::from_le_bytes(*b"hlr2");
const HEADER_WORDS: usize = 6;
const NODE_WORDS: usize = 32;
const LEAF_WORDS: usize = 52;
const BEAM_WORDS: usize = 4;
/// The positions of more than this would not fit in a 32-bit memory.
const MAX_VERTICES: u32 = u32::MAX / size_of::<[f32; 3]>() as u32;

const NOT_A_MESH: &str = "must be what `serialize` gave, whole, in this release of hitlab";

impl Mesh {
    /// The mesh and its tree as 32-bit words, for [`Self::from_words`].
    pub fn to_words(&self) -> Result<Vec<u32>> {
        let length = self.nodes.len() * NODE_WORDS + self.leaves.len() * LEAF_WORDS + self.beams.len() * BEAM_WORDS;
        let mut words = try_vec(HEADER_WORDS + length)?;
        let counts = [self.vertex_count, self.triangle_count, self.nodes.len(), self.leaves.len(), self.beams.len()];
        let tag = if self.is_refitted { REFITTED_TAG } else { TAG };
        words.push(if IS_FIGURE { FIGURE_TAG } else { tag });
        words.extend(counts.map(|count| count as u32));
        let write_lanes = |words: &mut Vec<u32>, all: &[Vec4]| {
            all.iter().for_each(|lanes| words.extend_from_slice(&lanes.to_array().map(f32::to_bits)));
        };
        for node in &self.nodes {
            write_lanes(&mut words, &node.boxes.planes);
            words.extend_from_slice(&node.children.map(|child| child.0));
            words.extend_from_slice(&node.pieces.map(|piece| piece.0));
        }
        for (leaf, source) in self.leaves.iter().zip(&self.sources) {
            write_lanes(&mut words, leaf.coordinates.as_flattened());
            words.extend_from_slice(&leaf.numbers);
            words.extend_from_slice(source.as_flattened());
        }
        for beam in self.beams.iter().filter(|_| !IS_FIGURE) {
            words.extend_from_slice(&beam.to_words());
        }
        Ok(words)
    }

    /// The mesh that [`Self::to_words`] wrote. Damaged words are refused.
    pub fn from_words(words: &[u32]) -> Result<Self> {
        let refusal = Error::invalid("bytes", NOT_A_MESH);
        let Some((&[tag, vertex_count, triangle_count, node_count, leaf_count, beam_count], rest)) =
            words.split_first_chunk()
        else {
            return Err(refusal);
        };
        require(matches!(tag, TAG | FIGURE_TAG | REFITTED_TAG), "bytes", NOT_A_MESH)?;
        let length = u64::from(node_count) * NODE_WORDS as u64
            + u64::from(leaf_count) * LEAF_WORDS as u64
            + u64::from(beam_count) * BEAM_WORDS as u64;
        let has_room = (1..=4 * u64::from(leaf_count)).contains(&triangle_count.into());
        require(length == rest.len() as u64 && node_count > 0 && has_room, "bytes", NOT_A_MESH)?;
        require(triangle_count as usize <= MAX_TRIANGLES && vertex_count <= MAX_VERTICES, "bytes", NOT_A_MESH)?;

        let (node_words, rest) = rest.split_at(node_count as usize * NODE_WORDS);
        let (leaf_words, beam_words) = rest.split_at(leaf_count as usize * LEAF_WORDS);
        let mut nodes = try_vec(node_count as usize)?;
        nodes.extend(node_words.as_chunks().0.iter().map(read_node));
        let mut leaves = try_vec(leaf_count as usize)?;
        let mut sources = try_vec(leaf_count as usize)?;
        for (leaf, source) in leaf_words.as_chunks().0.iter().map(read_leaf) {
            leaves.push(leaf);
            sources.push(source);
        }
        let mut beams = try_vec(beam_count as usize)?;
        for words in beam_words.as_chunks().0 {
            beams.push(read_beam(words, &leaves).ok_or(refusal)?);
        }

        // `update` visits every node, and reads every source, whether or not the root leads to it.
        let leads_onward = |index: usize, child: &Child| match *child {
            child if child.is_node() => child.index() > index && child.index() < nodes.len(),
            child => child == Child::NONE || child.index() < leaves.len(),
        };
        let is_ordered = |(index, node): (usize, &Node)| node.children.iter().all(|child| leads_onward(index, child));
        require(nodes.iter().enumerate().all(is_ordered), "bytes", NOT_A_MESH)?;
        let is_known = |piece: Piece| piece == Piece::WHOLE || piece.group() < beams.len();
        require(nodes.iter().flat_map(|node| node.pieces).all(is_known), "bytes", NOT_A_MESH)?;
        require(
            sources.as_flattened().as_flattened().iter().all(|vertex| *vertex < vertex_count),
            "bytes",
            NOT_A_MESH,
        )?;

        let mut mesh = Self::assemble(nodes, leaves, sources, vertex_count as usize, triangle_count as usize);
        mesh.is_split = split_leaves(&beams, mesh.leaves.len())?;
        mesh.beams = beams;
        mesh.is_refitted = tag == REFITTED_TAG;
        mesh.validate().map_err(|error| if error == Error::OutOfMemory { error } else { refusal })?;
        if tag == FIGURE_TAG {
            let (positions, indices) = mesh.to_arrays()?;
            return Self::new(&positions, Some(&indices));
        }
        Ok(mesh)
    }
}

fn read_lanes(words: &[u32], index: usize) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| f32::from_bits(words[4 * index + lane])))
}

fn read_node(words: &[u32; NODE_WORDS]) -> Node {
    let boxes = Boxes { planes: std::array::from_fn(|plane| read_lanes(words, plane)) };
    let children = std::array::from_fn(|lane| Child(words[24 + lane]));
    Node { boxes, children, pieces: std::array::from_fn(|lane| Piece(words[28 + lane])) }
}

fn read_beam(words: &[u32; BEAM_WORDS], leaves: &[Leaf]) -> Option<Beam> {
    let [index, lanes, edge, piece_count] = *words;
    let leaf = leaves.get(index as usize)?;
    let is_sound = lanes & !leaf.used() == 0 && edge < 12 && (1..=Piece::MAX_PER_GROUP).contains(&piece_count);
    is_sound.then(|| Beam::from_words(*words, leaf))
}

fn read_leaf(words: &[u32; LEAF_WORDS]) -> (Leaf, [[u32; 3]; 4]) {
    let coordinates = std::array::from_fn(|axis| std::array::from_fn(|corner| read_lanes(words, 3 * axis + corner)));
    let leaf = Leaf { coordinates, numbers: std::array::from_fn(|lane| words[36 + lane]) };
    (leaf, std::array::from_fn(|lane| std::array::from_fn(|corner| words[40 + 3 * lane + corner])))
}
