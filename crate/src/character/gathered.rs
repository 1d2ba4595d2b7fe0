//! The parts of the world round a short move, found once for all its casts.

use std::cell::RefCell;

use glam::{DVec3, Vec4};

use super::mover::Mover;
use crate::bvh::{F32_ROUNDING, Limit, Vectors, lanes_of, rounded, stop_if};
use crate::geometry::{Convex, Primitive};
use crate::math::{Aabb, ArrayVec, Frame};
use crate::query::WorldPart;
use crate::shape::Separations;
use crate::world::Collider;

/// A gathered region reaches this many skins beyond the move, so that it holds the casts that look for the ground.
pub(super) const GATHER_SKINS: f64 = 4.0;

/// With more parts than this near a move, searching the trees for each cast is quicker than going through a list.
const MAX_GATHERED: usize = 192;

/// The same for the leaves of meshes, whose triangles are looked through four at a time.
const MAX_LEAVES: usize = 128;

/// How many triangles can be kept once they have been placed in the world. A move tests the same few again and again.
const KEPT_TRIANGLES: usize = 8;

/// A triangle of a gathered leaf, in the world.
#[derive(Clone, Copy)]
struct PlacedTriangle {
    /// Its place among the leaves' lanes.
    place: u32,
    number: u32,
    convex: Convex<'static>,
}

