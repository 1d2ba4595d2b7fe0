//! The separating axis test (Ericson, section 5.2.1). The plane that best separates two shapes with flat faces lies
//! along a face of one, or along an edge of each.

use glam::DVec3;

use super::{Primitive, Separation};
use crate::math::tolerance::TIE;
use crate::trace::{Observer, StepOutcome, Value::Direction, note};

/// The axis along which two segments, triangles or boxes have the most room between them, or overlap least.
pub fn separating_axis(
    first: &Primitive,
    second: &Primitive,
    tolerance: f64,
    observer: &mut impl Observer,
) -> Separation {
    let mut search =
        AxisSearch { first, second, tolerance, best: Separation { normal: DVec3::Y, gap: f64::NEG_INFINITY } };
    for normal in second.face_normals().iter().chain(first.face_normals().iter()) {
        search.try_axis(*normal, false, observer);
    }
    let own_edges = first.edge_directions();
    let other_edges = second.edge_directions();
    for own in own_edges.iter() {
        for other in other_edges.iter() {
            search.try_axis(own.cross(*other), true, observer);
        }
    }

    // Two flat shapes in one plane can only be separated within it.
    if let Some(normal) = flat_normal(first, second) {
        for edge in own_edges.iter().chain(other_edges.iter()) {
            search.try_axis(normal.cross(*edge), true, observer);
        }
    }

    // They overlap if even the best axis leaves no room.
    let Separation { normal, gap } = search.best;
    note!(observer, "sat.best", StepOutcome::hit_if(gap <= 0.0), gap, normal = Direction(normal));
    search.best
}

/// The normal of a triangle of the pair, unless the other is a box, whose own axes are enough.
fn flat_normal(first: &Primitive, second: &Primitive) -> Option<DVec3> {
    let has_box = [first, second].iter().any(|shape| matches!(shape, Primitive::Box { .. }));
    let normal_of =
        |shape: &Primitive| if let Primitive::Triangle { normal, .. } = shape { Some(*normal) } else { None };
    normal_of(first).or(normal_of(second)).filter(|_| !has_box)
}

struct AxisSearch<'a> {
    first: &'a Primitive<'a>,
    second: &'a Primitive<'a>,
    tolerance: f64,
    best: Separation,
}

impl AxisSearch<'_> {
    fn try_axis(&mut self, axis: DVec3, is_from_edges: bool, observer: &mut impl Observer) {
        // Parallel edges give no axis.
        let Some(axis) = axis.try_normalize() else { return };

        // Project both shapes on the axis. If one projection ends before the other begins, the shapes are apart.
        let (first_low, first_high) = self.first.projection(axis);
        let (second_low, second_high) = self.second.projection(axis);
        let gaps = [(axis, first_low - second_high), (-axis, second_low - first_high)];
        note!(
            observer,
            "sat.axis",
            gaps.iter().all(|(_, gap)| *gap <= 0.0),
            axis = Direction(axis),
            first_low,
            first_high,
            second_low,
            second_high,
            gap = gaps[0].1.max(gaps[1].1),
            from_edges = f64::from(u8::from(is_from_edges))
        );

        // A later axis must be clearly better, so ties go to the second shape's faces.
        for (normal, gap) in gaps {
            if gap > self.best.gap + TIE * self.tolerance {
                self.best = Separation { normal, gap };
            }
        }
    }
}
