//! The tree of a height field. Each leaf is a rectangle of 16 cells, and each level groups four of the one below, so
//! the nodes above any cell can be worked out and need no search.

use std::ops::Range;

use super::Grid;
use crate::bvh::{Bounds, Child, Node};
use crate::error::{Result, try_vec};

/// With fewer, the tree outgrows the heights. With more, a ray tests more cells that it is nowhere near.
const LEAF_CELLS: usize = 16;

/// A count of things along x and along z.
#[derive(Clone, Copy, Debug)]
struct Size {
    columns: usize,
    rows: usize,
}

impl Size {
    fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The squarest group of at most `count` things that does not stick out of a narrow grid.
    fn group_of(self, count: usize) -> Self {
        let side = count.isqrt();
        if self.rows < side {
            Self { columns: count / self.rows, rows: self.rows }
        } else {
            let columns = side.min(self.columns);
            Self { columns, rows: count / columns }
        }
    }

    fn in_groups_of(self, group: Self) -> Self {
        Self { columns: self.columns.div_ceil(group.columns), rows: self.rows.div_ceil(group.rows) }
    }
}

/// One level of nodes.
#[derive(Clone, Copy, Debug)]
struct Level {
    first_node: usize,
    size: Size,
    /// The children of one node.
    group: Size,
}

#[derive(Debug)]
pub(super) struct GridTree {
    /// The root first, and then each level in turn.
    nodes: Vec<Node>,
    /// From the lowest up.
    levels: Vec<Level>,
    cells: Size,
    /// The cells of one leaf.
    leaf_size: Size,
    leaves: Size,
}

impl GridTree {
    pub fn new(grid: &Grid) -> Result<Self> {
        let cells = Size { columns: grid.columns - 1, rows: grid.rows - 1 };
        let leaf_size = cells.group_of(LEAF_CELLS);
        let leaves = cells.in_groups_of(leaf_size);

        let mut levels: Vec<Level> = Vec::new();
        let mut size = leaves;
        while levels.is_empty() || size.count() > 1 {
            let group = size.group_of(4);
            size = size.in_groups_of(group);
            levels.push(Level { first_node: 0, size, group });
        }
        let mut count = 0;
        for level in levels.iter_mut().rev() {
            level.first_node = count;
            count += level.size.count();
        }

        let mut nodes = try_vec(count)?;
        nodes.resize(count, Node::EMPTY);
        let mut tree = Self { nodes, levels, cells, leaf_size, leaves };
        tree.refit(grid, 0..cells.columns, 0..cells.rows);
        Ok(tree)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The columns and the rows of the cells in a leaf.
    pub fn cells_of(&self, leaf: usize) -> (Range<usize>, Range<usize>) {
        let span = |index: usize, width: usize, all: usize| index * width..((index + 1) * width).min(all);
        let columns = span(leaf % self.leaves.columns, self.leaf_size.columns, self.cells.columns);
        (columns, span(leaf / self.leaves.columns, self.leaf_size.rows, self.cells.rows))
    }

    pub fn leaf_of(&self, column: usize, row: usize) -> usize {
        row / self.leaf_size.rows * self.leaves.columns + column / self.leaf_size.columns
    }

    /// Fits again every box that holds one of these cells.
    pub fn refit(&mut self, grid: &Grid, mut columns: Range<usize>, mut rows: Range<usize>) {
        let groups = |things: &Range<usize>, width: usize| things.start / width..things.end.div_ceil(width);
        let mut below: Option<Level> = None;
        for index in 0..self.levels.len() {
            // From the things that changed, go up to the children of this level that hold them.
            let Level { first_node, size, group } = self.levels[index];
            let child_size = below.map_or(self.leaf_size, |below| below.group);
            columns = groups(&columns, child_size.columns);
            rows = groups(&rows, child_size.rows);

            for row in rows.clone() {
                for column in columns.clone() {
                    let (child, bounds) = match below {
                        Some(below) => self.node_at(below.first_node + row * below.size.columns + column),
                        None => self.leaf_at(grid, row * self.leaves.columns + column),
                    };
                    let node = &mut self.nodes[first_node + row / group.rows * size.columns + column / group.columns];
                    let lane = row % group.rows * group.columns + column % group.columns;
                    node.children[lane] = child;
                    node.boxes.set_lane(lane, bounds);
                }
            }
            below = Some(self.levels[index]);
        }
    }

    fn node_at(&self, index: usize) -> (Child, Bounds) {
        (Child::node(index), self.nodes[index].boxes.union())
    }

    fn leaf_at(&self, grid: &Grid, leaf: usize) -> (Child, Bounds) {
        let (columns, rows) = self.cells_of(leaf);
        let exact = grid.bounds_of(columns, rows);
        // Heights are f32 already, so only x and z need room for rounding.
        let mut bounds = Bounds::enclosing(&exact);
        bounds.min.y = exact.min.y as f32;
        bounds.max.y = exact.max.y as f32;
        (Child::leaf(leaf), bounds)
    }
}
