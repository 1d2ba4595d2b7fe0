//! Whether a body can be seen from a camera.

use glam::DVec3;

use super::{Camera, CameraOptions, Projection};
use crate::error::Result;
use crate::math::Ray;
use crate::query::{Cast, Hit, Options};
use crate::trace::Silent;
use crate::world::{BodyId, Collider, Filter, Predicate, World};

/// A blocker this near to the end of a line, as a fraction of its length, is at the end.
/// It covers a mesh's f32 corners.
const FLUSH: f64 = 1e-5;

/// One line from the eye toward a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightLine {
    /// The body's centre, or its own point that is nearest to a corner of its bounds.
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

    /// The body's own point that is nearest to `point`.
    fn point_near(&self, point: DVec3) -> DVec3 {
        self.closest_point(point, f64::INFINITY).map_or(point, |nearest| nearest.point)
    }

    /// Where a ray from `eye` through `point` first meets the body.
    fn hit_toward(&self, eye: DVec3, point: DVec3) -> Option<Hit> {
        let ray = Ray::new(eye, point - eye).ok()?;
        self.nearest_hit(&Cast::unchecked(ray, 0.0, &Options::default()), &mut Silent)
    }

    /// Where the first line is aimed. The centre of a ring or an arch is in the air, and seeing it proves nothing.
    fn central_aim(&self, camera: &Camera) -> DVec3 {
        let center = self.center();
        let eye = eye_for(camera, center);
        match self.hit_toward(eye, center) {
            Some(hit) if hit.distance > eye.distance(center) * (1.0 + FLUSH) => hit.point,
            Some(_) => center,
            None => self.point_near(center),
        }
    }
}

impl World {
    /// Tries a line to the body's centre, and then one toward each of the eight corners of its bounds. It stops
    /// at the first line that is clear.
    pub(super) fn sight_lines(
        &self,
        camera: &Camera,
        collider: &Collider,
        blockers: &Filter,
    ) -> Result<Vec<SightLine>> {
        // A body never hides itself.
        let lookup = blockers.lookup();
        let can_hide = |id| id != collider.id && lookup.keeps(id);
        let filter = Filter { exclude: &[], predicate: Some(Predicate(&can_hide)), ..*blockers };
        let options = Options { filter, ..Options::default() };
        // A corner of the bounds can be in plain view while all of the body is hidden.
        let corners = collider.bounds().map(|bounds| bounds.corners());
        let outer_aims = corners.into_iter().flatten().map(|corner| collider.point_near(corner));

        let mut lines = Vec::new();
        for to in [collider.central_aim(camera)].into_iter().chain(outer_aims) {
            let eye = eye_for(camera, to);
            // Nothing behind the body's near side hides it, as the ground does not hide a rock that is sunk in it.
            let is_behind_body =
                |hit: &Hit| collider.hit_toward(eye, to).is_some_and(|own| own.distance < hit.distance * (1.0 - FLUSH));
            let hides = |hit: &Hit| !self.is_only_backing(hit, eye, to, collider) && !is_behind_body(hit);
            let hit = self.linecast(eye, to, &options)?.filter(hides);
            lines.push(SightLine { to, blocker: hit.map(|hit| hit.body), end: hit.map_or(to, |hit| hit.point) });
            if hit.is_none() {
                break;
            }
        }
        Ok(lines)
    }

    /// Whether a line ends on what the body lies flush on, as a poster does on a wall,
    /// rather than on what it is behind.
    fn is_only_backing(&self, hit: &Hit, eye: DVec3, to: DVec3, collider: &Collider) -> bool {
        let slack = FLUSH * eye.distance(to);
        let is_solid = self.collider(hit.body).is_ok_and(|blocker| blocker.parts().is_none());
        let toward_eye = if hit.front_face { hit.normal } else { -hit.normal };
        hit.point.distance(to) <= slack && (is_solid || (collider.center() - to).dot(toward_eye) >= -slack)
    }
}

/// One clear line is enough.
pub(super) fn is_seen(lines: &[SightLine]) -> bool {
    lines.last().is_some_and(|line| line.blocker.is_none())
}

/// Where the line of sight to a point crosses the near plane, which by default passes through the eye.
fn eye_for(camera: &Camera, point: DVec3) -> DVec3 {
    let [_, _, forward] = camera.axes();
    let CameraOptions { position, projection, near, .. } = *camera.options();
    let depth = (point - position).dot(forward);
    match projection {
        Projection::Perspective { .. } if depth > near => position + (point - position) * (near / depth),
        Projection::Perspective { .. } => position,
        Projection::Orthographic { .. } => point - forward * (depth - near),
    }
}
