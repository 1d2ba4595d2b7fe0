//! Convex against convex, by separating axes: two convex shapes are apart exactly when one of their edges has the
//! whole of the other shape outside it. Corners run counter-clockwise.

use glam::DVec2;

use super::Edge;

/// One way to separate two shapes: move the first by `normal * depth`. A depth below zero is a gap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub normal: DVec2,
    pub depth: f64,
}

/// For each edge of either shape, the push that puts the other shape outside it. `first` is moved by `offset`.
pub(crate) fn pushes(first: &[DVec2], offset: DVec2, second: &[DVec2]) -> impl Iterator<Item = Push> {
    let out_of_first = depths_behind_edges(first, second).map(|(normal, depth)| (-normal, depth));
    depths_behind_edges(second, first)
        .chain(out_of_first)
        .filter(|(normal, _)| *normal != DVec2::ZERO)
        .map(move |(normal, depth)| Push { normal, depth: depth - offset.dot(normal) })
}

/// For each edge of `ring`, its outward normal, and how far the deepest of `corners` lies behind it.
///
/// As the edges turn, the deepest corner moves round the other shape in the same direction (rotating calipers), so
/// each search starts where the last one ended. That needs both shapes to be strictly convex.
fn depths_behind_edges(ring: &[DVec2], corners: &[DVec2]) -> impl Iterator<Item = (DVec2, f64)> {
    // Rounding can leave a thin triangle flat or flipped, so all corners are tried where there are triangles.
    let follows_edges = ring.len() > 3 && corners.len() > 3;
    let mut last_deepest: Option<usize> = None;
    Edge::ring(ring).map(move |edge| {
        let outward = edge.outward();
        let depth = |corner: usize| (edge.a - corners[corner]).dot(outward);
        let next = |corner: usize| (corner + 1) % corners.len();
        let mut deepest = last_deepest.unwrap_or_else(|| {
            (1..corners.len()).fold(0, |best, corner| if depth(corner) > depth(best) { corner } else { best })
        });
        if follows_edges {
            for _ in 0..corners.len() {
                if (corners[next(deepest)] - corners[deepest]).dot(outward) >= 0.0 {
                    break;
                }
                deepest = next(deepest);
            }
            last_deepest = Some(deepest);
        }
        (outward, depth(deepest))
    })
}

/// The shortest of the [`pushes`].
pub(crate) fn shortest_push(first: &[DVec2], offset: DVec2, second: &[DVec2]) -> Push {
    let none = Push { normal: DVec2::X, depth: f64::MAX };
    pushes(first, offset, second).fold(none, |best, push| if push.depth < best.depth { push } else { best })
}

/// How far `first` goes in a unit `direction` before it touches `second`, and the normal there. A path that never
/// cuts deeper than `slop` is no hit.
///
/// The shapes overlap while every push has a depth, so this clips the path by each, as the slab test does.
pub(crate) fn first_touch(first: &[DVec2], direction: DVec2, second: &[DVec2], slop: f64) -> Option<(f64, DVec2)> {
    let mut touch = (f64::NEG_INFINITY, -direction);
    let mut enter: f64 = 0.0;
    let mut exit = f64::INFINITY;
    for Push { normal, depth } in pushes(first, DVec2::ZERO, second) {
        let rate = direction.dot(normal);
        if rate > 0.0 {
            exit = exit.min((depth - slop) / rate);
        } else if rate < 0.0 {
            enter = enter.max((depth - slop) / rate);
            if depth / rate > touch.0 {
                touch = (depth / rate, normal);
            }
        } else if depth <= slop {
            return None;
        }
    }
    (enter < exit).then_some((touch.0.max(0.0), touch.1))
}

/// The middle of the corner or the stretch of edge that two touching shapes share. `first` is moved by `offset`.
pub(crate) fn middle_of_touch(first: &[DVec2], offset: DVec2, second: &[DVec2], normal: DVec2, slop: f64) -> DVec2 {
    let tangent = normal.perp();
    // How far a shape reaches toward the other, and where its farthest corners start and end along the tangent.
    let front = |corners: &[DVec2], toward: DVec2| {
        let reach = corners.iter().map(|corner| corner.dot(toward)).fold(f64::MIN, f64::max);
        let farthest = corners.iter().filter(|corner| corner.dot(toward) >= reach - slop);
        let places = farthest.map(|corner| corner.dot(tangent));
        (reach, places.clone().fold(f64::MAX, f64::min), places.fold(f64::MIN, f64::max))
    };
    let (_, first_start, first_end) = front(first, -normal);
    let (height, second_start, second_end) = front(second, normal);
    let shift = offset.dot(tangent);
    let middle = (second_start.max(first_start + shift) + second_end.min(first_end + shift)) / 2.0;
    normal * height + tangent * middle
}

/// The middle of the part that both shapes cover: cut one by each edge of the other (Sutherland and Hodgman).
/// Each cut goes round the whole shape, so one of the two should have few corners.
pub(crate) fn middle_of_overlap(first: &[DVec2], second: &[DVec2]) -> Option<DVec2> {
    let (subject, clip) = if first.len() < second.len() { (second, first) } else { (first, second) };
    let mut kept = subject.to_vec();
    for clip_edge in Edge::ring(clip) {
        let mut cut = Vec::with_capacity(kept.len() + 1);
        for edge in Edge::ring(&kept) {
            let [start, end] = [edge.a, edge.b].map(|corner| clip_edge.side(corner));
            if start >= 0.0 {
                cut.push(edge.a);
            }
            if (start >= 0.0) != (end >= 0.0) {
                cut.push(super::crossing_point(&clip_edge, &edge));
            }
        }
        kept = cut;
    }
    mean(&kept)
}

/// The mean of the points, measured from the first so that far-off ones lose no digits.
pub(crate) fn mean(points: &[DVec2]) -> Option<DVec2> {
    let anchor = *points.first()?;
    Some(anchor + points.iter().map(|&point| point - anchor).sum::<DVec2>() / points.len() as f64)
}
