//! The world as convex pieces: a solid is one, and a mesh is one for each triangle.

use glam::DVec3;

use crate::bvh::BoxProbe;
use crate::geometry::{Convex, Separation, closest_points, separation};
use crate::math::{Aabb, Ray, Span};
use crate::query::{Cast, Options};
use crate::shape::Part;
use crate::trace::Silent;
use crate::world::{Collider, Filter, World};

/// A convex part of a body, in the world.
#[derive(Clone, Copy)]
pub(crate) struct WorldPart<'a> {
    pub collider: &'a Collider,
    pub triangle: Option<u32>,
    pub convex: Convex,
}

impl WorldPart<'_> {
    /// The point of this piece that `other` is nearest to, or deepest under.
    pub fn point_toward(&self, other: &Convex, separation: &Separation, tolerance: f64) -> DVec3 {
        // Move the cores out of overlap, if they are in it, and see where they are nearest.
        let core_gap = separation.gap + other.radius + self.convex.radius;
        let apart = other.moved(separation.normal * crate::math::max(-core_gap, 0.0));
        let (_, on_core) = closest_points(&apart.primitive, &self.convex.primitive, tolerance);
        on_core + separation.normal * self.convex.radius + 0.0
    }

    /// The separation of `other` from this piece.
    pub fn separation(&self, other: &Convex, tolerance: f64) -> Separation {
        separation(other, &self.convex, tolerance)
    }
}

impl Collider {
    pub(crate) fn as_one_part(&self) -> WorldPart<'_> {
        WorldPart { collider: self, triangle: self.numbers_its_triangles().then_some(0), convex: self.convex() }
    }

    pub(crate) fn world_part(&self, facet: &Part) -> WorldPart<'_> {
        WorldPart { collider: self, triangle: Some(facet.number), convex: self.convex_triangle(&facet.triangle) }
    }

    /// Calls `visit` with the pieces of this body that may overlap `region`. Without a region, with all.
    pub(crate) fn each_part_in<'a>(&'a self, region: Option<&Aabb>, visit: &mut dyn FnMut(&WorldPart<'a>)) {
        let (Some(mesh), Some(whole)) = (self.mesh(), self.local_bounds()) else { return visit(&self.as_one_part()) };
        let local = region.map_or(whole, |region| self.frame.box_to_local(region));
        mesh.in_box(&local.grown(self.tolerance(local.magnitude())), &mut |_, facet| {
            visit(&self.world_part(facet));
            0.0
        });
    }

    /// Calls `visit` with the pieces of this body that may be within `reach` of `point`.
    pub(crate) fn each_part_near<'a>(&'a self, point: DVec3, reach: f64, visit: &mut dyn FnMut(&WorldPart<'a>)) {
        let Some(mesh) = self.mesh() else { return visit(&self.as_one_part()) };
        mesh.near_point(self.frame.point_to_local(point), reach, false, &mut |facet| {
            visit(&self.world_part(facet));
            reach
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
        let everywhere = Aabb::around(DVec3::ZERO, DVec3::splat(1e30));
        self.each_body(
            || BoxProbe::new(region.unwrap_or(&everywhere)),
            0.0,
            &mut Silent,
            |_, collider| {
                if lookup.admits(collider) {
                    visit(collider);
                }
                0.0
            },
        );
    }

    /// Calls `visit` with the pieces that may come within `radius` of a path, nearer ones first. It returns the
    /// distance along the path that still matters.
    pub(crate) fn each_part_along<'a>(
        &'a self,
        (path, length): (Ray, f64),
        radius: f64,
        filter: &Filter,
        visit: &mut dyn FnMut(&WorldPart<'a>) -> f64,
    ) {
        let options = Options { max_distance: length, filter: *filter, ..Options::default() };
        let cast = Cast::unchecked(path, radius, &options);
        let mut limit = length;
        self.each_body_along(&cast, &mut Silent, &mut |observer, collider| {
            match collider.mesh() {
                None => limit = visit(&collider.as_one_part()),
                Some(mesh) => {
                    let (sweep, tolerance) = collider.localize(&cast);
                    let range = Span { enter: 0.0, exit: limit };
                    mesh.along_sweep(&sweep.ray, range, radius + tolerance, observer, &mut |_, facet| {
                        limit = visit(&collider.world_part(facet));
                        limit
                    });
                }
            }
            limit
        });
    }
}