/// The parts of the world in a region.
pub(super) struct Gathered<'a> {
    region: Aabb,
    /// The triangles of meshes, four at a time, behind planes that are measured from the mover's core.
    leaves: ArrayVec<(&'a Collider, Separations), MAX_LEAVES>,
    /// The frame of that core.
    frame: Frame,
    /// Some of those triangles that have been tested already.
    tested: RefCell<ArrayVec<PlacedTriangle, KEPT_TRIANGLES>>,
    /// All other parts, each with its box.
    parts: Vec<(Aabb, WorldPart<'a>)>,
    /// The index of the one of those that is tried first.
    first: usize,
}

impl<'a> Mover<'a> {
    /// Lists the parts in `region`, and says whether they were few enough for that.
    pub(super) fn gather(&self, region: Aabb, into: &mut Gathered<'a>) -> bool {
        let (frame, half_extents) = self.core();
        into.region = region;
        into.frame = frame;
        let Gathered { leaves, parts, .. } = into;

        for collider in self.world.sorted_bodies_in(&region, &self.filter, |collider| self.is_obstacle(collider)) {
            if leaves.len() == MAX_LEAVES || parts.len() >= MAX_GATHERED {
                break;
            }
            let Some(surface) = collider.concave() else {
                parts.push((region, collider.as_one_part()));
                continue;
            };
            let local = collider.frame.box_to_local(&region).grown(collider.tolerance(region.magnitude()));
            if let Some(mesh) = surface.as_mesh() {
                mesh.separations_in(&local, &frame.within(&collider.frame), half_extents, &mut |separations| {
                    leaves.push((collider, *separations));
                    stop_if(leaves.len() == MAX_LEAVES)
                });
            } else {
                surface.in_box(&local, &mut |part| {
                    parts.push((region, collider.world_part(part)));
                    stop_if(parts.len() >= MAX_GATHERED)
                });
            }
        }
        if leaves.len() == MAX_LEAVES || parts.len() >= MAX_GATHERED {
            return false;
        }
        for (bounds, part) in parts {
            *bounds = part.convex.bounds().unwrap_or(region);
        }
        true
    }

    /// The frame and the half extents of a box that holds the shape without its radius.
    fn core(&self) -> (Frame, DVec3) {
        let own = self.own.and_then(|own| Some((&own.frame, own.local_bounds()?)));
        let (frame, bounds) = own.unwrap_or((&Frame::WORLD, self.bounds));
        let half_extents = (bounds.half_extents() - self.shape.radius).abs();
        (Frame { origin: frame.point_to_world(bounds.center()), axes: frame.axes }, half_extents)
    }
}

impl<'a> Gathered<'a> {
    /// An empty one for [`Mover::gather`] to fill in place, since returning it would copy kilobytes.
    #[inline(always)]
    pub fn new() -> Self {
        let region = Aabb::around(DVec3::ZERO, DVec3::ZERO);
        Self {
            region,
            leaves: ArrayVec::new(),
            frame: Frame::WORLD,
            tested: RefCell::new(ArrayVec::new()),
            parts: Vec::new(),
            first: 0,
        }
    }

    /// Has a triangle that is straight below `point` tried first. It is likely to end a cast early, and spare the rest.
    pub fn put_floor_first(&mut self, point: DVec3, up: DVec3) {
        let is_floor = |(_, part): &(Aabb, WorldPart)| {
            let Primitive::Triangle { corners, normal } = &part.convex.primitive else { return false };
            let rise = normal.dot(up);
            let is_below = normal.dot(point - corners.a) * rise > 0.0;
            is_below && corners.raw_weights(point, up * rise).cmpge(DVec3::ZERO).all()
        };
        self.first = self.parts.iter().position(is_floor).unwrap_or(0);
    }

    /// Whether every part here is a mesh's triangle, and so is kept behind a plane.
    pub fn has_only_planes(&self) -> bool {
        self.parts.is_empty()
    }

    /// Whether all the parts in `region` are here.
    pub fn holds(&self, region: &Aabb) -> bool {
        self.region.min.cmple(region.min).all() && region.max.cmple(self.region.max).all()
    }

    /// Calls `visit` with the parts that `mover` may come within `margin` of, on the way between two offsets. It
    /// returns the new limit along the way.
    pub fn each_part(
        &self,
        mover: &Mover,
        from: DVec3,
        to: DVec3,
        margin: f64,
        visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit,
    ) {
        // Measuring from the shape's core leaves out the corners that a round shape does not fill.
        let radius = mover.shape.radius;
        let reach = radius + margin + mover.slop;
        let whole_length = from.distance(to);
        let mut limit = Limit::at(whole_length);
        if !self.leaves.is_empty() {
            limit = self.each_triangle(mover, from, to, whole_length, reach, visit);
        }
        if self.parts.is_empty() || limit.is_stop() {
            return;
        }

        let mut core = mover.region(from, to, -radius);
        let (earlier, later) = self.parts.split_at(self.first);
        for (bounds, part) in later.iter().chain(earlier) {
            if gaps_between(bounds, &core).length_squared() > reach * reach || !mover.is_obstacle(part.collider) {
                continue;
            }
            let wanted = visit(part);
            if wanted.is_stop() {
                break;
            }
            if wanted < limit {
                limit = wanted;
                core = mover.region(from, from.lerp(to, limit.distance() / whole_length), -radius);
            }
        }
    }

    /// The same for the triangles of meshes whose planes the core comes within `reach` of.
    /// It returns what `visit` last did.
    #[inline(always)]
    fn each_triangle(
        &self,
        mover: &Mover,
        from: DVec3,
        to: DVec3,
        length: f64,
        reach: f64,
        visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit,
    ) -> Limit {
        let in_frame = |vector: DVec3| Vectors::splat(rounded(self.frame.vector_to_local(vector)));
        let offset = in_frame(from);
        let delta = in_frame(to - from);

        let margin =
            Vec4::splat((reach + (reach + (from.abs() + to.abs()).element_sum()) * f64::from(F32_ROUNDING)) as f32);

        // The bits of a fraction that is not negative sort as it does, and integers are compared without a branch.
        let mut near = ArrayVec::<(f32, u32), { 4 * MAX_LEAVES }>::new();
        let mut soonest = u64::MAX;
        for (index, (_, separations)) in self.leaves.iter().enumerate() {
            let (lanes, fractions) = separations.reached(offset, delta, margin);
            for lane in lanes_of(lanes) {
                let fraction = fractions.as_ref()[lane];
                soonest = soonest.min(u64::from(fraction.abs().to_bits()) << 32 | near.len() as u64);
                near.push((fraction, (4 * index + lane) as u32));
            }
        }
        // The soonest is likely to end a cast early, and spare the rest. With no move, a body's parts stay together.
        if !near.is_empty() && length > 0.0 {
            near.swap(0, soonest as u32 as usize);
        }

        let mut limit = Limit::at(length);
        for &(fraction, place) in near.iter() {
            let (collider, _) = &self.leaves[place as usize / 4];
            if f64::from(fraction) * length > limit.distance() || !mover.is_obstacle(collider) {
                continue;
            }
            let mut tested = self.tested.borrow_mut();
            let known = tested.iter().position(|triangle| triangle.place == place);
            let Some(index) = known.or_else(|| self.place_triangle(place, &mut tested)) else { continue };
            let part = WorldPart { collider, triangle: Some(tested[index].number), convex: tested[index].convex };
            drop(tested);
            limit = visit(&part);
            if limit.is_stop() {
                break;
            }
        }
        limit
    }

    /// Adds the triangle at a place among the leaves' lanes to `tested`, and gives its index there.
    #[inline(never)]
    fn place_triangle(&self, place: u32, tested: &mut ArrayVec<PlacedTriangle, KEPT_TRIANGLES>) -> Option<usize> {
        let (collider, separations) = &self.leaves[place as usize / 4];
        let part = collider.parts()?.part_at(separations.place + place % 4);
        if tested.len() == KEPT_TRIANGLES {
            tested.pop();
        }
        let convex = part.in_frame(&collider.frame, collider.body.scale);
        tested.push(PlacedTriangle { place, number: part.number, convex });
        Some(tested.len() - 1)
    }
}

/// The room between two boxes along each axis, or zero where they overlap.
#[inline(always)]
fn gaps_between(first: &Aabb, second: &Aabb) -> DVec3 {
    // In WebAssembly, `max` would be a branch that is hard to predict.
    let positive_part = |gaps: DVec3| 0.5 * (gaps + gaps.abs());
    positive_part(first.min - second.max) + positive_part(second.min - first.max)
}
