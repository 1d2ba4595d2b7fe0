//! Finds the triangles of a mesh that a query may need. The caller tests them, in f64.

use std::ops::ControlFlow;

use glam::{DVec3, Vec4};

use super::cull::RayCull;
use super::{Leaf, Mesh};
use crate::IS_FIGURE;
use crate::bvh::{BoundQuery, BoxQuery, Child, Limit, PointQuery, TreeQuery, lanes_of, traverse};
use crate::geometry::Convex;
use crate::math::{Aabb, Frame, Ray, Span};
use crate::shape::Shape;
use crate::shape::parts::{Part, PartsShape, SweptBox, TreePath};
use crate::shape::tree_space::{TreeSpace, path_to};
use crate::trace::{Lane, Observer, Silent, site};

/// A mesh as a body holds it. Queries and parts are in scaled space, where distances are the world's.
#[derive(Clone, Copy)]
pub struct ScaledMesh<'a> {
    pub mesh: &'a Mesh,
    pub scale: DVec3,
}

impl<'a> PartsShape<'a> for ScaledMesh<'a> {
    #[inline(always)]
    fn scale(&self) -> DVec3 {
        self.scale
    }

    fn bounds(&self) -> Aabb {
        self.mesh.bounds.scaled(self.scale)
    }

    fn shared_address(&self) -> Option<usize> {
        Some(std::ptr::from_ref(self.mesh).addr())
    }

    fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        let Shape::Mesh(old) = before else { return false };
        (is_rescaled || !std::ptr::eq(old.as_ref(), self.mesh)) && old.has_triangles_of(self.mesh)
    }

    fn as_convex(&self, _frame: &Frame) -> Option<Convex<'static>> {
        None
    }

    #[inline(always)]
    fn as_mesh(&self) -> Option<Self> {
        Some(*self)
    }

    #[inline(always)]
    fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &Part) -> Limit,
    ) {
        let Some(path) = self.space().ray(ray, range, margin, observer) else { return };
        let query = path.query();
        let ray_cull = RayCull::new(&path);

        let mut limit = Limit::at(range.exit);
        let mut visited = self.mesh.visited();
        traverse(self.mesh.tree(), &query, range.exit, observer, |observer, index| {
            if visited.is_repeat(index) {
                return limit;
            }

            // Rule out, four at once, the triangles that the ray clearly misses.
            let leaf = &self.mesh.leaves[index];
            let passed = ray_cull.cull(leaf) & leaf.used();
            if observer.is_watching() {
                observer.leaf(site!("leaf.edges"), Child::leaf(index).0, describe(leaf, passed));
            }
            for lane in lanes_of(passed) {
                limit = visit(observer, &self.part(index, lane));
                if limit.is_stop() {
                    break;
                }
            }
            limit
        });
    }

    #[inline]
    fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        if !IS_FIGURE {
            self.search_sweep(ray, range, radius, false, observer, visit);
        } else if let Some(query) = self.space().sweep(ray, range, radius, observer) {
            self.search(&query, range.exit, observer, visit);
        }
    }

    fn along_box_sweep<O: Observer>(
        &self,
        swept: &SweptBox,
        range: Span,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        self.search_box_sweep(swept, range, observer, visit);
    }

    #[inline(never)]
    fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        let query = BoxQuery::new(&region.scaled(self.scale.recip()));
        self.search(&query, 0.0, &mut Silent, &mut |_, part| visit(part).into());
    }

    fn near_point(&self, point: DVec3, distance: f64, only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit) {
        if IS_FIGURE {
            self.search(&PointQuery::new(point, self.scale), distance, &mut Silent, &mut |_, part| visit(part));
        } else {
            self.search_near(point, distance, only_nearest, visit);
        }
    }

    fn by_bound(&self, lower_bound: &dyn Fn(&Aabb) -> f64, distance: f64, visit: &mut dyn FnMut(&Part) -> Limit) {
        let query = BoundQuery(&|bounds| lower_bound(&bounds.scaled(self.scale)));
        self.search(&query, distance, &mut Silent, &mut |_, part| visit(part));
    }

    #[inline(always)]
    fn part_at(&self, place: u32) -> Part {
        self.part(place as usize / 4, place as usize % 4)
    }

    fn find(&self, number: u32) -> Option<(Part, TreePath)> {
        let lane_in = |leaf: &Leaf| lanes_of(leaf.used()).find(|lane| leaf.numbers[*lane] == number);
        let mut leaves = self.mesh.leaves.iter().enumerate();
        let (index, lane) = leaves.find_map(|(index, leaf)| Some((index, lane_in(leaf)?)))?;
        Some((self.part(index, lane), path_to(&self.mesh.nodes, index, self.scale)))
    }
}

impl ScaledMesh<'_> {
    #[inline(always)]
    pub(super) fn space(&self) -> TreeSpace<'_> {
        TreeSpace { bounds: &self.mesh.bounds, reach: self.mesh.reach, scale: self.scale }
    }

    /// A traversal in which the query culls each leaf's triangles too, by their own boxes. A basic figure makes do with
    /// this for sweeps and nearest points.
    #[inline(always)]
    fn search<O: Observer>(
        &self,
        query: &impl TreeQuery,
        mut distance: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let mut limit = query.limit(distance);
        let mut visited = self.mesh.visited();
        traverse(self.mesh.tree(), query, distance, observer, |observer, index| {
            if visited.is_repeat(index) {
                return Limit::at(distance);
            }

            // Rule out, four at once, the triangles that are clearly out of reach.
            let leaf = &self.mesh.leaves[index];
            let (mut passed, scores) = query.test(&leaf.boxes(), limit);
            passed &= leaf.used();
            if observer.is_watching() {
                observer.leaf(site!("leaf.boxes"), Child::leaf(index).0, describe(leaf, passed));
            }

            // Test the rest, the likeliest first, since each hit may rule out the others.
            while let Some(lane) = likeliest(passed, scores) {
                distance = visit(observer, &self.part(index, lane)).distance();
                limit = query.limit(distance);
                passed &= !(1 << lane | scores.cmpgt(Vec4::splat(limit)).bitmask());
            }
            Limit::at(distance)
        });
    }

    #[inline(always)]
    pub(super) fn part(&self, index: usize, lane: usize) -> Part {
        let leaf = &self.mesh.leaves[index];
        let triangle = leaf.triangle(lane).map(|corner| corner * self.scale);
        Part { number: leaf.numbers[lane], place: (4 * index + lane) as u32, triangle }
    }
}

/// Of some lanes, the one with the lowest score.
#[inline(always)]
fn likeliest(lanes: u32, scores: Vec4) -> Option<usize> {
    lanes_of(lanes).reduce(|a, b| if scores.as_ref()[b] < scores.as_ref()[a] { b } else { a })
}

#[inline(never)]
pub(super) fn describe(leaf: &Leaf, passed: u32) -> [Option<Lane>; 4] {
    let mut lanes = [None; 4];
    for lane in lanes_of(leaf.used()) {
        let bounds = leaf.triangle(lane).bounds();
        lanes[lane] = Some(Lane { bounds, content: leaf.numbers[lane], passed: passed >> lane & 1 != 0 });
    }
    lanes
}
