//! What a marble remembers, as numbers. Recordings store them in their files, so their order must stay.

use glam::{DQuat, DVec3};

use super::platforms::Platforms;
use super::{Marble, MarbleState};
use crate::error::{Result, require};
use crate::math::check;
use crate::world::{BodyId, World};

const STATE_LENGTH: usize = 13;
/// The present state, the committed one, and the leftover time with its push.
const HEAD_LENGTH: usize = 2 * STATE_LENGTH + 4;
/// An id and a velocity.
const PLATFORM_LENGTH: usize = 4;

impl Marble {
    /// All that its next step depends on, besides its options and the world. It begins as an encoded state does.
    pub(crate) fn memory(&self) -> Vec<f64> {
        let velocities = &self.platforms.last_velocities;
        let mut numbers = Vec::with_capacity(HEAD_LENGTH + PLATFORM_LENGTH * velocities.len());
        for state in [&self.present, &self.committed] {
            numbers.extend_from_slice(&state.position.to_array());
            numbers.extend_from_slice(&state.velocity.to_array());
            numbers.extend_from_slice(&state.angular_velocity.to_array());
            numbers.extend_from_slice(&state.rotation.to_array());
        }
        numbers.push(self.leftover);
        numbers.extend_from_slice(&self.leftover_push.to_array());
        for (id, velocity) in velocities {
            numbers.push(id.to_bits() as f64);
            numbers.extend_from_slice(&velocity.to_array());
        }
        numbers
    }

    /// Takes on what [`Self::memory`] gave, in a world that is as it was then.
    pub(crate) fn restore(&mut self, world: &World, numbers: &[f64]) -> Result<()> {
        let (head, platforms) = check::memory::<HEAD_LENGTH, PLATFORM_LENGTH>(numbers)?;
        let (states, leftover) = head.split_at(2 * STATE_LENGTH);
        require(leftover[0].abs() < 1.0, "memory", "must have less than an inner step left over")?;
        self.present = state_of(states);
        self.committed = state_of(&states[STATE_LENGTH..]);
        self.leftover = leftover[0];
        self.leftover_push = DVec3::from_slice(&leftover[1..]);
        self.platforms = Platforms::new(world);
        for row in platforms {
            self.platforms.last_velocities.insert(BodyId::from_bits(row[0] as u64), DVec3::from_slice(&row[1..]));
        }
        Ok(())
    }
}

fn state_of(numbers: &[f64]) -> MarbleState {
    MarbleState {
        position: DVec3::from_slice(numbers),
        velocity: DVec3::from_slice(&numbers[3..]),
        angular_velocity: DVec3::from_slice(&numbers[6..]),
        rotation: DQuat::from_slice(&numbers[9..]),
    }
}
