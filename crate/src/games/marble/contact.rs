//! The surfaces that a marble touches.

use glam::{DQuat, DVec3};

use crate::geometry::Convex;
use crate::math::sort_by_key;
use crate::math::tolerance::SAME_DIRECTION;
use crate::world::Collider;

/// The curve of a surface is measured by how its normal turns over this fraction of the marble's radius.
const CURVATURE_STEP: f64 = 1e-4;

/// A contact is compared with this many of the deepest, which keeps a deep overlap with a fine mesh linear.
const MAX_COVERS: usize = 64;

/// A surface that the marble touches.
#[derive(Clone, Copy)]
pub(super) struct SurfaceContact<'a> {
    pub collider: &'a Collider,
    pub triangle: Option<u32>,
    pub point: DVec3,
    pub normal: DVec3,
    pub depth: f64,
    /// What is touched, unless it is flat there.
    pub curve: Option<Curve<'a>>,
    /// Of the surface at `point`.
    pub velocity: DVec3,
    pub angular_velocity: DVec3,
    /// Of the body's own point that is at the marble's centre.
    pub acceleration: DVec3,
}

/// A part that is touched on an edge, a corner or a round side.
#[derive(Clone, Copy)]
pub(super) struct Curve<'a> {
    pub part: Convex<'a>,
    /// The marble's centre, and how its directions are turned, where the world has that part.
    pub center: DVec3,
    pub turn: DQuat,
}

impl SurfaceContact<'_> {
    /// The acceleration toward the surface that takes a marble of this velocity round its curve.
    pub fn centripetal_acceleration(&self, velocity: DVec3, radius: f64) -> f64 {
        let Some(Curve { part, center, turn }) = self.curve else { return 0.0 };
        let velocity = turn * (velocity - self.velocity).reject_from_normalized(self.normal);
        let step = velocity.normalize_or_zero() * (CURVATURE_STEP * radius);
        let bend = part.primitive.nearest(center + step).normal - part.primitive.nearest(center).normal;
        bend.dot(velocity) * velocity.length() / (CURVATURE_STEP * radius)
    }

    /// The acceleration along the normal that keeps a marble of this velocity on a surface that turns under it.
    pub fn turning_acceleration(&self, velocity: DVec3, radius: f64) -> f64 {
        let relative = velocity - self.velocity - self.angular_velocity.cross(self.normal * radius);
        let coriolis = 2.0 * self.angular_velocity.cross(relative);
        (coriolis + self.acceleration).dot(self.normal)
    }
}

/// The contacts without those of internal edges, deepest first.
///
/// On a flat floor a marble also reaches the edges of the parts beside the one that it is on, in one body or in the
/// next, and those would push it sideways. So an edge is dropped when it is within `slop` of being under a deeper
/// plane.
pub(super) fn without_internal_edges(mut contacts: Vec<SurfaceContact>, slop: f64) -> Vec<SurfaceContact> {
    sort_by_key(&mut contacts, |contact| (0.0, contact.triangle.map_or(0, u64::from)));
    sort_by_key(&mut contacts, |contact| (-contact.depth, contact.collider.id.to_bits()));
    let mut kept: Vec<SurfaceContact> = Vec::new();
    for contact in contacts {
        let covers = |deeper: &SurfaceContact| {
            let offset = contact.point - deeper.point;
            let is_edge = contact.curve.is_some_and(|curve| curve.part.radius == 0.0);
            let is_twin = offset.length() <= slop && contact.normal.distance(deeper.normal) <= SAME_DIRECTION;
            is_twin || is_edge && offset.dot(deeper.normal) <= slop
        };
        match kept.iter_mut().take(MAX_COVERS).find(|deeper| covers(deeper)) {
            // Right on a seam an edge may tie with the face beyond it, and then the way on is flat.
            Some(twin) if contact.curve.is_none() => twin.curve = None,
            Some(_) => {}
            None => kept.push(contact),
        }
    }
    kept
}
