use glam::DVec3;

use crate::math::tolerance::{PARALLEL, ROUNDING};
use crate::math::{Ray, Span, min};
use crate::trace::{Observer, note};

/// Where a line passes through a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxCrossing {
    /// The stretch inside.
    pub span: Span,
    /// The outward normal of the face that it enters by.
    pub normal: DVec3,
}

/// The stretch of a ray's line that is inside a box around the origin.
///
/// A box is where three slabs overlap, so the line is inside from its last entry to its first exit (Kay and Kajiya).
#[inline]
pub fn ray_box(ray: &Ray, half_extents: DVec3, observer: &mut impl Observer) -> Option<BoxCrossing> {
    let mut span = Span::ALL;
    let mut normal = DVec3::ZERO;
    for (index, axis) in DVec3::AXES.into_iter().enumerate() {
        let start = ray.origin[index];
        let speed = ray.direction[index];
        let half = half_extents[index];

        // A line that runs along a slab is in it everywhere or nowhere. Dividing would give 0 / 0 on its face.
        if speed.abs() <= PARALLEL {
            let is_within = start.abs() <= half;
            note!(observer, "box.parallel", is_within, axis = index as f64, start, half);
            if !is_within {
                return None;
            }
            continue;
        }

        // Keep only the part of the line that lies between this slab's two faces.
        let ahead = speed.signum();
        let near = (-ahead * half - start) / speed;
        let far = (ahead * half - start) / speed;
        if near > span.enter {
            span.enter = near;
            normal = axis * -ahead;
        }
        span.exit = min(span.exit, far);
        note!(observer, "box.slab", true, axis = index as f64, near, far, from = ray.at(near), to = ray.at(far));
    }

    // It misses if it leaves one slab before it has entered another. On an edge the two differ only by rounding.
    let Span { enter, exit } = span;
    let misses = enter - exit > ROUNDING * enter.abs();
    note!(observer, "box.overlap", !misses, enter, exit, from = ray.at(enter), to = ray.at(exit));
    (!misses).then_some(BoxCrossing { span, normal })
}
