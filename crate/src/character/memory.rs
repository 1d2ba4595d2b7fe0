//! What a character remembers, as numbers. Recordings store them in their files, so their order must stay.

use glam::{DMat3, DVec3};

use super::controller::{Character, LastMove};
use super::ground::{Footing, Ground};
use super::platforms::Neighbors;
use crate::error::Result;
use crate::math::{Frame, check};
use crate::world::BodyId;

/// The position, and then the ground's body, point, normal and height. In the air, those of the ground are 0.
const HEAD_LENGTH: usize = 11;
/// An id, an origin and three axes.
const NEIGHBOR_LENGTH: usize = 13;

impl Character {
    /// All that its next move depends on, besides its options and the world.
    pub(crate) fn memory(&self) -> Vec<f64> {
        let LastMove { position, footing, neighbors } = &self.last_move;
        let mut numbers = Vec::with_capacity(HEAD_LENGTH + NEIGHBOR_LENGTH * neighbors.0.len());
        numbers.extend_from_slice(&position.to_array());
        if let Some(Footing { ground, above_foot }) = footing {
            numbers.push(ground.body.to_bits() as f64);
            numbers.extend_from_slice(&ground.point.to_array());
            numbers.extend_from_slice(&ground.normal.to_array());
            numbers.push(*above_foot);
        }
        numbers.resize(HEAD_LENGTH, 0.0);
        for (id, frame) in &neighbors.0 {
            numbers.push(id.to_bits() as f64);
            numbers.extend_from_slice(&frame.origin.to_array());
            numbers.extend_from_slice(&frame.axes.to_cols_array());
        }
        numbers
    }

    /// Takes on what [`Self::memory`] gave.
    pub(crate) fn restore(&mut self, numbers: &[f64]) -> Result<()> {
        let (head, neighbors) = check::memory::<HEAD_LENGTH, NEIGHBOR_LENGTH>(numbers)?;
        let id = |number: f64| BodyId::from_bits(number as u64);
        let ground =
            Ground { body: id(head[3]), point: DVec3::from_slice(&head[4..]), normal: DVec3::from_slice(&head[7..]) };
        let neighbor = |row: &[f64; NEIGHBOR_LENGTH]| {
            (id(row[0]), Frame { origin: DVec3::from_slice(&row[1..]), axes: DMat3::from_cols_slice(&row[4..]) })
        };
        self.last_move = LastMove {
            position: DVec3::from_slice(head),
            footing: (head[3] != 0.0).then_some(Footing { ground, above_foot: head[10] }),
            neighbors: Neighbors(neighbors.iter().map(neighbor).collect()),
        };
        Ok(())
    }
}
