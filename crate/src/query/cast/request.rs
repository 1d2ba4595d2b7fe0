//! What rays and sweeps ask, and what they answer.

use glam::{DVec3, Vec3A};

use crate::bvh::{RayQuery, rounded};
use crate::error::{Result, require};
use crate::math::tolerance::TOUCH;
use crate::math::{Ray, check, magnitude, max, min};
use crate::query::CastShape;
use crate::world::{BodyId, Filter};

/// The options of rays and sweeps. Write those that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options<'a> {
    /// Inclusive. The query behaves as if it started here, and distances still count from the origin.
    pub min_distance: f64,
    /// Inclusive.
    pub max_distance: f64,
    /// Which bodies are seen.
    pub filter: Filter<'a>,
    /// Whether surfaces can be hit from behind.
    pub back_faces: bool,
    /// When false, a query that starts inside a solid reports where it leaves.
    pub solid: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            min_distance: 0.0,
            max_distance: f64::INFINITY,
            filter: Filter::default(),
            back_faces: true,
            solid: true,
        }
    }
}

/// How many hits a query wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// The nearest.
    Nearest,
    /// Whichever is found first.
    Any,
    /// All, nearest first.
    All,
}

/// A ray or a sweep whose numbers have been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast<'a> {
    pub(crate) ray: Ray,
    /// For the cast of a shape, that of the sphere around it.
    pub(crate) radius: f64,
    pub(crate) shape: Option<&'a CastShape>,
    pub(crate) options: Options<'a>,
    /// The greatest distance to report. A line reaches a hair past its end, so that rounding cannot lose a hit there.
    pub(crate) end: f64,
    /// The size of the largest coordinate in play, which sets the tolerances.
    pub(crate) magnitude: f64,
}

impl<'a> Cast<'a> {
    /// A sphere of `radius` that moves along a ray. Radius 0 is the ray itself.
    #[inline(always)]
    pub fn new(ray: Ray, radius: f64, options: &Options<'a>) -> Result<Self> {
        Self::check(radius, options).map(|()| Self::unchecked(ray, radius, options))
    }

    #[inline(always)]
    pub(crate) fn check(radius: f64, options: &Options) -> Result<()> {
        check::not_negative(radius, "radius")?;
        check::not_negative(options.min_distance, "minDistance")?;
        require(options.max_distance >= 0.0, "maxDistance", "must be 0 or more")
    }

    #[inline(always)]
    pub(crate) fn unchecked(ray: Ray, radius: f64, options: &Options<'a>) -> Self {
        let magnitude = max(magnitude(ray.origin), max(radius, options.min_distance));
        Self { ray, radius, shape: None, options: *options, end: f64::INFINITY, magnitude }
    }

    /// The ray that starts at `from` and ends at `to`. If they are the same, it hits only what that point is inside.
    pub fn line(from: DVec3, to: DVec3, options: &Options<'a>) -> Result<Self> {
        check::point(from, "from")?;
        check::point(to, "to")?;
        let mut cast = Self::new(Ray::new(from, if from == to { DVec3::Y } else { to - from })?, 0.0, options)?;
        cast.end = (to - from).dot(cast.ray.direction);
        let reach = if from == to { 0.0 } else { cast.end + TOUCH * max(magnitude(from), magnitude(to)) };
        cast.options.max_distance = min(options.max_distance, reach);
        Ok(cast)
    }

    /// The path of the ray, or of the sphere's centre.
    pub fn ray(&self) -> Ray {
        self.ray
    }

    /// The cast as the tree of bodies sees it.
    #[inline(always)]
    pub(super) fn tree_query(&self) -> RayQuery {
        let start = self.options.min_distance;
        let margin = Vec3A::splat((self.radius + 2.0 * TOUCH * self.magnitude) as f32);
        RayQuery::new(rounded(self.ray.at(start)), rounded(self.ray.direction), margin, start)
    }

    /// Whether a start on a boundary can move inward at all.
    #[inline]
    pub(crate) fn moves(&self) -> bool {
        self.end > 0.0
    }
}

/// Where a ray or a swept sphere meets a body, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub body: BodyId,
    /// How far the ray, or the sphere's centre, has gone.
    pub distance: f64,
    /// On the body. For a ray that hits from behind, just clear of the boundary on the ray's side, so that another
    /// ray can start there. For a ray that starts inside, its start.
    pub point: DVec3,
    /// For a ray, the outward or front-face normal. For a sweep, from `point` to the sphere's centre.
    pub normal: DVec3,
    /// Whether it was hit from the outside or the front.
    pub front_face: bool,
    /// Whether the query started inside. Then `normal` and `depth` are the shortest way out.
    pub inside: bool,
    /// How deep inside the query started.
    pub depth: f64,
    /// For meshes, height fields and triangles: the triangle's number, in the caller's order.
    pub triangle: Option<u32>,
    /// The weights of that triangle's three corners.
    pub barycentric: Option<DVec3>,
}
