//! A convex shape in a surface of many triangles, with its internal edges removed.
//!
//! The shortest way out of one triangle often leads over its edge and straight into the next. So a normal that comes
//! from an edge or a corner is judged by the triangles round that point: it stands only if none of them reaches past
//! the point along it. The triangles are found by place and not by index, so repeated corners, repeated or flipped
//! triangles and T-junctions make no difference.

use glam::DVec3;

use super::overlap::{BACK_COST, Overlap, gap_along};
use crate::geometry::{Approach, Convex, Separation, sweep_convex};
use crate::math::tolerance::SAME_DIRECTION;
use crate::math::{Span, max, sort_by_key};
use crate::query::WorldPart;
use crate::world::Collider;

/// The most contacts between a convex shape and one mesh. The deepest are kept.
pub const MAX_CONVEX_CONTACTS: usize = 64;

/// A point this near to a plane is on it, as a fraction of the shape's size.
///
/// Too small, and the f32 corners of a flat floor make seams. Too large, and a low step is not remover.
const SEAM: f64 = 1e-6;

/// Two triangles whose normals have a dot product above this, within about 1°, belong to one flat stretch of surface.
const FLAT: f64 = 0.9999;

/// Overlaps are thinned out whenever this many have been found, so a fine mesh takes no more memory than a coarse one.
const BATCH: usize = 1024;

/// How many of the deepest pushes are tried on a triangle, to see if they clear it too.
const PUSHES_TRIED: usize = 4;

/// The overlaps of a bounded `shape` with `surface`, without those of internal edges, deepest first.
pub(crate) fn surface_overlaps<'a>(shape: &Convex, surface: &'a Collider, tolerance: f64) -> Vec<Overlap<'a>> {
    let Some(bounds) = shape.bounds() else { return Vec::new() };
    let slop = max(SEAM * bounds.half_extents().max_element(), tolerance);
    let mut remover =
        InternalEdgeRemover { shape, surface, tolerance, slop, kept: Vec::new(), face_pushes: Vec::new() };
    let mut batch = Vec::new();
    surface.each_part_in(Some(&bounds), &mut |part| {
        if remover.kept.iter().any(|kept| kept.is_over(part)) {
            return;
        }
        batch.extend(Overlap::between(shape, part, tolerance));
        if batch.len() == BATCH {
            remover.add(std::mem::take(&mut batch));
        }
    });
    remover.add(batch);
    std::mem::take(&mut remover.face_pushes).into_iter().for_each(|push| remover.keep(push));
    remover.prefer_fronts();
    remover.kept.into_iter().map(|kept| kept.overlap).collect()
}

/// An overlap that is kept, and the plane that its push would put the shape on.
#[derive(Clone, Copy)]
struct Kept<'a> {
    overlap: Overlap<'a>,
    /// The push clears everything that is no farther than this along its normal.
    level: f64,
}

impl Kept<'_> {
    fn is_over(&self, part: &WorldPart) -> bool {
        part.convex.primitive.projection(self.overlap.separation.normal).1 <= self.level
    }

    /// Whether `other`, which is no deeper, adds nothing to this one.
    fn covers(&self, other: &Overlap) -> bool {
        self.overlap.separation.normal.distance(other.separation.normal) <= SAME_DIRECTION || self.is_over(&other.part)
    }
}

/// Collects overlaps, deepest first, and drops those that come from internal edges.
struct InternalEdgeRemover<'s, 'a> {
    shape: &'s Convex<'s>,
    surface: &'a Collider,
    tolerance: f64,
    slop: f64,
    kept: Vec<Kept<'a>>,
    /// Pushes along the faces of triangles that gave only an internal edge. A real contact may yet replace them.
    face_pushes: Vec<Overlap<'a>>,
}

