//! Two meshes that cross.
//!
//! The least move that separates two triangles says little about their meshes. So this tries a few likely ways
//! out, finds how far the one mesh must go along each, and gives the shortest to every crossing.
//! A way through the surfaces' backs counts as longer than it is.

use std::ops::ControlFlow;

use glam::DVec3;

use super::BACK_COST;
use crate::bvh::stop_if;
use crate::geometry::{Primitive, Separation, bisect};
use crate::math::tolerance::{CLEARLY_SHORTER, MARGIN, MESH_CLEARANCE, SIMILAR_WAY_OUT};
use crate::math::{Frame, max, min, sort_by_key};
use crate::query::{Contact, WorldPart};
use crate::world::Collider;

/// The most crossings that are listed for one pair of meshes. The push takes account of all.
pub const MAX_MESH_CONTACTS: usize = 4096;

/// How many faces' normals are tried as ways out.
const FACES_TRIED: usize = 12;

/// The search for a distance begins at this fraction of the smaller mesh's size, and doubles.
const FIRST_STEP: f64 = 1.0 / 256.0;

/// It ends when the distance is known to this fraction of itself.
const PRECISION: f64 = 1e-9;

/// A way out leads through the backs if its cosine with the crossing triangles' mean normal is below this.
const THROUGH_BACK: f64 = -0.5;

pub(crate) fn mesh_contacts(own: &Collider, other: &Collider) -> Vec<Contact> {
    let tolerance = other.tolerance(own.magnitude);
    let pair = Pair { own, other, tolerance };
    // The search is always made from the same side, so the two meshes get opposite pushes. A probe that is in no
    // world has the id 0, and takes the side that it would have as the newest body.
    let is_own_side = own.id > other.id || own.id.to_bits() == 0;
    let reversed = || Pair { own: other, other: own, tolerance }.way_out().map(|(way, depth)| (-way, depth));
    let Some((way, depth)) = (if is_own_side { pair.way_out() } else { reversed() }) else { return Vec::new() };

    let mut contacts = Vec::new();
    pair.each_crossing(DVec3::ZERO, &mut |own_part, part, separation| {
        contacts.push(Contact {
            body: other.id,
            point: part.point_toward(&own_part.convex, separation, tolerance),
            // Adding 0 turns −0 into 0.
            normal: way + 0.0,
            depth,
            triangle: part.triangle,
            own_triangle: own_part.triangle,
        });
        stop_if(contacts.len() == MAX_MESH_CONTACTS)
    });
    let order =
        |contact: &Contact| (contact.triangle.map_or(0.0, f64::from), contact.own_triangle.map_or(0, u64::from));
    sort_by_key(&mut contacts, order);
    contacts
}

/// The directions that the crossing triangles suggest: out of the other mesh's fronts, and away from one's own.
#[derive(Default)]
struct WaysOut {
    faces: Vec<DVec3>,
    sum_of_areas: DVec3,
}

impl WaysOut {
    fn add(&mut self, own: &WorldPart, other: &WorldPart) {
        for (part, sign) in [(other, 1.0), (own, -1.0)] {
            let Primitive::Triangle { corners, normal } = part.convex.primitive else { continue };
            self.sum_of_areas += corners.area_vector() * sign;
            if self.faces.len() < FACES_TRIED && self.faces.iter().all(|face| face.dot(normal * sign) < SIMILAR_WAY_OUT)
            {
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
    /// The direction and the length of the best way out that is found, unless the meshes are apart or only touch.
    fn way_out(&self) -> Option<(DVec3, f64)> {
        let mut ways = WaysOut::default();
        let mut do_meet = false;
        self.each_crossing(DVec3::ZERO, &mut |own, other, _| {
            ways.add(own, other);
            do_meet = true;
            ControlFlow::Continue(())
        });
        let (own_bounds, other_bounds) = self.own.bounds().zip(self.other.bounds()).filter(|_| do_meet)?;
        let size = min(own_bounds.half_extents().length(), other_bounds.half_extents().length());
        let first_step = max(FIRST_STEP * size, MESH_CLEARANCE * self.tolerance);
        ways.faces.extend([ways.sum_of_areas, own_bounds.center() - other_bounds.center(), DVec3::Y]);

        // Each is tried backward too, since a mesh may be met from behind, as a room is.
        let backward = ways.faces.iter().map(|way| -*way);
        let mut best = None;
        let mut least_cost = f64::INFINITY;
        for way in ways.faces.iter().copied().chain(backward).filter_map(DVec3::try_normalize) {
            let is_through_back = way.dot(ways.sum_of_areas) < THROUGH_BACK * ways.sum_of_areas.length();
            let weight = if is_through_back { BACK_COST } else { 1.0 };
            if let Some(distance) = self.distance_out(way, first_step, least_cost / weight) {
                best = Some((way, distance));
                least_cost = distance * weight;
            }
        }
        best.filter(|(_, depth)| *depth > MESH_CLEARANCE * self.tolerance)
    }

    /// How far along `way` the meshes stop crossing, if that is under `limit`.
    fn distance_out(&self, way: DVec3, first_step: f64, limit: f64) -> Option<f64> {
        let crosses_at = |distance: f64| {
            let mut crosses = false;
            self.each_crossing(way * distance, &mut |_, _, _| {
                crosses = true;
                ControlFlow::Break(())
            });
            crosses
        };
        // One test settles a way that is no better than the best so far.
        let worthwhile = limit * CLEARLY_SHORTER;
        if limit.is_finite() && crosses_at(worthwhile) {
            return None;
        }
        let mut crossing = 0.0;
        let mut clear = first_step.min(worthwhile);
        while crosses_at(clear) {
            crossing = clear;
            clear = (2.0 * clear).min(worthwhile);
        }
        let precision = |clear: f64| max(PRECISION * clear, MARGIN * self.tolerance);
        Some(bisect((crossing, clear), &precision, &|distance| !crosses_at(distance)))
    }

    /// Calls `visit` with each pair of triangles that meet when the own mesh is moved by `offset`.
    ///
    /// Triangles that only touch count. Two cubes that overlap side by side meet along nothing but edges.
    fn each_crossing(
        &self,
        offset: DVec3,
        visit: &mut dyn FnMut(&WorldPart, &WorldPart, &Separation) -> ControlFlow<()>,
    ) {
        let (Some(own_mesh), Some(other_mesh)) = (self.own.concave(), self.other.concave()) else { return };
        let frame = Frame { origin: self.own.frame.origin + offset, ..self.own.frame };
        let into_other = Frame {
            origin: self.other.frame.point_to_local(frame.origin),
            axes: self.other.frame.axes.transpose() * frame.axes,
        };

        own_mesh.pairs_with(&other_mesh, &into_other, 2.0 * self.tolerance, &mut |own, other| {
            let mut own_part = self.own.world_part(own);
            let part = self.other.world_part(other);
            own_part.convex = own_part.convex.moved(offset);
            let separation = part.separation(&own_part.convex, self.tolerance);
            if separation.gap <= self.tolerance {
                visit(&own_part, &part, &separation)
            } else {
                ControlFlow::Continue(())
            }
        });
    }
}
