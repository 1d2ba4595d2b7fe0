//! A terrain: a grid of heights, and a tree of boxes over its cells.

mod search;
mod tree;

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::MAX_TRIANGLES;
use crate::error::{Error, Result, require, try_vec};
use crate::math::tolerance::MAX_COORDINATE;
use crate::math::{Aabb, Triangle, check};
pub use search::ScaledField;
use tree::GridTree;

/// Heights on a grid that is centred on the origin. Put one in an `Arc`, and any number of bodies can share it.
///
/// Columns run along +x and rows along +z. The cell at `(column, row)` holds the triangles `2 * (row * (columns - 1) +
/// column)` and the next, and is cut from its `(column + 1, row)` corner to its `(column, row + 1)` corner.
#[derive(Debug)]
pub struct HeightField {
    grid: Grid,
    tree: GridTree,
    bounds: Aabb,
}

/// New heights for a rectangle of a height field's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightPatch<'a> {
    /// The first column that changes.
    pub column: usize,
    /// The first row that changes.
    pub row: usize,
    /// How many columns change.
    pub columns: usize,
    /// How many rows change.
    pub rows: usize,
    /// `columns * rows` heights, row by row.
    pub heights: &'a [f32],
}

#[derive(Debug)]
struct Grid {
    heights: Vec<f32>,
    columns: usize,
    rows: usize,
    size: DVec2,
}

impl HeightField {
    /// Builds a field from `heights[row * columns + column]`. `size` is its whole width along x and z.
    pub fn new(heights: &[f32], columns: usize, rows: usize, size: DVec2) -> Result<Self> {
        require(columns >= 2, "columns", "must be 2 or more")?;
        require(rows >= 2, "rows", "must be 2 or more")?;
        if (columns - 1).saturating_mul(rows - 1) > MAX_TRIANGLES / 2 {
            return Err(Error::LimitExceeded { what: "triangles", limit: MAX_TRIANGLES });
        }
        check::positive(size.x, "size")?;
        check::positive(size.y, "size")?;
        check_heights(heights, columns * rows)?;

        let mut copy = try_vec(heights.len())?;
        copy.extend_from_slice(heights);
        let grid = Grid { heights: copy, columns, rows, size };
        let tree = GridTree::new(&grid)?;
        Ok(Self { bounds: grid.bounds(&tree), grid, tree })
    }

    /// Changes some heights, at a cost in keeping with how many.
    ///
    /// For a field that bodies use, see [`World::update_height_field`](crate::World::update_height_field).
    pub fn update(&mut self, patch: &HeightPatch) -> Result<()> {
        let HeightPatch { column, row, columns, rows, heights } = *patch;
        require(column < self.grid.columns, "column", "must be one of the field's columns")?;
        require(row < self.grid.rows, "row", "must be one of the field's rows")?;
        let rule = "must be 1 or more, and keep the patch within the field";
        require((1..=self.grid.columns - column).contains(&columns), "columns", rule)?;
        require((1..=self.grid.rows - row).contains(&rows), "rows", rule)?;
        check_heights(heights, columns * rows)?;

        for (line, heights) in heights.chunks(columns).enumerate() {
            self.grid.heights[(row + line) * self.grid.columns + column..][..columns].copy_from_slice(heights);
        }
        // A point is a corner of the cells before it too.
        let cells =
            |first: usize, count: usize, points: usize| first.saturating_sub(1)..(first + count).min(points - 1);
        self.tree.refit(&self.grid, cells(column, columns, self.grid.columns), cells(row, rows, self.grid.rows));
        self.bounds = self.grid.bounds(&self.tree);
        Ok(())
    }

