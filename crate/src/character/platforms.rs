//! Bodies have no velocity, only places. A character notes where those around it are, and sees how they have moved.

use glam::DVec3;

use super::ground::CharacterMover;
use super::log::MoveLog;
use super::move_step::{MovePhase, MoveStep, MoveStepKind};
use super::mover::{Bodies, Mover};
use crate::math::{Frame, max, sort_by_key};
use crate::query::Contact;
use crate::world::{BodyId, Collider};

/// Where the bodies near a character were at the end of its last move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Neighbors(pub Vec<(BodyId, Frame)>);

/// The neighbours that have moved since, each with the frame that it had.
pub(super) struct Moved<'a>(Vec<(&'a Collider, Frame)>);

/// Bodies within this distance of a character are watched. One that moves farther in a frame does not push it.
fn watched_distance(character: &CharacterMover) -> f64 {
    max(character.height, 2.0 * character.mover.size)
}

impl Neighbors {
    pub fn around(character: &CharacterMover, offset: DVec3) -> Self {
        let mover = &character.mover;
        // A list would start with room for four, and the allocator is much quicker with the smaller size.
        let mut frames = Vec::with_capacity(2);
        let region = mover.region(offset, offset, watched_distance(character));
        mover.world.each_body_in(Some(&region), &mover.filter, &mut |collider| {
            if mover.is_obstacle(collider) {
                frames.push((collider.id, collider.frame));
            }
        });
        Self(frames)
    }

    pub fn moved<'a>(&self, mover: &Mover<'a>) -> Moved<'a> {
        let now = self.0.iter().filter_map(|(id, frame)| Some((mover.world.collider(*id).ok()?, *frame)));
        let mut moved: Vec<_> =
            now.filter(|(collider, frame)| collider.frame != *frame && mover.filter.admits(collider)).collect();
        // They push in turn, and the order in which the tree found them depends on the world's past.
        if moved.len() > 1 {
            sort_by_key(&mut moved, |(collider, _)| (0.0, collider.id.to_bits()));
        }
        Moved(moved)
    }
}

impl Moved<'_> {
    /// The offset that the character's `ground` carries it to, and that the other bodies then push it to.
    pub fn carry(&self, character: &CharacterMover, ground: Option<BodyId>, log: &mut MoveLog) -> DVec3 {
        if self.0.is_empty() {
            return DVec3::ZERO;
        }
        log.phase = MovePhase::Carry;
        let center = character.mover.bounds.center();
        let foot = center - character.up * (0.5 * character.height);
        let motion_of = |point: DVec3, (collider, before): &(&Collider, Frame)| {
            collider.frame.point_to_world(before.point_to_local(point)) - point
        };
        // The bodies that moved are met one at a time, each in its own frame. The rest stop whatever those do.
        let ids: Vec<_> = self.0.iter().map(|(collider, _)| collider.id).collect();
        let among_still = character.mover.among(Bodies::AllBut(&ids));

        let mut offset = DVec3::ZERO;
        if let Some(platform) = self.0.iter().find(|(collider, _)| Some(collider.id) == ground) {
            offset = among_still.slide_toward(offset, motion_of(foot, platform), log);
            log.note(|| MoveStep::between(MoveStepKind::Carried, DVec3::ZERO, offset));
        }
        for pusher in self.0.iter().filter(|(collider, _)| Some(collider.id) != ground) {
            // Had it gone along with this body, it would be clear of it. From there, see how far back it can get.
            let along = motion_of(center, pusher);
            if along.length() > watched_distance(character) {
                continue;
            }
            let from = offset;
            let pushed = character.mover.among(Bodies::Only(pusher.0)).slide_toward(along, from, log);
            if pushed.distance(from) > character.mover.negligible_distance() {
                let contact = log.contacts.last().copied();
                offset = among_still.slide_toward(from, pushed, log);
                log.note(|| MoveStep { contact, ..MoveStep::between(MoveStepKind::Pushed, from, offset) });
            }
        }
        offset
    }

    /// A contact with one of these bodies, if the mover is in any at `offset`.
    pub fn overlapped(&self, mover: &Mover, offset: DVec3) -> Option<Contact> {
        self.0.iter().find_map(|(collider, _)| {
            let mover = mover.among(Bodies::Only(collider));
            mover.overlaps(offset).first().map(|overlap| mover.contact(overlap))
        })
    }
}
