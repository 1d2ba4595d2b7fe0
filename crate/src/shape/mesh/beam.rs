//! A row of small boxes along some long thin triangles, in place of the one large box that they leave mostly empty.
//!
//! Take from each corner its progress along the triangles, and what is left of them all fits a small box. Slide that
//! box along, and it passes over every corner, and so over every point between corners. A piece is one stretch of that
//! slide. Nothing is clipped, so the pieces are cheap to work out again when the corners move.

use glam::{BVec4A, Vec3A, Vec4};

use super::Leaf;
use crate::bvh::{Bounds, F32_ROUNDING, Piece, Vectors, lanes_of, lengths};

/// What one more piece costs, in areas of the sliding box: its own, and its share of those of the nodes above it.
const SECTIONS_PER_PIECE: f32 = 4.0;

/// Some triangles of one leaf, and the box that slides along them.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub leaf: u32,
    /// A bit for each lane of the leaf that it holds.
    pub lanes: u32,
    /// The edge that it runs along: three times a lane, plus the corner where the edge starts.
    pub edge: u32,
    pub piece_count: u32,
    /// The sliding box, where it starts.
    section: Bounds,
    /// From there to where it ends.
    travel: Vec3A,
    /// The box around the triangles. No piece reaches beyond it, so the mesh's bounds stay exact.
    bounds: Bounds,
}

impl Beam {
    /// The beam along the longest edge of these lanes, in one piece.
    pub fn around(index: usize, leaf: &Leaf, lanes: u32) -> Self {
        let [a, b, c] = leaf.corners();
        let squares = [b - a, c - b, a - c].map(|edge| edge.dot(edge));
        let square_of = |edge: usize| squares[edge % 3][edge / 3];
        let edges = lanes_of(lanes).flat_map(|lane| 3 * lane..3 * lane + 3);
        let longest = edges.reduce(|one, other| if square_of(other) > square_of(one) { other } else { one });
        Self::from_words([index as u32, lanes, longest.unwrap_or(0) as u32, 1], leaf)
    }

    /// All that a beam is, apart from what follows from its leaf.
    pub fn to_words(self) -> [u32; 4] {
        [self.leaf, self.lanes, self.edge, self.piece_count]
    }

    pub fn from_words([index, lanes, edge, piece_count]: [u32; 4], leaf: &Leaf) -> Self {
        let empty = Bounds::EMPTY;
        let mut beam =
            Self { leaf: index, lanes, edge, piece_count, section: empty, travel: Vec3A::ZERO, bounds: empty };
        beam.fit(leaf);
        beam
    }

    /// Follows the corners of its leaf. It holds them wherever they go, and is tight while they lie along its edge.
    pub fn fit(&mut self, leaf: &Leaf) {
        let corners = leaf.corners();
        let end_of_edge = |end: u32| {
            let Vectors([x, y, z]) = corners[(self.edge + end) as usize % 3];
            let lane = self.edge as usize / 3 % 4;
            Vectors::splat(Vec3A::new(x[lane], y[lane], z[lane]))
        };
        let from = end_of_edge(0);
        let edge = end_of_edge(1) - from;
        let direction = edge * lengths(edge).recip();

        // The other lanes shrink to a point of the edge, where they change nothing.
        let is_held = BVec4A::new(self.lanes & 1 != 0, self.lanes & 2 != 0, self.lanes & 4 != 0, self.lanes & 8 != 0);
        let corners = corners.map(|corner| Vectors::select(is_held, corner, from));
        let heights = corners.map(|corner| (corner - from).dot(direction));
        let lowest = heights[0].min(heights[1]).min(heights[2]).min_element();
        let length = heights[0].max(heights[1]).max(heights[2]).max_element() - lowest;
        let travel = direction * Vec4::splat(length);

        // Any progress from 0 to 1 would give a beam that holds the corner, so its rounding does not matter.
        let progress = |corner: usize| ((heights[corner] - lowest) / (length + f32::MIN_POSITIVE)).min(Vec4::ONE);
        let section = Bounds::around([0, 1, 2].map(|corner| corners[corner] - travel * progress(corner)));
        self.bounds = Bounds::around(corners);
        self.travel = Vec3A::new(travel.0[0].x, travel.0[1].x, travel.0[2].x);

        // This covers the rounding here and in `piece`, and the thickness that queries give a triangle of f32 corners.
        let size = self.bounds.min.abs().max(self.bounds.max.abs()) + self.travel.abs();
        let error_bound = size * F32_ROUNDING + f32::MIN_POSITIVE;
        self.section = Bounds { min: section.min - error_bound, max: section.max + error_bound };
    }

    /// The box of one piece.
    #[inline(always)]
    pub fn piece(&self, place: u32) -> Bounds {
        let from = self.travel * (place as f32 / self.piece_count as f32);
        let to = self.travel * ((place + 1) as f32 / self.piece_count as f32);
        Bounds {
            min: (self.section.min + from.min(to)).max(self.bounds.min),
            max: (self.section.max + from.max(to)).min(self.bounds.max),
        }
    }

    /// The place of the piece that lies beside the one that `other` has at `place`. They may run opposite ways.
    #[inline]
    pub fn place_beside(&self, other: &Self, place: u32) -> u32 {
        let agreement = self.travel * other.travel;
        if agreement.x + agreement.y + agreement.z < 0.0 { self.piece_count - 1 - place } else { place }
    }

    /// The area of all its pieces, if it had `count`.
    pub fn area_in(&self, count: u32) -> f32 {
        let size = self.section.max - self.section.min + self.travel.abs() / count as f32;
        count as f32 * Bounds { min: Vec3A::ZERO, max: size.min(self.bounds.max - self.bounds.min) }.area()
    }

    /// The area that cutting can remove: in `n` pieces, an `n`th of it is left.
    pub fn empty_area(&self) -> f32 {
        Bounds { min: Vec3A::ZERO, max: self.travel.abs() }.area()
    }

    /// The number of pieces that costs least, when each costs `price` beside its area.
    pub fn best_count(&self, price: f32) -> u32 {
        let count = (self.empty_area() / (SECTIONS_PER_PIECE * self.section.area() + price + f32::MIN_POSITIVE)).sqrt();
        ((count + 0.5) as u32).clamp(1, Piece::MAX_PER_GROUP)
    }
}
