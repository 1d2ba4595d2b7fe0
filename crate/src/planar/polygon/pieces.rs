//! A polygon as convex pieces, which is what separating axes can work on.

use glam::DVec2;

use super::Polygon;
use crate::planar::convex_hull::convex_hull;
use crate::planar::{Ray2, Rect, RectTree, sort_by_place};

/// The polygon itself if it is convex, and otherwise its triangles.
#[derive(Clone, Debug)]
pub(super) struct Pieces {
    pieces: Vec<Vec<DVec2>>,
    tree: RectTree,
}

impl Polygon {
    pub(super) fn pieces(&self) -> &Pieces {
        self.pieces.get_or_init(|| {
            let mut pieces: Vec<Vec<DVec2>> = if self.is_convex {
                // Moving a polygon rounds its corners, which can dent it.
                vec![convex_hull(self.edges().map(|edge| edge.a).collect())]
            } else {
                self.triangles().map(Vec::from).collect()
            };
            sort_by_place(&mut pieces, |piece| Rect::around(piece));
            Pieces { tree: RectTree::new(pieces.len(), |piece| Rect::around(&pieces[piece])), pieces }
        })
    }
}

impl Pieces {
    /// Visits each pair of pieces whose boxes overlap once these are moved by `offset`.
    pub fn each_pair<'a>(&'a self, offset: DVec2, other: &'a Self, mut visit: impl FnMut(&'a [DVec2], &'a [DVec2])) {
        self.tree.each_near(&other.tree.bounds().shifted(-offset), |mine| {
            let mine = &self.pieces[mine];
            other.tree.each_near(&Rect::around(mine).shifted(offset), |theirs| visit(mine, &other.pieces[theirs]));
        });
    }

    /// Visits each pair of pieces that may meet as these move up to `reach` in a unit `direction`.
    pub fn each_pair_along(
        &self,
        direction: DVec2,
        reach: f64,
        other: &Self,
        mut visit: impl FnMut(&[DVec2], &[DVec2]),
    ) {
        for mine in &self.pieces {
            let bounds = Rect::around(mine);
            let path = Ray2 { origin: bounds.center(), direction, aim: direction };
            let half_side = (bounds.max - bounds.min).max_element() / 2.0;
            other.tree.traverse(|rect, run| {
                let is_near = path.passes(rect, half_side, reach);
                if is_near && run.len() == 1 {
                    visit(mine, &other.pieces[run.start]);
                }
                is_near
            });
        }
    }
}
