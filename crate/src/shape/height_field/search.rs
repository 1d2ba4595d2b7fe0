//! Finds the triangles of a height field that a query may need. The caller tests them, in f64.

use std::ops::{ControlFlow, Range};

use glam::{DVec3, Vec4};

use super::HeightField;
use crate::bvh::{BoundQuery, BoxQuery, Boxes, Child, Limit, PointQuery, Tree, TreeQuery, lanes_of, traverse};
use crate::geometry::Convex;
use crate::math::{Aabb, Frame, Ray, Span};
use crate::shape::Shape;
use crate::shape::parts::{Part, PartsShape, SweptBox, TreePath};
use crate::shape::tree_space::{TreeSpace, path_to};
use crate::trace::{Lane, Observer, Silent, site};

/// A height field as a body holds it.
#[derive(Clone, Copy)]
pub struct ScaledField<'a> {
    pub(super) field: &'a HeightField,
    pub(super) scale: DVec3,
}

impl PartsShape<'_> for ScaledField<'_> {
    #[inline(always)]
    fn scale(&self) -> DVec3 {
        self.scale
    }

    fn bounds(&self) -> Aabb {
        self.field.bounds.scaled(self.scale)
    }

    fn shared_address(&self) -> Option<usize> {
        Some(std::ptr::from_ref(self.field).addr())
    }

    fn is_deformed_from(&self, before: &Shape, is_rescaled: bool) -> bool {
        let Shape::Heightfield(old) = before else { return false };
        let has_same_grid = (old.columns(), old.rows()) == (self.field.columns(), self.field.rows());
        (is_rescaled || !std::ptr::eq(old.as_ref(), self.field)) && has_same_grid
    }

    fn as_convex(&self, _frame: &Frame) -> Option<Convex<'static>> {
        None
    }

    #[inline(never)]
    fn part_at(&self, place: u32) -> Part {
        Part { number: place, place, triangle: self.field.grid.triangle(place).map(|corner| corner * self.scale) }
    }

    fn find(&self, number: u32) -> Option<(Part, TreePath)> {
        let HeightField { grid, tree, .. } = self.field;
        let (column, row) = grid.cell_of(number);
        let path = || path_to(tree.nodes(), tree.leaf_of(column, row), self.scale);
        ((number as usize) < self.field.triangle_count()).then(|| (self.part_at(number), path()))
    }

    // Kept out of line, so that a mesh's search beside it stays small.
    #[inline(never)]
    fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &Part) -> Limit,
    ) {
        if let Some(path) = self.space().ray(ray, range, margin, observer) {
            self.search(&path.query(), range.exit, observer, &mut visit);
        }
    }

    #[inline(never)]
    fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        if let Some(query) = self.space().sweep(ray, range, radius, observer) {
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
        if let Some(query) = self.space().box_sweep(swept, range, observer) {
            self.search(&query, range.exit, observer, visit);
        }
    }

    fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&Part) -> ControlFlow<()>) {
        let query = BoxQuery::new(&region.scaled(self.scale.recip()));
        self.search(&query, 0.0, &mut Silent, &mut |_, part| visit(part).into());
    }

    fn near_point(&self, point: DVec3, distance: f64, _only_nearest: bool, visit: &mut dyn FnMut(&Part) -> Limit) {
        self.search(&PointQuery::new(point, self.scale), distance, &mut Silent, &mut |_, part| visit(part));
    }

    fn by_bound(&self, lower_bound: &dyn Fn(&Aabb) -> f64, distance: f64, visit: &mut dyn FnMut(&Part) -> Limit) {
        let query = BoundQuery(&|bounds| lower_bound(&bounds.scaled(self.scale)));
        self.search(&query, distance, &mut Silent, &mut |_, part| visit(part));
    }
}

impl ScaledField<'_> {
    fn space(&self) -> TreeSpace<'_> {
        let bounds = &self.field.bounds;
        TreeSpace { bounds, reach: bounds.magnitude() as f32, scale: self.scale }
    }

    /// Goes down the tree to each leaf that the query may reach, and through the leaf four cells at a time.
    #[inline(never)]
    fn search<O: Observer>(
        &self,
        query: &impl TreeQuery,
        mut distance: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> Limit,
    ) {
        let HeightField { grid, tree, .. } = self.field;
        traverse(Tree::without_fetching(tree.nodes()), query, distance, observer, |observer, leaf| {
            let (columns, rows) = tree.cells_of(leaf);
            for (row, column) in rows.flat_map(|row| columns.clone().step_by(4).map(move |column| (row, column))) {
                // Rule out, four at once, the cells that are clearly out of reach.
                let cells = column..columns.end.min(column + 4);
                let first = grid.first_triangle_of(column, row);
                let (passed, _) = query.test(&self.cell_boxes(&cells, row), query.limit(distance));
                let passed = passed & ((1 << cells.len()) - 1);
                if observer.is_watching() {
                    for lanes in self.describe(first, cells.len(), passed) {
                        observer.leaf(site!("leaf.boxes"), Child::leaf(leaf).0, lanes);
                    }
                }

                for number in lanes_of(passed).flat_map(|lane| [0, 1].map(|half| first + 2 * lane as u32 + half)) {
                    let limit = visit(observer, &self.part_at(number));
                    if limit.is_stop() {
                        return limit;
                    }
                    distance = limit.distance();
                }
            }
            Limit::at(distance)
        });
    }

    /// The boxes around up to four cells of a row. Lanes to spare are as thin as the last edge.
    #[inline(always)]
    fn cell_boxes(&self, cells: &Range<usize>, row: usize) -> Boxes {
        let grid = &self.field.grid;
        let columns: [usize; 5] = std::array::from_fn(|step| cells.end.min(cells.start + step));
        let sides = |lines: [f32; 5]| (Vec4::from_slice(&lines[..4]), Vec4::from_slice(&lines[1..]));
        let (left, right) = sides(columns.map(|column| grid.x(column) as f32));
        let (a, b) = sides(columns.map(|column| grid.height(column, row)));
        let (c, d) = sides(columns.map(|column| grid.height(column, row + 1)));
        let near = Vec4::splat(grid.z(row) as f32);
        let far = Vec4::splat(grid.z(row + 1) as f32);

        // The lines of the grid were rounded to f32, perhaps inward.
        let rounding = |line: Vec4| line.abs() * f32::EPSILON + f32::MIN_POSITIVE;
        let min = [left - rounding(left), a.min(b).min(c.min(d)), near - rounding(near)];
        Boxes::new(min, [right + rounding(right), a.max(b).max(c.max(d)), far + rounding(far)])
    }

    /// The triangles of `count` cells from the triangle `first` on, in fours, for an observer.
    #[inline(never)]
    fn describe(&self, first: u32, count: usize, passed: u32) -> impl Iterator<Item = [Option<Lane>; 4]> {
        let lane = move |index: usize| {
            let content = first + index as u32;
            let bounds = || self.field.grid.triangle(content).bounds();
            (index < 2 * count).then(|| Lane { bounds: bounds(), content, passed: passed >> (index / 2) & 1 != 0 })
        };
        (0..2 * count).step_by(4).map(move |start| std::array::from_fn(|index| lane(start + index)))
    }
}
