//! From the caller's rings to sides that all have the inside on their left.

use glam::DVec2;

use super::Side;
use crate::planar::{Edge, EdgeName, PlanarError, Rect, in_range, sort_by_place};

struct Ring {
    edges: Vec<(Edge, EdgeName)>,
    area: f64,
    bounds: Rect,
}

/// The sides of all the rings, and the polygon's area.
pub(super) fn read(given: &[&[DVec2]]) -> Result<(Vec<Side>, f64), PlanarError> {
    let mut rings = Vec::with_capacity(given.len());
    for (number, points) in given.iter().enumerate() {
        rings.push(read_ring(number, points)?);
    }
    let mut holes = rings.split_off(rings.len().min(1));
    let outer = rings.pop().ok_or(PlanarError::TooFewPoints { ring: 0 })?;
    let area = outer.area - holes.iter().map(|hole| hole.area).sum::<f64>();
    sort_by_place(&mut holes, |hole| hole.bounds);

    let mut sides = Vec::new();
    for ring in [outer].into_iter().chain(holes) {
        let ring_start = sides.len();
        sides.extend(ring.edges.into_iter().map(|(edge, name)| Side {
            local: edge,
            edge,
            name,
            ring_start,
            is_wall: true,
        }));
    }
    Ok((sides, area))
}

fn read_ring(ring: usize, points: &[DVec2]) -> Result<Ring, PlanarError> {
    if let Some(index) = points.iter().position(|&point| !in_range(point)) {
        return Err(PlanarError::BadPoint(EdgeName { ring, index }));
    }
    // Dropping edges with no length takes care of repeated points, a repeated first point among them.
    let named = Edge::ring(points).enumerate().map(|(index, edge)| (edge, EdgeName { ring, index }));
    let mut edges: Vec<_> = named.filter(|(edge, _)| edge.a != edge.b).collect();
    if edges.len() < 3 {
        return Err(PlanarError::TooFewPoints { ring });
    }

    // The shoelace formula, measured from a corner so that a far-off ring loses no digits.
    let signed_area = edges.iter().map(|(edge, _)| edge.side(points[0])).sum::<f64>() / 2.0;

    // The outer ring must run counter-clockwise, and holes clockwise.
    if (signed_area > 0.0) != (ring == 0) {
        edges.reverse();
        for (edge, _) in &mut edges {
            *edge = Edge { a: edge.b, b: edge.a };
        }
    }
    Ok(Ring { edges, area: signed_area.abs(), bounds: Rect::around(points) })
}

/// A valid polygon is convex when it has one ring, and that only ever turns left or goes straight on.
pub(super) fn is_convex(sides: &[Side]) -> bool {
    let following = sides.iter().cycle().skip(1);
    sides.iter().zip(following).all(|(side, next)| {
        let skips_the_corner = Edge { a: side.local.a, b: next.local.b };
        side.ring_start == 0 && (side.local.side(next.local.b) > 0.0 || skips_the_corner.holds(side.local.b))
    })
}
