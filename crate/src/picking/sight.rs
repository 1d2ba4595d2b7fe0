//! Whether a body can be seen from a camera.

use glam::DVec3;

use super::{Camera, Projection};
use crate::error::Result;
use crate::query::{Hit, Options};
use crate::world::{BodyId, Collider, Filter, Form, World};

/// A blocker this near to the end of a line, as a fraction of its length, is at the end. It covers a mesh's f32 corners.
const FLUSH: f64 = 1e-5;

/// One line from the eye toward a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightLine {
    /// The body's centre, or a corner of its bounds.
    pub to: DVec3,
    /// What is in the way, if anything is.
    pub blocker: Option<BodyId>,
    /// Where the line stops: on the blocker, or else at `to`.
    pub end: DVec3,
}

impl Collider {
    /// The middle of the body's bounds. A plane has none, and goes by its position.
    pub(crate) fn center(&self) -> DVec3 {
        self.bounds().map_or(self.body.position, |bounds| bounds.center())
    }
}

impl World {
    /// Tries the body's centre and then the eight corners of its bounds, and stops at the first line that is clear.
    pub(super) fn sight_lines(
        &self,
        camera: &Camera,
        collider: &Collider,
        blockers: &Filter,
    ) -> Result<Vec<SightLine>> {
        // A body never hides itself.
        let exclude = [blockers.exclude, &[collider.id]].concat();
        let options = Options { filter: Filter { exclude: &exclude, ..*blockers }, ..Options::default() };
        let corners = collider.bounds().map(|bounds| bounds.corners());

        let mut lines = Vec::new();
        for &to in [collider.center()].iter().chain(corners.iter().flatten()) {
            let eye = eye_for(camera, to);
            let hit = self.linecast(eye, to, &options)?.filter(|hit| !self.is_only_backing(hit, eye, to, collider));
            lines.push(SightLine { to, blocker: hit.map(|hit| hit.body), end: hit.map_or(to, |hit| hit.point) });
            if hit.is_none() {
                break;
            }
        }
        Ok(lines)
    }

    /// Whether a line ends on what the body lies flush on, as a poster does on a wall, rather than on what it is behind.
    fn is_only_backing(&self, hit: &Hit, eye: DVec3, to: DVec3, collider: &Collider) -> bool {
        let slack = FLUSH * eye.distance(to);
        let is_solid = self.collider(hit.body).is_ok_and(|blocker| matches!(blocker.form(), Form::Solid(_)));
        let toward_eye = if hit.front_face { hit.normal } else { -hit.normal };
        hit.point.distance(to) <= slack && (is_solid || (collider.center() - to).dot(toward_eye) >= -slack)
    }
}

/// One clear line is enough.
pub(super) fn is_seen(lines: &[SightLine]) -> bool {
    lines.last().is_some_and(|line| line.blocker.is_none())
}

/// Where a point is seen from. Without perspective, that is the nearest place in the eye's plane.
fn eye_for(camera: &Camera, point: DVec3) -> DVec3 {
    let ([_, _, forward], eye) = (camera.axes(), camera.options().position);
    match camera.options().projection {
        Projection::Perspective { .. } => eye,
        Projection::Orthographic { .. } => point - forward * (point - eye).dot(forward),
    }
}
