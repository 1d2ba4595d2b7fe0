//! All that a camera sees within an outline, hidden or not.
//!
//! Triangles are projected, and tested on the screen. A solid's outline on the screen may be curved, so it is tested in
//! space, against the walls that the outline's edges sweep out.

use glam::{DMat3, DVec2, DVec3};

use super::{Coverage, Outline};
use crate::geometry::{Convex, Primitive, separation};
use crate::math::tolerance::{PARALLEL, TOUCH};
use crate::math::{Aabb, Frame, Triangle, magnitude, max, min};
use crate::picking::{Camera, CameraOptions, Projection};
use crate::planar::{Edge, Rect};
use crate::query::Volume;
use crate::world::Collider;

/// All that lies within a closed outline on the screen, between the camera's `near` and `far`, hidden or not.
#[derive(Clone, Copy, Debug)]
pub struct Lasso<'a> {
    /// The view that the outline is drawn on.
    pub camera: &'a Camera,
    /// At least three places on the screen, in either winding. The last is joined to the first. Where the outline
    /// crosses itself, a place is inside when it is circled an odd number of times.
    pub outline: &'a [DVec2],
}

/// A lasso, for points that are given in some frame.
#[derive(Clone, Copy)]
pub(super) struct LassoVolume<'a> {
    camera: &'a Camera,
    outline: &'a Outline,
    /// The camera in that frame. Its local x is to the right, y is up, and z is the depth.
    view: Frame,
    /// A perspective view cannot project the eye itself, so it begins a hair beyond.
    near: f64,
    far: f64,
}

impl<'a> LassoVolume<'a> {
    pub fn in_world(camera: &'a Camera, outline: &'a Outline) -> Self {
        let CameraOptions { position, near, far, .. } = *camera.options();
        let [right, up, forward] = camera.axes();
        Self {
            camera,
            outline,
            view: Frame { origin: position, axes: DMat3::from_cols(right, up, forward) },
            near,
            far,
        }
    }

    /// The same lasso, for points in the frame of a body.
    pub fn seen_from(&self, body: &Collider) -> Self {
        let min_depth =
            if self.is_perspective() { body.tolerance(magnitude(self.view.origin)) } else { f64::NEG_INFINITY };
        Self { view: self.view.within(&body.frame), near: max(self.near, min_depth), ..*self }
    }

    fn is_perspective(&self) -> bool {
        matches!(self.camera.options().projection, Projection::Perspective { .. })
    }

    fn is_in_depth(&self, in_view: &DVec3) -> bool {
        in_view.z >= self.near && in_view.z <= self.far
    }

    /// A rectangle on the screen around the part of a box that is within the depths, if any part is.
    fn on_screen(&self, bounds: &Aabb) -> Option<Rect> {
        let in_view =
            self.view.box_to_local(bounds).grown(TOUCH * max(bounds.magnitude(), magnitude(self.view.origin)));
        let depths = [max(in_view.min.z, self.near), min(in_view.max.z, self.far)];
        let [low, high] =
            [in_view.min, in_view.max].map(|corner| depths.map(|z| self.camera.view_to_screen(corner.with_z(z))));
        (depths[0] <= depths[1]).then(|| Rect { min: low[0].min(low[1]), max: high[0].max(high[1]) })
    }

    /// The point at some depth under a place on the screen.
    fn point_at(&self, ndc: DVec2, depth: f64) -> DVec3 {
        self.view.point_to_world(self.camera.screen_to_view(ndc, depth))
    }

