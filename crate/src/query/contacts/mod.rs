//! What a body overlaps, and the way out.

mod convex_mesh;
mod mesh_mesh;
mod overlap;

use glam::DVec3;

use crate::error::Result;
use crate::geometry::{Convex, Primitive};
use crate::math::sort_by_key;
use crate::query::Probe;
use crate::query::WorldPart;
use crate::world::{BodyId, Collider, Filter, World};
pub use convex_mesh::MAX_CONVEX_CONTACTS;
pub(crate) use convex_mesh::surface_overlaps;
pub use mesh_mesh::MAX_MESH_CONTACTS;
use mesh_mesh::mesh_contacts;
pub(crate) use overlap::{BACK_COST, Overlap, gap_along};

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

impl World {
    /// What the body `id` overlaps, deepest first. Bodies that only touch have no contact, and nor do two planes.
    ///
    /// A convex pair has one. A convex shape and a mesh have one for each way that the mesh pushes, and an internal
    /// edge never gives a normal. Two meshes have one for each pair of triangles that cross, and all of those share a
    /// push that separates the meshes whole.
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
    let tolerance = other.tolerance(own.magnitude);
    let overlaps = if other.concave().is_some() && !is_plane(&convex) {
        surface_overlaps(&convex, other, tolerance)
    } else {
        deepest_overlap(&convex, other, tolerance).into_iter().collect()
    };
    overlaps.iter().map(|overlap| Contact { own_triangle, ..overlap.contact(&convex, tolerance) }).collect()
}

/// The one overlap with a convex body. A plane pushes one way only, so one is enough for a plane and a mesh too.
fn deepest_overlap<'a>(shape: &Convex, other: &'a Collider, tolerance: f64) -> Option<Overlap<'a>> {
    let rank = |overlap: &Overlap| (overlap.separation.gap, overlap.part.triangle);
    let mut deepest: Option<Overlap> = None;
    other.each_part_in(shape.bounds().as_ref(), &mut |part| {
        if is_plane(shape) && is_plane(&part.convex) {
            return;
        }
        let overlap = Overlap::between(shape, part, tolerance);
        deepest = overlap.filter(|new| deepest.is_none_or(|old| rank(new) < rank(&old))).or(deepest);
    });
    deepest
}

fn is_plane(shape: &Convex) -> bool {
    matches!(shape.primitive, Primitive::HalfSpace { .. })
}
