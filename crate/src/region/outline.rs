//! A closed line on the screen, as a hand draws one: concave, and perhaps crossing itself.

use glam::DVec2;

use crate::error::{Error, Result, require};
use crate::math::check;
use crate::planar::{Edge, Meeting, Rect, RectTree, edge_edge};

/// The most points in the outline of a lasso.
pub const MAX_OUTLINE_POINTS: usize = 100_000;

/// A point is inside when a ray from it crosses the line an odd number of times, or when it is on the line.
pub(super) struct Outline {
    edges: Vec<Edge>,
    tree: RectTree,
}

impl Outline {
    pub fn new(points: &[DVec2]) -> Result<Self> {
        require(points.len() >= 3, "outline", "must have at least three points")?;
        if points.len() > MAX_OUTLINE_POINTS {
            return Err(Error::LimitExceeded { what: "points in an outline", limit: MAX_OUTLINE_POINTS });
        }
        if let Some(index) = points.iter().position(|point| !check::is_point(point.extend(0.0))) {
            return Err(Error::invalid_at("outline", index, check::COORDINATE_RULE));
        }
        let edges: Vec<Edge> = Edge::ring(points).collect();
        Ok(Self { tree: RectTree::new(edges.len(), |edge| edges[edge].bounds()), edges })
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Whether `test` holds for some edge whose box overlaps `area`.
    pub fn any_edge_near(&self, area: &Rect, mut test: impl FnMut(&Edge) -> bool) -> bool {
        let mut is_found = false;
        self.tree.traverse(|rect, run| {
            let is_near = !is_found && rect.overlaps(area);
            is_found |= is_near && run.len() == 1 && test(&self.edges[run.start]);
            is_near
        });
        is_found
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let to_the_right = Rect { min: point, max: point.with_x(f64::INFINITY) };
        let mut is_inside = false;
        let is_on_edge = self.any_edge_near(&to_the_right, |edge| {
            let side = edge.side(point);
            let rises = edge.b.y > point.y;
            is_inside ^= (edge.a.y > point.y) != rises && (side > 0.0) == rises;
            side == 0.0 && edge.bounds().contains(point)
        });
        is_on_edge || is_inside
    }

    /// Whether all of a rectangle is outside. It may err toward no.
    pub fn misses(&self, area: &Rect) -> bool {
        !self.tree.bounds().overlaps(area) || (!self.any_edge_near(area, |_| true) && !self.contains(area.min))
    }

    /// Whether a convex polygon shares a point with the inside.
    pub fn touches(&self, corners: &[DVec2]) -> bool {
        let meets = |edge: &Edge| Edge::ring(corners).any(|side| edge_edge(edge, &side) != Meeting::Apart);
        self.contains(corners[0])
            || self.any_edge_near(&Rect::around(corners), |edge| surrounds(corners, edge.a) || meets(edge))
    }

    /// Whether all of a convex polygon is inside.
    pub fn holds(&self, corners: &[DVec2]) -> bool {
        let cuts = |edge: &Edge| {
            let enters = surrounds(corners, edge.a) || surrounds(corners, edge.a.midpoint(edge.b));
            enters || Edge::ring(corners).any(|side| edge_edge(edge, &side) == Meeting::Cross)
        };
        corners.iter().all(|&corner| self.contains(corner)) && !self.any_edge_near(&Rect::around(corners), cuts)
    }
}

/// Whether a point is strictly inside a convex polygon of either winding.
fn surrounds(corners: &[DVec2], point: DVec2) -> bool {
    let sides = || Edge::ring(corners).filter(|side| side.a != side.b).map(|side| side.side(point));
    sides().next().is_some() && (sides().all(|side| side > 0.0) || sides().all(|side| side < 0.0))
}