    /// A copy, or an error where `clone` would abort for want of memory.
    pub fn try_clone(&self) -> Result<Self> {
        Self::new(&self.grid.heights, self.grid.columns, self.grid.rows, self.grid.size)
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[f32] {
        &self.grid.heights
    }

    /// How many points there are along x.
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// How many points there are along z.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The whole width along x and z.
    pub fn size(&self) -> DVec2 {
        self.grid.size
    }

    /// The box around the surface.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// How many triangles there are: two for each cell.
    pub fn triangle_count(&self) -> usize {
        2 * (self.grid.columns - 1) * (self.grid.rows - 1)
    }

    /// Every triangle with its number, in order.
    pub fn triangles(&self) -> impl Iterator<Item = (u32, Triangle)> + '_ {
        (0..self.triangle_count() as u32).map(|number| (number, self.grid.triangle(number)))
    }

    /// The bytes that the field keeps.
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.grid.heights[..]) + size_of_val(self.tree.nodes())
    }
}

impl Grid {
    /// Where a line of the grid is. Every cell beside it works out the same number, so no ray can slip between two.
    fn line(index: usize, points: usize, size: f64) -> f64 {
        let cells = (points - 1) as f64;
        (2.0 * index as f64 - cells) * size / (2.0 * cells)
    }

    fn x(&self, column: usize) -> f64 {
        Self::line(column, self.columns, self.size.x)
    }

    fn z(&self, row: usize) -> f64 {
        Self::line(row, self.rows, self.size.y)
    }

    fn height(&self, column: usize, row: usize) -> f32 {
        self.heights[row * self.columns + column]
    }

    /// The column and row of the cell that holds a triangle.
    fn cell_of(&self, number: u32) -> (usize, usize) {
        let cell = number as usize / 2;
        (cell % (self.columns - 1), cell / (self.columns - 1))
    }

    fn first_triangle_of(&self, column: usize, row: usize) -> u32 {
        2 * (row * (self.columns - 1) + column) as u32
    }

    fn triangle(&self, number: u32) -> Triangle {
        let (column, row) = self.cell_of(number);
        let point = |column, row| DVec3::new(self.x(column), self.height(column, row).into(), self.z(row));
        let below = point(column, row + 1);
        let beside = point(column + 1, row);
        if number.is_multiple_of(2) {
            Triangle { a: point(column, row), b: below, c: beside }
        } else {
            Triangle { a: below, b: point(column + 1, row + 1), c: beside }
        }
    }

    /// The box around a rectangle of cells.
    fn bounds_of(&self, columns: Range<usize>, rows: Range<usize>) -> Aabb {
        let lines = (rows.start..=rows.end).map(|row| &self.heights[row * self.columns..][columns.start..=columns.end]);
        let widen = |(low, high): (f32, f32), height: &f32| (low.min(*height), high.max(*height));
        let (low, high) = lines.flatten().fold((f32::INFINITY, f32::NEG_INFINITY), widen);
        let min = DVec3::new(self.x(columns.start), low.into(), self.z(rows.start));
        Aabb { min, max: DVec3::new(self.x(columns.end), high.into(), self.z(rows.end)) }
    }

    fn bounds(&self, tree: &GridTree) -> Aabb {
        let Aabb { min, max } = tree.nodes()[0].boxes.union().to_aabb();
        let half = 0.5 * self.size;
        Aabb { min: DVec3::new(-half.x, min.y, -half.y), max: DVec3::new(half.x, max.y, half.y) }
    }
}

fn check_heights(heights: &[f32], count: usize) -> Result<()> {
    require(heights.len() == count, "heights", "must hold columns times rows numbers")?;
    let is_usable = |height: &f32| height.abs() <= MAX_COORDINATE as f32;
    match heights.iter().position(|height| !is_usable(height)) {
        Some(index) => Err(Error::invalid_at("heights", index, check::COORDINATE_RULE)),
        None => Ok(()),
    }
}

pub fn check(_field: &HeightField, _scale: DVec3) -> Result<()> {
    Ok(())
}

#[inline(always)]
pub fn scaled(field: &HeightField, scale: DVec3) -> ScaledField<'_> {
    ScaledField { field, scale }
}
