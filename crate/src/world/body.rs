//! Bodies: what the caller describes, and what the world keeps of it.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use crate::error::{Result, require};
use crate::geometry::{Convex, Primitive};
use crate::math::tolerance::{MAX_COORDINATE, TOUCH};
use crate::math::{Aabb, Frame, Triangle, check, magnitude, max};
use crate::shape::{Facets, Mesh, ScaledMesh, Solid, Surface, is_mirror};

/// What a body is, before it is scaled, rotated and moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' docs describe their fields")]
pub enum Shape {
    /// A solid ball around the origin.
    Sphere { radius: f64 },
    /// A solid box that reaches `half_extents` each way from the origin.
    Box { half_extents: DVec3 },
    /// All that is within `radius` of the segment from y = `-half_height` to y = `half_height`.
    Capsule { radius: f64, half_height: f64 },
    /// Everything at or below y = 0.
    Plane,
    /// A rectangle that faces +y, and reaches `half_extents` along x and z.
    Quad { half_extents: DVec2 },
    /// One triangle.
    Triangle(Triangle),
    /// A mesh, which other bodies may share. It is hollow.
    Mesh(Arc<Mesh>),
}

/// A shape, where it is, and what it is made of. Start from [`Body::new`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// What it is.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: DVec3,
    /// Of any length but zero.
    pub rotation: DQuat,
    /// May be negative. Spheres and capsules refuse an uneven one.
    pub scale: DVec3,
    /// The bits that a query's mask is compared with.
    pub layers: u32,
    /// How much of a marble's speed into this body comes back.
    pub restitution: f64,
    /// The coefficient of friction against a marble.
    pub friction: f64,
    /// Whether queries and moves pass through it, unless their filter asks for sensors.
    pub sensor: bool,
}

impl Body {
    /// A body at the origin, on layer 0, with restitution 0 and friction 0.5.
    pub fn new(shape: Shape) -> Self {
        let (position, rotation, scale) = (DVec3::ZERO, DQuat::IDENTITY, DVec3::ONE);
        Self { shape, position, rotation, scale, layers: 1, restitution: 0.0, friction: 0.5, sensor: false }
    }

    /// The body at `position`.
    #[must_use]
    pub fn at(self, position: DVec3) -> Self {
        Self { position, ..self }
    }

    /// The body with this rotation.
    #[must_use]
    pub fn rotated(self, rotation: DQuat) -> Self {
        Self { rotation, ..self }
    }

    /// The body with this scale.
    #[must_use]
    pub fn scaled(self, scale: DVec3) -> Self {
        Self { scale, ..self }
    }

    /// The body on these layers.
    #[must_use]
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    fn check(&self) -> Result<()> {
        check::point(self.position, "position")?;
        let size = self.scale.abs();
        let is_usable = check::is_point(size) && size.cmpge(DVec3::splat(1.0 / MAX_COORDINATE)).all();
        require(is_usable, "scale", "must not be zero on any axis: each must be from 1e-18 to 1e18 in size")?;
        check::not_negative(self.restitution, "restitution")?;
        check::not_negative(self.friction, "friction")?;

        // Engines that take a scale from a matrix leave f32 noise in it.
        let is_even = size.max_element() - size.min_element() <= 1e-6 * size.x;
        let round = |radius| {
            check::positive(radius, "radius")?;
            require(is_even, "scale", "must be the same size on every axis for a sphere or a capsule")
        };
        let sizes = |sizes: &[f64]| sizes.iter().try_for_each(|size| check::not_negative(*size, "halfExtents"));
        match &self.shape {
            Shape::Sphere { radius } => round(*radius),
            Shape::Capsule { radius, half_height } => {
                round(*radius).and(check::not_negative(*half_height, "halfHeight"))
            }
            Shape::Box { half_extents } => sizes(half_extents.as_ref()),
            Shape::Quad { half_extents } => sizes(half_extents.as_ref()),
            Shape::Triangle(Triangle { a, b, c }) => {
                check::point(*a, "a").and(check::point(*b, "b")).and(check::point(*c, "c"))
            }
            Shape::Plane | Shape::Mesh(_) => Ok(()),
        }
    }
}

/// Names a body of a world. The id of a removed body never reaches a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(u64);

impl BodyId {
    /// The low bits are the slot, plus one. The rest count the bodies that have had the slot before.
    const SLOT_BITS: u32 = 24;

    pub(super) fn first_in(slot: usize) -> Self {
        Self(slot as u64 + 1)
    }

    /// The next id for the same slot, while that still fits the 53 bits of a JavaScript integer.
    pub(super) fn successor(self) -> Option<Self> {
        Some(self.0 + (1 << Self::SLOT_BITS)).filter(|bits| *bits < 1 << 53).map(Self)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        ((self.0 & ((1 << Self::SLOT_BITS) - 1)) as usize).wrapping_sub(1)
    }

    /// The id as a number, never zero.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`Self::to_bits`] gave. Any other number names no body.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// A body in its frame, with its scale worked in.
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Solid(Solid),
    Surface(Surface<'a>),
}

/// A body that has been checked, with what queries need of it worked out.
#[derive(Clone, Debug)]
pub(crate) struct Collider {
    pub id: BodyId,
    pub frame: Frame,
    /// The size of the largest coordinate in play, which sets the tolerances.
    pub magnitude: f64,
    pub body: Body,
}

impl Collider {
    pub fn new(id: BodyId, mut body: Body) -> Result<Self> {
        body.check()?;
        body.rotation = unit_rotation(body.rotation)?;
        let mut collider = Self { id, frame: Frame::new(body.position, body.rotation), magnitude: 0.0, body };
        collider.measure();
        require(collider.magnitude <= 2.0 * MAX_COORDINATE, "scale", "makes the body larger than 1e18")?;
        Ok(collider)
    }

