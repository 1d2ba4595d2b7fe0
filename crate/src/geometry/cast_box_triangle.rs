//! A moving box against a triangle, by separating axes (Ericson, section 5.5.2). They touch only while they overlap on
//! all thirteen axes, so the touch is where the last axis begins to overlap.

use glam::DVec3;

use super::{FirstTouch, ShapeSweep};
use crate::math::tolerance::{PARALLEL, TIE};
use crate::math::{Frame, Span, Triangle, max, min};
use crate::trace::{Observer, Value::Direction, note};

pub fn cast_box_triangle(
    frame: &Frame,
    half_extents: DVec3,
    triangle: &Triangle,
    sweep: &ShapeSweep,
    observer: &mut impl Observer,
) -> Option<FirstTouch> {
    let corners = triangle.map(|corner| frame.point_to_local(corner));
    let direction = frame.vector_to_local(sweep.direction);
    let mut overlap = Overlap {
        frame,
        half_extents,
        corners,
        direction,
        sweep,
        enter: f64::MIN,
        deep: Span::ALL,
        normal: -direction,
    };

    // The triangle's face comes first, so that it wins a tie.
    overlap.narrow(corners.area_vector(), observer)?;
    for axis in DVec3::AXES {
        overlap.narrow(axis, observer)?;
    }
    for edge in [corners.b - corners.a, corners.c - corners.b, corners.a - corners.c] {
        overlap.narrow(DVec3::new(0.0, -edge.z, edge.y), observer)?;
        overlap.narrow(DVec3::new(edge.z, 0.0, -edge.x), observer)?;
        overlap.narrow(DVec3::new(-edge.y, edge.x, 0.0), observer)?;
    }
    Some(FirstTouch { distance: overlap.enter, normal: frame.vector_to_world(overlap.normal.normalize()) })
}

/// The part of the path over which the two overlap on every axis so far. All is in the box's frame.
struct Overlap<'a> {
    frame: &'a Frame,
    half_extents: DVec3,
    corners: Triangle,
    direction: DVec3,
    sweep: &'a ShapeSweep,
    /// Where it begins.
    enter: f64,
    /// The part in which they overlap by more than a graze.
    deep: Span,
    /// The axis that began to overlap last, toward the box.
    normal: DVec3,
}

impl Overlap<'_> {
    /// Takes in one more axis, of any length. Gives `None` when nothing is left of the path.
    #[inline(always)]
    fn narrow(&mut self, axis: DVec3, observer: &mut impl Observer) -> Option<()> {
        // The sum of the components is near enough to the length for a tolerance, and needs no square root.
        let length = axis.abs().element_sum();
        if length == 0.0 {
            return Some(());
        }
        let velocity = axis.dot(self.direction);
        let axis = axis * 1.0_f64.copysign(velocity);
        let speed = velocity.abs();
        let graze = self.sweep.slop * length;
        let reach = axis.abs().dot(self.half_extents);
        let [a, b, c] = [self.corners.a.dot(axis), self.corners.b.dot(axis), self.corners.c.dot(axis)];
        let low = min(min(a, b), c) - reach;
        let high = max(max(a, b), c) + reach;

        // The middle of the box must come between `low` and `high`, and by more than a graze.
        let overlaps = if speed <= PARALLEL * length {
            low < -graze && high > graze
        } else {
            let enter = low / speed;
            if (enter - self.enter) * speed > TIE * self.sweep.tolerance * length {
                self.normal = -axis;
            }
            self.enter = max(self.enter, enter);
            // Two flat shapes face to face are never in each other by more than a graze.
            let inset = if high - low <= 2.0 * graze { -self.sweep.tolerance * length } else { graze };
            self.deep.enter = max(self.deep.enter, (low + inset) / speed);
            self.deep.exit = min(self.deep.exit, (high - inset) / speed);
            self.enter <= self.sweep.limit && self.deep.exit >= max(self.deep.enter, 0.0)
        };
        note!(
            observer,
            "cast.axis",
            overlaps,
            axis = Direction(self.frame.vector_to_world(axis.normalize())),
            low = low / axis.length(),
            high = high / axis.length(),
            speed = speed / axis.length(),
            center = self.frame.origin
        );
        overlaps.then_some(())
    }
}