    /// For a lasso in the world's frame: whether enough of a solid is in it.
    pub fn covers_solid(&self, solid: &Collider, coverage: Coverage) -> bool {
        let convex = solid.convex_or_box();
        let tolerance = solid.tolerance(magnitude(self.view.origin));
        let Some(bounds) = solid.bounds() else {
            return coverage == Coverage::Touching && self.touches_half_space(&convex, tolerance);
        };
        let Some(area) = self.on_screen(&bounds) else { return false };

        let forward = self.view.axes.z_axis;
        let ends = [-forward, forward].map(|way| convex.primitive.support(way) + way * convex.radius);
        let [front, back] = ends.map(|end| self.view.point_to_local(end));
        let from = max(front.z, self.near);
        let to = min(back.z, self.far);
        if from > to {
            return false;
        }

        // The solid is all in one piece, so unless a wall meets it, any one point of it tells whether it is inside.
        let fraction = if back.z > front.z { (from.midpoint(to) - front.z) / (back.z - front.z) } else { 0.5 };
        let is_inside = self.outline.contains(self.camera.view_to_screen(front.lerp(back, fraction)));
        let size = bounds.half_extents().length();
        let depths = [max(from - size, self.near), min(to + size, self.far)];
        let gap_to = |edge: &Edge| self.gap_to_wall(&convex, edge, depths, tolerance);
        match coverage {
            Coverage::Touching => is_inside || self.outline.any_edge_near(&area, |edge| gap_to(edge) <= tolerance),
            Coverage::Contained => {
                let is_in_depth = front.z >= self.near - tolerance && back.z <= self.far + tolerance;
                is_inside && is_in_depth && !self.outline.any_edge_near(&area, |edge| gap_to(edge) < -tolerance)
            }
        }
    }

    /// The gap between a solid and the wall that an edge of the outline sweeps out between two depths.
    fn gap_to_wall(&self, convex: &Convex, edge: &Edge, depths: [f64; 2], tolerance: f64) -> f64 {
        let [[a, b], [d, c]] = depths.map(|depth| [edge.a, edge.b].map(|end| self.point_at(end, depth)));
        let gap_to = |half: Triangle| separation(convex, &Convex::triangle(half), tolerance).gap;
        min(gap_to(Triangle { a, b, c }), gap_to(Triangle { a, b: c, c: d }))
    }

    /// The lasso reaches farthest, in any direction, along the line of sight through some point of its outline.
    fn touches_half_space(&self, plane: &Convex, tolerance: f64) -> bool {
        let Primitive::HalfSpace { normal, .. } = plane.primitive else { return false };
        self.outline.edges().iter().any(|edge| {
            let height = plane.signed_distance(self.point_at(edge.a, self.near));
            let step = self.camera.screen_to_view(edge.a, 1.0) - self.camera.screen_to_view(edge.a, 0.0);
            let descent = -self.view.vector_to_world(step).dot(normal);
            height <= tolerance || (descent > PARALLEL && height <= descent * (self.far - self.near) + tolerance)
        })
    }
}

impl Volume for LassoVolume<'_> {
    fn misses(&self, bounds: &Aabb) -> bool {
        self.on_screen(bounds).is_none_or(|area| self.outline.misses(&area))
    }

    fn touches(&self, triangle: &Triangle) -> bool {
        let corners = triangle.corners().map(|corner| self.view.point_to_local(corner));
        if corners.iter().all(|corner| self.is_in_depth(corner)) {
            return self.outline.touches(&corners.map(|corner| self.camera.view_to_screen(corner)));
        }
        let clipped = clip(&clip(&corners, self.near, 1.0), self.far, -1.0);
        let on_screen: Vec<DVec2> = clipped.into_iter().map(|corner| self.camera.view_to_screen(corner)).collect();
        !on_screen.is_empty() && self.outline.touches(&on_screen)
    }

    fn holds(&self, triangle: &Triangle) -> bool {
        let corners = triangle.corners().map(|corner| self.view.point_to_local(corner));
        corners.iter().all(|corner| self.is_in_depth(corner))
            && self.outline.holds(&corners.map(|corner| self.camera.view_to_screen(corner)))
    }
}

/// The part of a polygon that is beyond a depth, or with a `side` of −1 before it (Sutherland and Hodgman).
fn clip(corners: &[DVec3], depth: f64, side: f64) -> Vec<DVec3> {
    let is_kept = |corner: DVec3| (corner.z - depth) * side >= 0.0;
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if is_kept(from) {
            kept.push(from);
        }
        if is_kept(from) != is_kept(to) {
            kept.push(from.lerp(to, (depth - from.z) / (to.z - from.z)).with_z(depth));
        }
    }
    kept
}
