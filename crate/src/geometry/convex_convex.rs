//! How far apart two convex shapes are, or how deep they overlap.

use glam::DVec3;

use super::segment_triangle::{nearest_end, segment_triangle};
use super::support_pair::{support_closest_points, support_separation};
use super::{Convex, Primitive, segment_segment, separating_axis};
use crate::math::tolerance::ALIGNED;
use crate::trace::Silent;

/// A plane that separates two shapes, or would after the least move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// The unit vector from the second shape toward the first.
    pub normal: DVec3,
    /// The room between them along `normal`. In overlap it is negative, and exactly the least move that separates them.
    /// Between two sharp shapes that are apart it may be less than their distance, but is never more.
    pub gap: f64,
}

impl Separation {
    fn flipped(self) -> Self {
        Self { normal: -self.normal, gap: self.gap }
    }
}

/// The separation of `first` from `second`. Lengths that differ by less than `tolerance` are equal.
pub fn separation(first: &Convex, second: &Convex, tolerance: f64) -> Separation {
    let primitives = primitive_separation(&first.primitive, &second.primitive, tolerance);
    Separation { normal: primitives.normal, gap: primitives.gap - first.radius - second.radius }
}

/// [`separation`], but a gap of up to `reach` is the true distance, between sharp shapes too.
pub fn true_separation(first: &Convex, second: &Convex, reach: f64, tolerance: f64) -> Separation {
    let found = separation(first, second, tolerance);
    let is_sharp = |shape: &Convex| matches!(shape.primitive, Primitive::Box { .. } | Primitive::Triangle { .. });
    if found.gap <= reach && is_sharp(first) && is_sharp(second) {
        by_distance(&first.primitive, &second.primitive, found, tolerance)
    } else {
        found
    }
}

fn primitive_separation(first: &Primitive, second: &Primitive, tolerance: f64) -> Separation {
    match (first, second) {
        (Primitive::Point(point), _) => {
            let nearest = second.nearest(*point);
            let normal = match *second {
                // On a triangle's rim but for rounding, the way to the point is noise.
                Primitive::Triangle { normal, .. } if nearest.distance <= tolerance => normal,
                _ => nearest.normal,
            };
            Separation { normal, gap: nearest.distance }
        }
        (_, Primitive::HalfSpace { point, normal }) => {
            Separation { normal: *normal, gap: first.projection(*normal).0 - normal.dot(*point) }
        }
        (_, Primitive::Point(_)) | (Primitive::HalfSpace { .. }, _) => {
            primitive_separation(second, first, tolerance).flipped()
        }
        (Primitive::Support(_), _) | (_, Primitive::Support(_)) => support_separation(first, second, tolerance),
        (Primitive::Segment(own), Primitive::Segment(other)) => segment_separation(*own, *other, tolerance),
        (Primitive::Segment(ends), Primitive::Triangle { corners, normal }) => {
            segment_triangle(*ends, corners, *normal, tolerance).unwrap_or_else(|| {
                by_distance(first, second, separating_axis(first, second, tolerance, &mut Silent), tolerance)
            })
        }
        // A capsule is round, so it needs the true distance wherever its segment is clear.
        (Primitive::Segment(_), _) | (_, Primitive::Segment(_)) => {
            by_distance(first, second, separating_axis(first, second, tolerance, &mut Silent), tolerance)
        }
        _ => separating_axis(first, second, tolerance, &mut Silent),
    }
}

/// The separation of two primitives by their true distance, if they are apart. `by_axis` is that of
/// [`separating_axis`].
fn by_distance(first: &Primitive, second: &Primitive, by_axis: Separation, tolerance: f64) -> Separation {
    if by_axis.gap <= tolerance {
        return by_axis;
    }
    let (on_first, on_second) = closest_points(first, second, 0.0);
    let gap = on_first.distance(on_second);
    if gap <= by_axis.gap + tolerance { by_axis } else { Separation { normal: (on_first - on_second) / gap, gap } }
}

