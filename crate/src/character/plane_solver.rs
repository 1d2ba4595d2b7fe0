//! The nearest point that is on the open side of several planes. It is what makes a slide stop dead in a corner.

use glam::DVec3;

/// The points with `normal · point ≥ offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

/// Planes whose normals span less than this are too nearly parallel to meet in a useful line or point.
const DEGENERATE: f64 = 1e-9;

/// The point nearest to `target` that is in all the `spaces`, to within `tolerance`, if they share any.
pub(crate) fn nearest_allowed(target: DVec3, spaces: &[HalfSpace], tolerance: f64) -> Option<DVec3> {
    // Work from the target, so that a far-away scene loses nothing.
    let shifted =
        |space: &HalfSpace| HalfSpace { normal: space.normal, offset: space.offset - space.normal.dot(target) };
    let first_few = |count: usize| spaces[..count].iter().map(shifted);
    let is_outside = |point: DVec3, space: &HalfSpace| space.normal.dot(point) < space.offset - tolerance;

    // Whenever one more plane rules out the answer so far, the new answer lies on that plane (Seidel 1991).
    let mut point = DVec3::ZERO;
    for (i, first) in first_few(spaces.len()).enumerate() {
        if !is_outside(point, &first) {
            continue;
        }
        point = first.normal * first.offset;
        for (j, second) in first_few(i).enumerate() {
            if !is_outside(point, &second) {
                continue;
            }
            let crease = HalfSpace { normal: first.normal.cross(second.normal), offset: 0.0 };
            point = meeting_point(&first, &second, &HalfSpace { normal: crease.normal.try_normalize()?, ..crease })?;
            for third in first_few(j) {
                if is_outside(point, &third) {
                    point = meeting_point(&first, &second, &third)?;
                }
            }
        }
    }
    first_few(spaces.len())
        .all(|space| !is_outside(point, &HalfSpace { offset: space.offset - tolerance, ..space }))
        .then_some(target + point)
}

/// The one point on all three planes.
fn meeting_point(a: &HalfSpace, b: &HalfSpace, c: &HalfSpace) -> Option<DVec3> {
    let bc = b.normal.cross(c.normal);
    let ca = c.normal.cross(a.normal);
    let ab = a.normal.cross(b.normal);
    let volume = a.normal.dot(bc);
    (volume.abs() > DEGENERATE).then(|| (bc * a.offset + ca * b.offset + ab * c.offset) / volume)
}
