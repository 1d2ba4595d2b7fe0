//! Edge against edge, exactly.

use glam::DVec2;

use super::Edge;

/// How two edges meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    /// They share no point.
    Apart,
    /// This end of one lies on the other.
    Touch(DVec2),
    /// Each passes through the other.
    Cross,
}

/// Two edges cross when each has the other's ends on opposite sides.
pub fn edge_edge(first: &Edge, second: &Edge) -> Meeting {
    if separates(first, second) && separates(second, first) {
        return Meeting::Cross;
    }
    // The only other way to meet is for an end to lie on the other edge. That covers edges in line, too.
    for (edge, end) in [(first, second.a), (first, second.b), (second, first.a), (second, first.b)] {
        if edge.holds(end) {
            return Meeting::Touch(end);
        }
    }
    Meeting::Apart
}

/// Whether the two edges are in line and share more than one point.
pub(crate) fn lie_along_each_other(first: &Edge, second: &Edge) -> bool {
    let shared_min = first.bounds().min.max(second.bounds().min);
    let shared_max = first.bounds().max.min(second.bounds().max);
    shared_min.cmplt(shared_max).any() && first.side(second.a) == 0.0 && first.side(second.b) == 0.0
}

/// Whether the ends of `other` lie on opposite sides of the line through `edge`.
fn separates(edge: &Edge, other: &Edge) -> bool {
    let start = edge.side(other.a);
    let end = edge.side(other.b);
    (start < 0.0 && end > 0.0) || (start > 0.0 && end < 0.0)
}

/// Where two edges that are known to cross do so: as far along `second` as it takes for its side to reach zero.
pub fn crossing_point(first: &Edge, second: &Edge) -> DVec2 {
    let start = first.side(second.a);
    let end = first.side(second.b);
    second.a + (second.b - second.a) * (start / (start - end))
}
