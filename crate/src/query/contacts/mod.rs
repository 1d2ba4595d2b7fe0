//! What a body overlaps, and the way out.

mod mesh_mesh;

use glam::DVec3;

use crate::error::Result;
use crate::geometry::{Convex, Primitive, Separation};
use crate::math::{max, sort_by_key};
use crate::query::Probe;
use crate::query::WorldPart;
use crate::world::{BodyId, Collider, Filter, World};
pub use mesh_mesh::MAX_MESH_CONTACTS;
use mesh_mesh::mesh_contacts;

/// A point this near to a face's plane is on it, as a fraction of the touching shape's size.
///
/// Too small, and the f32 corners of a flat floor make seams. Too large, and a low step is not felt.
const SEAM: f64 = 1e-6;

/// A contact is compared with this many of the deepest, which keeps a deep overlap with a fine mesh linear.
const MAX_COVERS: usize = 64;

/// An overlap with a body. Moving the asking body by `normal * depth` clears it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other body.
    pub body: BodyId,
    /// On the other body.
    pub point: DVec3,
    /// The unit vector along which the asking body gets out.
    pub normal: DVec3,
    /// How far it has to go.
    pub depth: f64,
    /// The triangle of the other body, when that is a mesh or a triangle.
    pub triangle: Option<u32>,
    /// The triangle of the asking body, when that is a mesh or a triangle.
    pub own_triangle: Option<u32>,
}

/// A contact with one part, and what tells a seam from a real edge.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub contact: Contact,
    /// Whether the normal is that of a face of the part, or the part is round.
    is_on_face: bool,
}

impl Touch {
    pub fn new(part: &WorldPart, convex: &Convex, separation: &Separation, tolerance: f64) -> Self {
        Self::at(part, part.point_toward(convex, separation, tolerance), separation)
    }

    /// For a caller that knows the `point` of the part that is touched.
    pub fn at(part: &WorldPart, point: DVec3, separation: &Separation) -> Self {
        let normal = separation.normal + 0.0;
        let is_along = |face: &DVec3| face.cross(normal).length_squared() <= 1e-18;
        let is_on_face = part.convex.radius > 0.0 || part.convex.primitive.face_normals().iter().any(is_along);
        let (body, triangle) = (part.collider.id, part.triangle);
        Self {
            contact: Contact { body, point, normal, depth: -separation.gap, triangle, own_triangle: None },
            is_on_face,
        }
    }
}

/// The contacts that a shape of this `size` really feels, deepest first.
///
/// On a flat floor it also reaches the edges of the pieces beside the one that it is on, and those would push it
/// sideways. So an edge or a corner is dropped when it lies on or under the plane of a deeper contact.
pub(crate) fn without_internal_edges(mut touches: Vec<Touch>, size: f64) -> Vec<Contact> {
    sort_by_key(&mut touches, |touch| (0.0, touch.contact.triangle.map_or(0, u64::from)));
    sort_by_key(&mut touches, |touch| (-touch.contact.depth, touch.contact.body.to_bits()));
    let mut kept: Vec<Contact> = Vec::new();
    for Touch { contact, is_on_face } in touches {
        let covers = |deeper: &Contact| {
            let offset = contact.point - deeper.point;
            let is_twin = offset.length() <= SEAM * size && contact.normal.distance(deeper.normal) <= SEAM;
            is_twin || !is_on_face && offset.dot(deeper.normal) <= SEAM * size
        };
        if !kept.iter().take(MAX_COVERS).any(covers) {
            kept.push(contact);
        }
    }
    kept
}

impl World {
    /// What the body `id` overlaps, deepest first. Bodies that only touch have no contact, and nor do two planes.
    ///
    /// A convex pair has one. With a mesh there is one for each triangle that is felt. Two meshes have one for each
    /// pair of triangles that cross, and all of those share a push that parts the meshes whole.
    pub fn contacts<'a>(&self, probe: impl Into<Probe<'a>>, filter: &Filter) -> Result<Vec<Contact>> {
        let own = &*self.probe(probe.into())?;
        let mut contacts = Vec::new();
        self.each_body_in(own.bounds().as_ref(), filter, &mut |other| {
            if other.id != own.id {
                contacts.append(&mut pair_contacts(own, other));
            }
        });
        sort_by_key(&mut contacts, |contact| (-contact.depth, contact.body.to_bits()));
        Ok(contacts)
    }
}

fn pair_contacts(own: &Collider, other: &Collider) -> Vec<Contact> {
    match (own.concave(), other.concave()) {
        (Some(_), Some(_)) => mesh_contacts(own, other),
        (None, _) => convex_contacts(own, other),
        // Ask the other way round, and turn the answers about.
        (Some(_), None) => {
            let turned = |contact: Contact| Contact {
                body: other.id,
                point: contact.point - contact.normal * contact.depth,
                normal: -contact.normal + 0.0,
                depth: contact.depth,
                triangle: contact.own_triangle,
                own_triangle: contact.triangle,
            };
            convex_contacts(other, own).into_iter().map(turned).collect()
        }
    }
}

fn convex_contacts(own: &Collider, other: &Collider) -> Vec<Contact> {
    let WorldPart { convex, triangle: own_triangle, .. } = own.as_one_part();
    let (region, tolerance) = (convex.bounds(), other.tolerance(own.magnitude));
    let is_plane = |convex: &Convex| matches!(convex.primitive, Primitive::HalfSpace { .. });

    let mut touches: Vec<Touch> = Vec::new();
    other.each_part_in(region.as_ref(), &mut |part| {
        if is_plane(&convex) && is_plane(&part.convex) {
            return;
        }
        let separation = part.separation(&convex, tolerance);
        // A plane pushes one way only, so its deepest contact says all that there is.
        let rank = |depth: f64, triangle: Option<u32>| (-depth, triangle);
        let is_outranked =
            |best: &Touch| rank(best.contact.depth, best.contact.triangle) < rank(-separation.gap, part.triangle);
        if separation.gap >= -tolerance || is_plane(&convex) && touches.first().is_some_and(is_outranked) {
            return;
        }
        if is_plane(&convex) {
            touches.clear();
        }
        touches.push(Touch::new(part, &convex, &separation, tolerance));
    });

    let size = region.map_or(0.0, |region| region.half_extents().max_element());
    let contacts = without_internal_edges(touches, max(size, tolerance / SEAM));
    contacts.into_iter().map(|contact| Contact { own_triangle, ..contact }).collect()
}
