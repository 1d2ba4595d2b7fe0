//! A polygon with holes, and the queries on it.

mod cast;
mod contact;
mod intersect;
mod locate;
mod pieces;
mod rings;
mod strips;
mod sweep;
mod triangulate;
mod validate;
mod walls;

use std::ops::Range;
use std::sync::OnceLock;

use glam::DVec2;

pub use cast::Hit2;
pub(super) use cast::TOUCHING;
pub use contact::Contact2;

use super::{Edge, EdgeName, PlanarError, Pose2, Rect, RectTree};
use pieces::Pieces;
use strips::Strips;

/// One edge of a polygon. Sides are stored ring by ring, the outer ring first, each with the inside on its left.
#[derive(Clone, Copy, Debug)]
struct Side {
    /// Before the pose.
    local: Edge,
    /// After the pose. Every query is exact about these.
    edge: Edge,
    name: EdgeName,
    /// The number of the first side of the same ring.
    ring_start: usize,
    /// Whether there is material on its left. Where two holes share an edge, for example, there is none.
    is_wall: bool,
}

/// A simple polygon: concave or not, with holes or not. Its boundary belongs to it.
///
/// ```
/// use glam::dvec2;
/// use hitlab::planar::{Location, Polygon};
///
/// let triangle = Polygon::new(&[[dvec2(0.0, 0.0), dvec2(4.0, 0.0), dvec2(0.0, 4.0)]])?;
/// assert_eq!(triangle.locate(dvec2(2.0, 2.0)), Location::Boundary);
/// # Ok::<(), hitlab::planar::PlanarError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Polygon {
    sides: Vec<Side>,
    tree: RectTree,
    strips: Strips,
    pose: Pose2,
    /// The pose's cosine and sine.
    facing: DVec2,
    area: f64,
    is_convex: bool,
    /// The number of one wall in each of the polygon's separate parts.
    components: Vec<usize>,
    /// Before the pose. Made on first use.
    triangles: OnceLock<Vec<[DVec2; 3]>>,
    /// After the pose. Made on first use, and again after each move.
    pieces: OnceLock<Pieces>,
}

impl Polygon {
    /// Takes the outer ring and then the holes, in either winding, with or without the first point repeated.
    ///
    /// Rings may touch themselves and each other, but not cross. An edge with no material on either side, such as
    /// one that two holes share, is no part of the polygon.
    pub fn new(rings: &[impl AsRef<[DVec2]>]) -> Result<Self, PlanarError> {
        let rings: Vec<&[DVec2]> = rings.iter().map(AsRef::as_ref).collect();
        let (sides, area) = rings::read(&rings)?;
        let polygon = Self::from_sides(sides, area);
        let overlaps = polygon.validate()?;
        Ok(if overlaps.is_empty() { polygon } else { Self::from_sides(polygon.sides_cut_at(&overlaps), area) })
    }

    fn from_sides(sides: Vec<Side>, area: f64) -> Self {
        Self {
            tree: RectTree::new(sides.len(), |side| sides[side].edge.bounds()),
            is_convex: rings::is_convex(&sides),
            strips: Strips::new(&sides),
            components: walls::one_wall_of_each_component(&sides),
            sides,
            pose: Pose2::IDENTITY,
            facing: DVec2::X,
            area,
            triangles: OnceLock::new(),
            pieces: OnceLock::new(),
        }
    }

    /// The area of the outer ring, less that of the holes.
    pub fn area(&self) -> f64 {
        self.area
    }

    /// The bounding box, where the polygon is now.
    pub fn bounds(&self) -> Rect {
        self.tree.bounds()
    }

    /// Where the polygon is.
    pub fn pose(&self) -> Pose2 {
        self.pose
    }

    /// Turns the rings, as they were given, about their origin and then moves them. Errors do not build up.
    pub fn set_pose(&mut self, pose: Pose2) -> Result<(), PlanarError> {
        self.place(pose.checked()?);
        Ok(())
    }

    /// [`Self::set_pose`] for a pose that is known to be in range.
    pub(crate) fn place(&mut self, pose: Pose2) {
        self.pose = pose;
        self.facing = pose.facing();
        let to_world = self.to_world();
        for side in &mut self.sides {
            side.edge = Edge { a: to_world(side.local.a), b: to_world(side.local.b) };
        }
        self.tree.refit(|side| self.sides[side].edge.bounds());
        self.pieces.take();
    }

    /// Takes points from the rings' own frame to where the polygon is now.
    pub fn to_world(&self) -> impl Fn(DVec2) -> DVec2 + use<> {
        let facing = self.facing;
        let position = self.pose.position;
        move |point| facing.rotate(point) + position
    }

    /// Tells, for a point, which runs of edges are clear of it although their boxes are not.
    fn runs_clear_of(&self, point: DVec2) -> impl Fn(&Range<usize>) -> bool {
        let local = DVec2::new(self.facing.x, -self.facing.y).rotate(point - self.pose.position);
        let moved = self.pose.position.abs().max_element();
        move |run| self.strips.keep_clear(run, &[local], moved)
    }

    /// Every edge that has the inside on its left, where it is now.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.sides.iter().filter(|side| side.is_wall).map(|side| side.edge)
    }

    /// Counter-clockwise triangles that cover the polygon exactly once, where it is now.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec2; 3]> {
        let to_world = self.to_world();
        let local = self.triangles.get_or_init(|| triangulate::triangulate(&self.sides, self.area));
        local.iter().map(move |triangle| triangle.map(&to_world))
    }
}
