//! Whether a convex probe holds all of a solid. It does when it holds the solid's corners, balls and rims.

use glam::DVec3;

use crate::geometry::{Convex, Primitive};
use crate::math::tolerance::PARALLEL;
use crate::shape::Shape;
use crate::world::Collider;

/// A quarter of a rim is halved at most this many times, after which it is within 1e-8 of its radius of its chord.
///
/// Too few, and a rim that just pokes out is held. Too many, and a rim that lies flush all round is slow.
const MAX_HALVINGS: u32 = 13;

pub(super) fn holds_solid(probe: &Collider, solid: &Collider) -> bool {
    let holder = probe.convex_or_box_in(&probe.frame.within(&solid.frame));
    let tolerance = probe.tolerance(solid.magnitude);
    let holds = |point: DVec3| holder.signed_distance(point) <= tolerance;
    let scale = solid.body.scale;
    let holds_rim = |radius: f64, height: f64| {
        let rim = Rim { radius: radius * scale.x.abs(), center: DVec3::Y * (height * scale.y), holds: &holds };
        let spokes = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z, DVec3::X];
        spokes.windows(2).all(|pair| holds(rim.at(pair[0])) && rim.holds_arc(pair[0], pair[1], MAX_HALVINGS))
    };
    match *solid.shape() {
        Shape::Cylinder { radius, half_height } => holds_rim(radius, half_height) && holds_rim(radius, -half_height),
        Shape::Cone { radius, half_height } => {
            holds(DVec3::Y * (half_height * scale.y)) && holds_rim(radius, -half_height)
        }
        Shape::Hull(ref hull) => hull.vertices().iter().all(|vertex| holds(vertex * scale)),
        Shape::Plane => match holder.primitive {
            Primitive::HalfSpace { normal, .. } => {
                normal.distance(DVec3::Y * scale.y.signum()) <= PARALLEL && holds(DVec3::ZERO)
            }
            _ => false,
        },
        Shape::Sphere { .. } | Shape::Capsule { .. } | Shape::Box { .. } => {
            let Convex { primitive, radius } = solid.convex_or_box_in(&crate::math::Frame::WORLD);
            primitive.corners().iter().all(|&corner| holder.signed_distance(corner) + radius <= tolerance)
        }
        // These are surfaces, and are asked about a triangle at a time.
        Shape::Quad { .. } | Shape::Triangle(_) | Shape::Mesh(_) | Shape::Heightfield(_) => false,
    }
}

/// A circle about y.
struct Rim<'a> {
    center: DVec3,
    radius: f64,
    holds: &'a dyn Fn(DVec3) -> bool,
}

impl Rim<'_> {
    fn at(&self, spoke: DVec3) -> DVec3 {
        self.center + spoke * self.radius
    }

    /// Whether the arc between two unit spokes is held, given that its ends are.
    fn holds_arc(&self, from: DVec3, to: DVec3, halvings: u32) -> bool {
        // The arc lies within its ends and the point where their tangents meet.
        let apex = (from + to) / (1.0 + from.dot(to));
        if halvings == 0 || (self.holds)(self.at(apex)) {
            return true;
        }
        let middle = apex.normalize();
        (self.holds)(self.at(middle))
            && self.holds_arc(from, middle, halvings - 1)
            && self.holds_arc(middle, to, halvings - 1)
    }
}
