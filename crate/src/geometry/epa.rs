//! How deep two convex shapes overlap, by the expanding polytope algorithm (van den Bergen 2001). The shortest way out
//! is from the origin to the nearest face of their Minkowski difference, which a polytope inside it grows toward.

use glam::DVec3;

use super::{Difference, Polytope, Separation};
use crate::math::magnitude;
use crate::math::tolerance::CONVERGED;

/// Only round shapes that share an axis come near this. They are about as deep all the way round.
const MAX_POINTS: usize = 256;

/// The best separation of two shapes that overlap or touch. Its gap is always the true one along its normal.
pub fn epa(difference: &Difference) -> Separation {
    let mut search = Search { difference, best: Separation { normal: DVec3::Y, gap: f64::NEG_INFINITY } };
    let corners = search.spanning_four();
    let precision = CONVERGED * corners.iter().fold(0.0, |size, corner| magnitude(*corner).max(size));
    // A flat difference has no depth, and the search for a fourth corner has tried the way out of its plane.
    let Some(mut polytope) = Polytope::tetrahedron(corners.to_vec(), [0, 1, 2, 3]) else { return search.best };

    while polytope.points.len() < MAX_POINTS {
        // The polytope is inside the difference, so no way out is shorter than the distance to its nearest face.
        let open = polytope.faces.iter().enumerate().filter(|(_, f)| !f.is_removed && f.plane.normal != DVec3::ZERO);
        let Some((index, face)) = open.min_by(|a, b| a.1.plane.offset.total_cmp(&b.1.plane.offset)) else { break };
        let plane = face.plane;
        polytope.points.push(search.try_way(plane.normal));
        if -search.best.gap - plane.offset <= precision {
            break;
        }

        let apex = polytope.points.len() - 1;
        if polytope.sees(index, apex) {
            polytope.add(index, apex);
        } else {
            // The face is so thin that its normal is noise, and it can be passed over.
            polytope.faces[index].plane.normal = DVec3::ZERO;
        }
    }
    search.best
}

struct Search<'a> {
    difference: &'a Difference<'a>,
    best: Separation,
}

impl Search<'_> {
    /// The support point along a unit vector. Each is also a way out, and the shortest is kept.
    fn try_way(&mut self, outward: DVec3) -> DVec3 {
        let point = self.difference.support(outward).difference;
        let gap = -point.dot(outward);
        if gap > self.best.gap {
            self.best = Separation { normal: -outward, gap };
        }
        point
    }

    /// Of the support points both ways along some axes, the one that is farthest from `from` along its axis.
    fn farthest_from(&mut self, from: DVec3, axes: &[DVec3]) -> DVec3 {
        let mut best = (from, f64::NEG_INFINITY);
        for way in axes.iter().flat_map(|axis| [*axis, -*axis]) {
            let point = self.try_way(way);
            let reach = (point - from).dot(way);
            if reach > best.1 {
                best = (point, reach);
            }
        }
        best.0
    }

    /// Four points that are far apart. They need not hold the origin: a face that it is beyond is expanded first.
    fn spanning_four(&mut self) -> [DVec3; 4] {
        let a = self.try_way(DVec3::NEG_Y);
        let b = self.farthest_from(a, &[DVec3::Y, DVec3::X, DVec3::Z]);
        let (across, other) = (b - a).normalize_or(DVec3::Y).any_orthonormal_pair();
        let c = self.farthest_from(a, &[across, other]);
        let d = self.farthest_from(a, &[(b - a).cross(c - a).normalize_or(other)]);
        [a, b, c, d]
    }
}