fn segment_separation(first: [DVec3; 2], second: [DVec3; 2], tolerance: f64) -> Separation {
    let (on_first, on_second) = segment_segment(first, second);
    let gap = on_first.distance(on_second);
    if gap > tolerance {
        return Separation { normal: (on_first - on_second) / gap, gap };
    }
    // They meet, so any direction square to both separates them.
    let axis = (first[1] - first[0]).normalize();
    let across = axis.cross((second[1] - second[0]).normalize());
    let normal = if across.length() > ALIGNED { across.normalize() } else { axis.any_orthonormal_vector() };
    Separation { normal, gap: 0.0 }
}

/// The point of `second` that `first` is nearest to, or deepest under.
pub fn touch_point(first: &Convex, second: &Convex, separation: &Separation, tolerance: f64) -> DVec3 {
    // Move the primitives out of overlap, if they are in it, and see where they are nearest.
    let inner_gap = separation.gap + first.radius + second.radius;
    let apart = first.primitive.moved(separation.normal * crate::math::max(-inner_gap, 0.0));
    let (on_first, on_second) = closest_points(&apart, &second.primitive, tolerance);
    // On a round shape the points' own direction is the more exact, if they are far enough apart to have one.
    let is_clear = second.radius > 0.0 && inner_gap > 0.5 * second.radius;
    let outward = if is_clear { (on_first - on_second).normalize_or(separation.normal) } else { separation.normal };
    on_second + outward * second.radius + 0.0
}

/// The nearest points of two primitives that do not overlap: one on `first`, then one on `second`.
///
/// Where they are as near, to within `tolerance`, over a whole patch, these are points in the middle of it.
pub fn closest_points(first: &Primitive, second: &Primitive, tolerance: f64) -> (DVec3, DVec3) {
    if first.is_support() || second.is_support() {
        return support_closest_points(first, second);
    }
    if let (Primitive::Segment(ends), Primitive::Triangle { corners, normal }) = (first, second)
        && let Some(pair) = nearest_end(*ends, corners, *normal, tolerance)
    {
        return pair;
    }
    closest_among(first, second, [u32::MAX; 2], tolerance)
}

/// The same, from only the corners of each whose bits are set in `corners`, and the edges between those.
pub(super) fn closest_among(
    first: &Primitive,
    second: &Primitive,
    corners: [u32; 2],
    tolerance: f64,
) -> (DVec3, DVec3) {
    let mut least = f64::INFINITY;
    let mut sum_on_first = DVec3::ZERO;
    let mut sum_on_second = DVec3::ZERO;
    let mut count = 0.0;
    let mut add_pair = |(on_first, on_second): (DVec3, DVec3)| {
        let distance = on_first.distance(on_second);
        if distance < least - tolerance {
            least = distance;
            sum_on_first = on_first;
            sum_on_second = on_second;
            count = 1.0;
        } else if distance < least + tolerance {
            sum_on_first += on_first;
            sum_on_second += on_second;
            count += 1.0;
        }
    };

    // The nearest pair has a corner in it, or an edge of each.
    let own = first.corners();
    let other = second.corners();
    let has = |side: usize, corner: usize| corners[side] >> corner & 1 != 0;
    (0..own.len()).filter(|&a| has(0, a)).for_each(|a| add_pair((own[a], second.nearest(own[a]).point)));
    (0..other.len()).filter(|&c| has(1, c)).for_each(|c| add_pair((first.nearest(other[c]).point, other[c])));
    for &(a, b) in first.edges().iter().filter(|&&(a, b)| has(0, a) && has(0, b)) {
        for &(c, d) in second.edges().iter().filter(|&&(c, d)| has(1, c) && has(1, d)) {
            add_pair(segment_segment([own[a], own[b]], [other[c], other[d]]));
        }
    }
    (sum_on_first / count, sum_on_second / count)
}
