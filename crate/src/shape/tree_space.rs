//! Puts a query to the tree of a scaled shape. The query is in f64 and scaled, and the tree is in f32 and is not.

use glam::{DVec3, Vec3A};

use super::parts::{SweptBox, TreePath};
use crate::IS_FIGURE;
use crate::bvh::{BoxSweepQuery, Child, Node, RayQuery, SweepQuery, rounded};
use crate::geometry::ray_box;
use crate::math::{Aabb, Ray, Span, max, min};
use crate::trace::{Observer, Silent, note};

/// A ray that starts this many times farther out than the shape reaches is first moved up to it, in f64.
///
/// Too small, and more rays pay for the move. Too large, and the rounding of the start makes the boxes loose.
const FAR_START: f32 = 16.0;

/// The size of a tree, and the scale that a body gives it.
#[derive(Clone, Copy)]
pub(super) struct TreeSpace<'a> {
    pub bounds: &'a Aabb,
    /// The size of the largest coordinate of `bounds`.
    pub reach: f32,
    pub scale: DVec3,
}

/// A ray as a tree sees it.
pub(super) struct TreeRay {
    /// The ray's point at the distance `start`.
    pub origin: Vec3A,
    pub direction: Vec3A,
    pub margin: Vec3A,
    pub start: f64,
}

impl TreeRay {
    #[inline(always)]
    pub fn query(&self) -> RayQuery {
        RayQuery::new(self.origin, self.direction, self.margin, self.start)
    }
}

impl TreeSpace<'_> {
    /// The ray as the tree will see it, unless it starts far away and misses the bounds.
    #[inline(always)]
    pub fn ray(&self, ray: &Ray, range: Span, margin: f64, observer: &mut impl Observer) -> Option<TreeRay> {
        let unscale = rounded(self.scale).recip();
        let mut start = range.enter;
        // A ray that starts at its origin need not wait here for its direction to be made a unit vector.
        let mut origin = rounded(if !IS_FIGURE && start == 0.0 { ray.origin } else { ray.at(start) }) * unscale;
        if self.is_far(origin) {
            // The braces make a copy for the rare call, so that the common path keeps `self` in registers.
            start = { *self }.distance_to_bounds(ray, range, margin, observer)?;
            origin = rounded(ray.at(start)) * unscale;
        }
        let direction = rounded(ray.direction) * unscale;
        Some(TreeRay { origin, direction, margin: unscale.abs() * margin as f32, start })
    }

    /// Whether a ray from this point of the tree's space is moved up to the bounds.
    #[inline(always)]
    pub fn is_far(&self, origin: Vec3A) -> bool {
        origin.abs().cmpgt(Vec3A::splat(FAR_START * self.reach)).any()
    }

    /// [`Self::ray`] for a moving sphere.
    #[inline(always)]
    pub fn sweep(&self, ray: &Ray, range: Span, radius: f64, observer: &mut impl Observer) -> Option<SweepQuery> {
        let start = self.ray(ray, range, radius, observer)?.start;
        Some(SweepQuery::new(ray, start, DVec3::ZERO, radius, self.scale))
    }

    /// The same for a moving box.
    #[inline(always)]
    pub fn box_sweep(&self, swept: &SweptBox, range: Span, observer: &mut impl Observer) -> Option<BoxSweepQuery> {
        let SweptBox { ray, axes, half_extents, radius, .. } = swept;
        let start = self.ray(ray, range, half_extents.element_sum() + radius, observer)?.start;
        Some(BoxSweepQuery::new(ray, start, axes, *half_extents, *radius, self.scale))
    }

    #[inline(never)]
    fn distance_to_bounds(&self, ray: &Ray, range: Span, margin: f64, observer: &mut impl Observer) -> Option<f64> {
        // Skip ahead to the box around the whole shape, so that f32 never has to hold a far-away start.
        let bounds = self.bounds.scaled(self.scale).grown(2.0 * margin);
        let centered = Ray { origin: ray.origin - bounds.center(), direction: ray.direction };
        let span = ray_box(&centered, bounds.half_extents(), &mut Silent).map(|crossing| crossing.span);
        let (enter, exit) = span.map_or((0.0, -1.0), |span| (max(span.enter, range.enter), min(span.exit, range.exit)));
        note!(observer, "mesh.bounds", enter <= exit, enter, exit, from = ray.at(enter), to = ray.at(exit));
        (enter <= exit).then_some(enter)
    }
}

/// The way down to a leaf. Parents come before their children, so one pass backward meets the whole way up.
pub(super) fn path_to(nodes: &[Node], leaf: usize, scale: DVec3) -> TreePath {
    let mut path = Vec::new();
    let mut child = Child::leaf(leaf);
    for (parent, node) in nodes.iter().enumerate().rev() {
        if let Some(lane) = node.children.iter().position(|own| *own == child) {
            path.insert(0, (child.0, node.boxes.lane(lane).to_aabb().scaled(scale)));
            child = Child::node(parent);
        }
    }
    path
}
