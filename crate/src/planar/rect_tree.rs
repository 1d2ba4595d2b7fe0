//! A tree of rectangles over a list: the root covers all of it, and each child covers half of its parent's run.
//!
//! The tree keeps the list's order, so it is as good as that order. A ring's edges are neighbours already;
//! [`sort_by_place`] arranges anything else.

use core::ops::Range;

use glam::DVec2;

use super::Rect;

#[derive(Clone, Debug)]
struct Node {
    rect: Rect,
    run: Range<usize>,
}

/// Nodes are stored parent first, so a run of n items takes the next 2n − 1 nodes and a traversal needs no stack.
#[derive(Clone, Debug, Default)]
pub(crate) struct RectTree {
    nodes: Vec<Node>,
}

impl RectTree {
    pub fn new(count: usize, rect_of: impl Fn(usize) -> Rect) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(2 * count) };
        if count > 0 {
            tree.split(0..count);
        }
        tree.refit(rect_of);
        tree
    }

    fn split(&mut self, run: Range<usize>) {
        self.nodes.push(Node { rect: Rect::EMPTY, run: run.clone() });
        if run.len() > 1 {
            let middle = run.start + run.len() / 2;
            self.split(run.start..middle);
            self.split(middle..run.end);
        }
    }

    /// Follows items that have moved. Going backwards reaches children before their parents.
    pub fn refit(&mut self, rect_of: impl Fn(usize) -> Rect) {
        for at in (0..self.nodes.len()).rev() {
            let run = &self.nodes[at].run;
            self.nodes[at].rect = match run.len() {
                1 => rect_of(run.start),
                count => self.nodes[at + 1].rect.union(&self.nodes[at + 2 * (count / 2)].rect),
            };
        }
    }

    pub fn bounds(&self) -> Rect {
        self.nodes.first().map_or(Rect::EMPTY, |root| root.rect)
    }

    /// Shows `look_inside` each run and its rectangle, from the root down. A run that it declines is skipped whole.
    #[inline]
    pub fn traverse(&self, mut look_inside: impl FnMut(&Rect, Range<usize>) -> bool) {
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            at += if look_inside(&node.rect, node.run.clone()) { 1 } else { 2 * node.run.len() - 1 };
        }
    }

    /// Visits, in order, each item whose rectangle overlaps `area`.
    pub fn each_near(&self, area: &Rect, mut visit: impl FnMut(usize)) {
        self.traverse(|rect, run| {
            let near = rect.overlaps(area);
            if near && run.len() == 1 {
                visit(run.start);
            }
            near
        });
    }
}

/// Orders items so that each half of the list, and each half of that, lies together in the plane.
pub(crate) fn sort_by_place<T>(items: &mut Vec<T>, rect_of: impl Fn(&T) -> Rect) {
    let centers: Vec<DVec2> = items.iter().map(|item| rect_of(item).center()).collect();
    let mut order: Vec<usize> = (0..items.len()).collect();
    halve(&mut order, &centers);
    let mut unplaced: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|item| unplaced[item].take()));
}

fn halve(order: &mut [usize], centers: &[DVec2]) {
    if order.len() <= 2 {
        return;
    }
    let spread = order.iter().fold(Rect::EMPTY, |all, &item| all.union(&Rect::around(&[centers[item]])));
    let size = spread.max - spread.min;
    let axis = usize::from(size.y > size.x);
    order.sort_by(|&one, &other| centers[one][axis].total_cmp(&centers[other][axis]));
    let (lower, upper) = order.split_at_mut(order.len() / 2);
    halve(lower, centers);
    halve(upper, centers);
}
