//! The world as convex parts: a solid is one, and a mesh is one for each triangle.

use std::ops::ControlFlow;

use glam::DVec3;

use crate::bvh::{BoxQuery, Limit};
use crate::geometry::{Convex, Separation, separation, touch_point};
use crate::math::{Aabb, Ray, Span};
use crate::query::{Cast, Options};
use crate::shape::Part;
use crate::trace::Silent;
use crate::world::{Collider, Filter, World};

/// Far beyond every body, and still finite in f32. Infinity would overlap the empty lanes of a tree.
const BEYOND_ALL: f64 = 1e30;

/// A convex part of a body, in the world.
#[derive(Clone, Copy)]
pub(crate) struct WorldPart<'a> {
    pub collider: &'a Collider,
    pub triangle: Option<u32>,
    pub convex: Convex<'a>,
}

impl WorldPart<'_> {
    /// The point of this part that `other` is nearest to, or deepest under.
    pub fn point_toward(&self, other: &Convex, separation: &Separation, tolerance: f64) -> DVec3 {
        touch_point(other, &self.convex, separation, tolerance)
    }

    /// The separation of `other` from this part.
    pub fn separation(&self, other: &Convex, tolerance: f64) -> Separation {
        separation(other, &self.convex, tolerance)
    }
}

impl Collider {
    pub(crate) fn as_one_part(&self) -> WorldPart<'_> {
        WorldPart { collider: self, triangle: self.numbers_its_triangles().then_some(0), convex: self.convex_or_box() }
    }

    #[inline(always)]
    pub(crate) fn world_part(&self, part: &Part) -> WorldPart<'_> {
        WorldPart { collider: self, triangle: Some(part.number), convex: part.in_frame(&self.frame, self.body.scale) }
    }

    /// Calls `visit` with the parts of this body that may overlap `region`. Without a region, with all.
    pub(crate) fn each_part_in<'a>(&'a self, region: Option<&Aabb>, visit: &mut dyn FnMut(&WorldPart<'a>)) {
        let (Some(parts), Some(whole)) = (self.concave(), self.local_bounds()) else {
            return visit(&self.as_one_part());
        };
        let local = region.map_or(whole, |region| self.frame.box_to_local(region));
        parts.in_box(&local.grown(self.tolerance(local.magnitude())), &mut |part| {
            visit(&self.world_part(part));
            ControlFlow::Continue(())
        });
    }

    /// Calls `visit` with the parts of this body that may be within `reach` of `point`.
    pub(crate) fn each_part_near<'a>(&'a self, point: DVec3, reach: f64, visit: &mut dyn FnMut(&WorldPart<'a>)) {
        let Some(parts) = self.concave() else { return visit(&self.as_one_part()) };
        parts.near_point(self.frame.point_to_local(point), reach, false, &mut |part| {
            visit(&self.world_part(part));
            Limit::at(reach)
        });
    }
}

impl World {
    /// Calls `visit` with the bodies that may overlap `region`. Without a region, with all.
    pub(crate) fn each_body_in<'a>(
        &'a self,
        region: Option<&Aabb>,
        filter: &Filter,
        visit: &mut dyn FnMut(&'a Collider),
    ) {
        let lookup = filter.lookup();
        let everywhere = Aabb::around(DVec3::ZERO, DVec3::splat(BEYOND_ALL));
        self.each_body(
            || BoxQuery::new(region.unwrap_or(&everywhere)),
            0.0,
            &mut Silent,
            |_, collider| {
                if lookup.admits(collider) {
                    visit(collider);
                }
                Limit::CONTINUE
            },
        );
    }

    /// The `wanted` bodies whose boxes reach `region`, by id. A move breaks near ties by the order of its obstacles,
    /// so that order must not come from the tree, whose shape depends on the world's past.
    pub(crate) fn sorted_bodies_in(
        &self,
        region: &Aabb,
        filter: &Filter,
        wanted: impl Fn(&Collider) -> bool,
    ) -> Vec<&Collider> {
        let magnitude = region.magnitude();
        let mut bodies = Vec::new();
        self.each_body_in(Some(region), filter, &mut |collider| {
            let reaches = |bounds: Aabb| bounds.grown(collider.tolerance(magnitude)).overlaps(region);
            if wanted(collider) && collider.bounds().is_none_or(reaches) {
                bodies.push(collider);
            }
        });
        bodies.sort_unstable_by_key(|collider| collider.id);
        bodies
    }

    /// Calls `visit` with the parts that may come within `radius` of a path. It returns the new limit along the
    /// path. Bodies come by id, for the reason that [`Self::sorted_bodies_in`] gives.
    pub(crate) fn each_part_along<'a>(
        &'a self,
        (path, length): (Ray, f64),
        radius: f64,
        filter: &Filter,
        visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit,
    ) {
        let options = Options { max_distance: length, filter: *filter, ..Options::default() };
        let cast = Cast::unchecked(path, radius, &options);
        let mut bodies = Vec::new();
        self.each_body_along(&cast, &mut Silent, &mut |_, collider| {
            bodies.push(collider);
            Limit::at(length)
        });
        bodies.sort_unstable_by_key(|collider| collider.id);

        let mut limit = Limit::at(length);
        for collider in bodies {
            if limit.is_stop() {
                break;
            }
            match collider.concave() {
                None => limit = visit(&collider.as_one_part()),
                Some(parts) => {
                    let (sweep, tolerance) = collider.localize(&cast);
                    let range = Span { enter: 0.0, exit: limit.distance() };
                    parts.along_sweep(&sweep.ray, range, radius + tolerance, &mut Silent, &mut |_, part| {
                        limit = visit(&collider.world_part(part));
                        limit
                    });
                }
            }
        }
    }
}
