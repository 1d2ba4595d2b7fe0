//! Two meshes that cross.
//!
//! The least move that parts two triangles says little about parting their meshes. So this tries a few likely ways
//! out, finds how far the one mesh must go along each, and gives the shortest to every crossing.

use std::ops::ControlFlow;

use glam::DVec3;

use crate::geometry::{Primitive, Separation, bisect};
use crate::math::{Frame, max, sort_by_key};
use crate::query::{Contact, WorldPart};
use crate::world::Collider;

/// The most crossings that are listed for one pair of meshes. The push takes account of all.
pub const MAX_MESH_CONTACTS: usize = 4096;

/// How many faces' normals are tried as ways out.
const FACES_TRIED: usize = 12;

/// The search for a distance begins at this fraction of the smaller mesh's size, and doubles.
const FIRST_STEP: f64 = 1.0 / 256.0;

pub(crate) fn mesh_contacts(own: &Collider, other: &Collider) -> Vec<Contact> {
    let pair = Pair { own, other, tolerance: other.tolerance(own.magnitude) };
    let mut contacts = Vec::new();
    let mut ways = WaysOut::default();
    pair.each_crossing(DVec3::ZERO, &mut |own_piece, piece, separation| {
        ways.add(own_piece, piece);
        if contacts.len() < MAX_MESH_CONTACTS {
            let point = piece.point_toward(&own_piece.convex, separation, pair.tolerance);
            let (triangle, own_triangle) = (piece.triangle, own_piece.triangle);
            contacts.push(Contact { body: other.id, point, normal: DVec3::Y, depth: 0.0, triangle, own_triangle });
        }
        true
    });
    let (Some(own_bounds), Some(other_bounds), false) = (own.bounds(), other.bounds(), contacts.is_empty()) else {
        return contacts;
    };

    let sizes = [own_bounds, other_bounds].map(|bounds| bounds.half_extents().length());
    let first_step = max(FIRST_STEP * sizes[0].min(sizes[1]), 16.0 * pair.tolerance);
    let mut best = (DVec3::Y, f64::INFINITY);
    let likely = [ways.sum_of_areas, own_bounds.center() - other_bounds.center(), DVec3::Y];
    ways.faces.extend(likely);
    // Then the same ways backward, since a mesh may be met from behind, as a room is.
    for way in [1.0, -1.0].iter().flat_map(|sign| ways.faces.iter().filter_map(move |way| (way * sign).try_normalize()))
    {
        if let Some(distance) = pair.distance_out(way, first_step, best.1) {
            best = (way + 0.0, distance);
        }
    }

    // Meshes that part at once were only touching.
    let (normal, depth) = best;
    if depth <= 16.0 * pair.tolerance {
        return Vec::new();
    }
    let order =
        |contact: &Contact| (contact.triangle.map_or(0.0, f64::from), contact.own_triangle.map_or(0, u64::from));
    sort_by_key(&mut contacts, order);
    contacts.into_iter().map(|contact| Contact { normal, depth, ..contact }).collect()
}

/// The directions that the crossing triangles suggest: out of the other mesh's fronts, and away from one's own.
#[derive(Default)]
struct WaysOut {
    faces: Vec<DVec3>,
    sum_of_areas: DVec3,
}

impl WaysOut {
    fn add(&mut self, own: &WorldPart, other: &WorldPart) {
        for (piece, sign) in [(other, 1.0), (own, -1.0)] {
            let Primitive::Triangle { corners, normal } = piece.convex.primitive else { continue };
            self.sum_of_areas += corners.area_vector() * sign;
            if self.faces.len() < FACES_TRIED && self.faces.iter().all(|face| face.dot(normal * sign) < 0.95) {
                self.faces.push(normal * sign);
            }
        }
    }
}

struct Pair<'a> {
    own: &'a Collider,
    other: &'a Collider,
    tolerance: f64,
}

impl Pair<'_> {
    /// How far along `way` the meshes stop crossing, if that is under `limit`.
    fn distance_out(&self, way: DVec3, first_step: f64, limit: f64) -> Option<f64> {
        let crosses_at = |distance: f64| {
            let mut crosses = false;
            self.each_crossing(way * distance, &mut |_, _, _| {
                crosses = true;
                false
            });
            crosses
        };
        // One test settles a way that is no better than the best so far.
        let worthwhile = limit * 0.999;
        if limit.is_finite() && crosses_at(worthwhile) {
            return None;
        }
        let (mut crossing, mut clear) = (0.0, first_step.min(worthwhile));
        while crosses_at(clear) {
            (crossing, clear) = (clear, (2.0 * clear).min(worthwhile));
        }
        let precision = |clear: f64| max(1e-9 * clear, 4.0 * self.tolerance);
        Some(bisect((crossing, clear), &precision, &|distance| !crosses_at(distance)))
    }

    /// Calls `visit` with each pair of triangles that meet when the own mesh is moved by `offset`, until it says no.
    ///
    /// Triangles that only touch count. Two cubes that overlap side by side meet along nothing but edges.
    fn each_crossing(&self, offset: DVec3, visit: &mut dyn FnMut(&WorldPart, &WorldPart, &Separation) -> bool) {
        let (Some(own_mesh), Some(other_mesh)) = (self.own.concave(), self.other.concave()) else { return };
        let frame = Frame { origin: self.own.frame.origin + offset, ..self.own.frame };
        let into_other = Frame {
            origin: self.other.frame.point_to_local(frame.origin),
            axes: self.other.frame.axes.transpose() * frame.axes,
        };
        let mut goes_on = true;
        own_mesh.pairs_with(&other_mesh, &into_other, 2.0 * self.tolerance, &mut |own_part, other_facet| {
            let (mut own_piece, piece) = (self.own.world_part(own_part), self.other.world_part(other_facet));
            own_piece.convex = own_piece.convex.moved(offset);
            let separation = piece.separation(&own_piece.convex, self.tolerance);
            if separation.gap <= self.tolerance {
                goes_on = visit(&own_piece, &piece, &separation);
            }
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
}