    pub fn measure(&mut self) {
        self.magnitude =
            max(magnitude(self.frame.origin), self.local_bounds().map_or(0.0, |bounds| bounds.magnitude()));
    }

    /// How near to the boundary a query counts as touching it, when its own largest coordinate or size is this.
    #[inline]
    pub fn tolerance(&self, query_magnitude: f64) -> f64 {
        TOUCH * max(self.magnitude, query_magnitude)
    }

    #[inline(always)]
    pub fn form(&self) -> Form<'_> {
        let scale = self.body.scale;
        let surface = |parts| Form::Surface(Surface { parts, scale });
        match &self.body.shape {
            Shape::Sphere { radius } => Form::Solid(Solid::Sphere { radius: radius * scale.x.abs() }),
            Shape::Box { half_extents } => Form::Solid(Solid::Box { half_extents: half_extents * scale.abs() }),
            Shape::Capsule { radius, half_height } => {
                Form::Solid(Solid::Capsule { radius: radius * scale.x.abs(), top: DVec3::Y * (half_height * scale.x) })
            }
            Shape::Plane => Form::Solid(Solid::Plane { normal: DVec3::new(0.0, scale.y.signum(), 0.0) }),
            Shape::Quad { half_extents } => surface(Facets::Quad(half_extents)),
            Shape::Triangle(triangle) => surface(Facets::One(triangle)),
            Shape::Mesh(mesh) => surface(Facets::Mesh(mesh)),
        }
    }

    /// Whether hits name a triangle. The caller never gave a quad any.
    #[inline]
    pub fn numbers_its_triangles(&self) -> bool {
        matches!(self.body.shape, Shape::Triangle(_) | Shape::Mesh(_))
    }

    pub fn mesh(&self) -> Option<ScaledMesh<'_>> {
        let Shape::Mesh(mesh) = &self.body.shape else { return None };
        Some(ScaledMesh { mesh, scale: self.body.scale })
    }

    /// The box around the body in its frame. A plane has none.
    pub fn local_bounds(&self) -> Option<Aabb> {
        match self.form() {
            Form::Solid(solid) => solid.half_extents().map(|half_extents| Aabb::around(DVec3::ZERO, half_extents)),
            Form::Surface(surface) => Some(surface.bounds()),
        }
    }

    /// A box around the body in the world: the smallest, except for a rotated mesh.
    pub fn bounds(&self) -> Option<Aabb> {
        match self.form() {
            Form::Solid(Solid::Sphere { radius }) => Some(Aabb::around(self.frame.origin, DVec3::splat(radius))),
            Form::Solid(Solid::Capsule { radius, top }) => {
                Some(Aabb::around(self.frame.origin, self.frame.vector_to_world(top).abs() + radius))
            }
            Form::Surface(Surface { parts: Facets::One(triangle), scale }) => {
                Some(self.frame.triangle_to_world(&triangle.map(|corner| corner * scale)).bounds())
            }
            _ => self.local_bounds().map(|bounds| self.frame.box_to_world(&bounds)),
        }
    }

    /// The body as one convex shape in the world. For a mesh it is the fitted box.
    pub fn convex(&self) -> Convex {
        let frame = &self.frame;
        match self.form() {
            Form::Solid(Solid::Sphere { radius }) => Convex::sphere(frame.origin, radius),
            Form::Solid(Solid::Capsule { radius, top }) => {
                Convex::capsule(frame.point_to_world(-top), frame.point_to_world(top), radius)
            }
            Form::Solid(Solid::Plane { normal }) => {
                Convex::sharp(Primitive::HalfSpace { point: frame.origin, normal: frame.vector_to_world(normal) })
            }
            Form::Solid(Solid::Box { half_extents }) => Convex::sharp(Primitive::Box { frame: *frame, half_extents }),
            Form::Surface(Surface { parts: Facets::One(triangle), scale }) => {
                self.convex_triangle(&triangle.map(|corner| corner * scale))
            }
            Form::Surface(surface) => {
                let bounds = surface.bounds();
                let frame = Frame { origin: frame.point_to_world(bounds.center()), ..*frame };
                Convex::sharp(Primitive::Box { frame, half_extents: bounds.half_extents() })
            }
        }
    }

    /// One of the body's scaled triangles in the world, wound so that its normal is the front's.
    pub fn convex_triangle(&self, triangle: &Triangle) -> Convex {
        let Triangle { a, b, c } = self.frame.triangle_to_world(triangle);
        Convex::triangle(if is_mirror(self.body.scale) { Triangle { a, b: c, c: b } } else { Triangle { a, b, c } })
    }
}

pub(crate) fn unit_rotation(rotation: DQuat) -> Result<DQuat> {
    require(rotation.is_finite(), "rotation", "must be finite")?;
    // Left alone when it is a unit already, so that updating a body again and again does not turn it.
    if (rotation.length_squared() - 1.0).abs() <= 4.0 * f64::EPSILON {
        return Ok(rotation);
    }
    let largest = max(magnitude(rotation.xyz()), rotation.w.abs());
    require(largest > 0.0, "rotation", "must not be zero")?;
    let tamed = rotation / largest;
    Ok(tamed / tamed.length())
}