impl<'a> InternalEdgeRemover<'_, 'a> {
    fn add(&mut self, mut overlaps: Vec<Overlap<'a>>) {
        sort_by_key(&mut overlaps, |overlap| (overlap.separation.gap, overlap.part.triangle.map_or(0, u64::from)));
        let mut internal: Vec<_> = self.face_pushes.iter().map(|push| push.part).collect();
        for overlap in overlaps {
            let Overlap { part, separation } = overlap;
            if self.is_covered(&overlap) {
                continue;
            }
            if part.has_face_along(separation.normal) {
                self.keep(overlap);
                continue;
            }
            let point = part.point_toward(self.shape, &separation, self.tolerance);
            if !self.is_internal(point, separation.normal) {
                if self.kept.iter().all(|kept| point.dot(kept.overlap.separation.normal) > kept.level) {
                    self.keep(overlap);
                }
            } else if separation.gap + self.shape.radius <= self.tolerance {
                // The shape's core is in this triangle.
                // If only its radius were, a nearer neighbour would give the contact.
                internal.push(part);
            }
        }

        // A triangle that no real contact's push would clear gives a push along its own face.
        let real = self.kept.clone();
        self.face_pushes.clear();
        for part in internal {
            if let Some(front) = part.front().filter(|_| !self.is_cleared(&part)) {
                let is_front_nearer = self.depth_to_plane(&part, front) <= self.depth_to_plane(&part, -front);
                self.keep(self.along_face(part, if is_front_nearer { front } else { -front }));
            }
        }
        let is_real = |overlap: &Overlap| real.iter().any(|kept| kept.overlap.separation == overlap.separation);
        self.face_pushes.extend(self.kept.iter().map(|kept| kept.overlap).filter(|overlap| !is_real(overlap)));
        self.kept = real;
    }

    /// Turns each push through the surface's back into one through its front, unless that is much longer.
    fn prefer_fronts(&mut self) {
        for Kept { overlap, .. } in std::mem::take(&mut self.kept) {
            let Overlap { part, separation } = overlap;
            let is_from_behind = |front: &DVec3| {
                front.dot(separation.normal) < -SAME_DIRECTION
                    && self.depth_to_plane(&part, *front) <= BACK_COST * -separation.gap
                    && !self.has_front_toward(&overlap)
            };
            let front = part.front().filter(is_from_behind);
            self.keep(front.map_or(overlap, |front| self.along_face(part, front)));
        }
    }

    /// Puts an overlap in its place in the list, unless a deeper one covers it, and drops those that it covers.
    fn keep(&mut self, overlap: Overlap<'a>) {
        if self.is_covered(&overlap) {
            return;
        }
        let Separation { normal, gap } = overlap.separation;
        let level = self.shape.primitive.projection(normal).0 - self.shape.radius - gap + self.slop;
        let new = Kept { overlap, level };
        let is_deeper = |kept: &Kept| kept.overlap.separation.gap <= gap;
        self.kept.retain(|kept| is_deeper(kept) || !new.covers(&kept.overlap));
        self.kept.insert(self.kept.partition_point(is_deeper), new);
        self.kept.truncate(MAX_CONVEX_CONTACTS);
    }

    fn is_covered(&self, overlap: &Overlap) -> bool {
        let is_as_deep = |kept: &&Kept| kept.overlap.separation.gap <= overlap.separation.gap + self.tolerance;
        self.kept.iter().take_while(is_as_deep).any(|kept| kept.covers(overlap))
    }

    /// Whether one of the pushes so far takes the shape out of `part` too.
    fn is_cleared(&self, part: &WorldPart) -> bool {
        let clears = |kept: &Kept| {
            let Separation { normal, gap } = kept.overlap.separation;
            part.separation(&self.shape.moved(normal * -gap), self.tolerance).gap >= -self.slop
        };
        self.kept.iter().any(|kept| kept.is_over(part)) || self.kept.iter().take(PUSHES_TRIED).any(clears)
    }

    /// Whether the surface goes on from `point` in the direction of `normal`.
    fn is_internal(&self, point: DVec3, normal: DVec3) -> bool {
        let is_beyond = |corner: &DVec3| {
            let arm = *corner - point;
            arm.dot(normal) > SAME_DIRECTION * arm.length() + self.slop
        };
        self.triangle_at(point, &|part| part.convex.primitive.corners().iter().any(is_beyond)).is_some()
    }

    /// Whether a triangle at the point of contact faces the shape, as on a sharp ridge or a two-sided sheet.
    fn has_front_toward(&self, Overlap { part, separation }: &Overlap) -> bool {
        let point = part.point_toward(self.shape, separation, self.tolerance);
        self.triangle_at(point, &|part| part.front().is_some_and(|front| front.dot(separation.normal) > 0.0)).is_some()
    }

    /// The lowest triangle that has `point` and passes `test`.
    fn triangle_at(&self, point: DVec3, test: &dyn Fn(&WorldPart) -> bool) -> Option<WorldPart<'a>> {
        let mut found: Option<WorldPart> = None;
        self.surface.each_part_near(point, self.slop, &mut |part| {
            let is_lower = found.is_none_or(|found| part.triangle < found.triangle);
            if is_lower && test(part) && part.convex.primitive.nearest(point).distance <= self.slop {
                found = Some(*part);
            }
        });
        found
    }

    fn depth_to_plane(&self, part: &WorldPart, normal: DVec3) -> f64 {
        -gap_along(self.shape, &part.convex, normal)
    }

    /// The push out of `part` along the normal of one of its sides.
    ///
    /// Where the surface is flat as far as the shape's deepest point, the push reaches its plane. Otherwise the plane
    /// may be far from any of the surface, and the push only clears the triangle.
    fn along_face(&self, part: WorldPart<'a>, normal: DVec3) -> Overlap<'a> {
        let depth = self.depth_to_plane(&part, normal);
        let lifted = self.shape.moved(normal * depth);
        let deepest_point = lifted.primitive.support(-normal) - normal * lifted.radius;
        let is_parallel = |other: &WorldPart| other.front().zip(part.front()).is_some_and(|(a, b)| a.dot(b) > FLAT);
        if let Some(under) = self.triangle_at(deepest_point, &is_parallel)
            && let Some(front) = under.front()
        {
            let normal = front * front.dot(normal).signum();
            return Overlap {
                part: under,
                separation: Separation { normal, gap: -self.depth_to_plane(&under, normal) },
            };
        }
        let tolerance = self.tolerance;
        let back = Approach { direction: -normal, clearance: 0.0, precision: tolerance, tolerance };
        let touch = sweep_convex(&lifted, &part.convex, &back, Span { enter: 0.0, exit: depth });
        let spare = touch.map_or(0.0, |(distance, _)| distance);
        Overlap { part, separation: Separation { normal, gap: spare - depth } }
    }
}
