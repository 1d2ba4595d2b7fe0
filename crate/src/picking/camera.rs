//! Turns places on the screen into rays, and points into places on the screen.
//!
//! A place on the screen is in normalised device coordinates: −1 to 1 from left to right, and from bottom to top.

use glam::{DVec2, DVec3};

use crate::error::{Result, require};
use crate::math::{Ray, check, min};

/// A drag along a plane or a line stops when the view is within this angle of it, in radians.
///
/// Too small, and one pixel flings the thing far away. Too large, and a floor seen at a slant cannot be used.
const EDGE_ON: f64 = 0.03;

/// A view that is within this angle of `up`, in radians, looks straight along it.
const ALONG_UP: f64 = 1e-9;

/// A point at the eye is projected as if it were at this depth, which keeps the answer finite.
const MIN_DEPTH: f64 = 1e-100;

/// How a camera flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Rays fan out from the eye.
    Perspective {
        /// The vertical field of view, in radians.
        fov_y: f64,
    },
    /// Rays are parallel.
    Orthographic {
        /// How much of the world the view covers, from bottom to top.
        height: f64,
    },
}

/// What a camera is made from. Write those that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraOptions {
    /// Where the eye is.
    pub position: DVec3,
    /// What is in the middle of the view.
    pub target: DVec3,
    /// Roughly which way is up on the screen.
    pub up: DVec3,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The view's width over its height.
    pub aspect: f64,
    /// The depth at which the view begins, 0 by default. Nothing nearer is selected, or hides what is.
    /// [`Camera::ray`] starts at the eye all the same.
    pub near: f64,
    /// The depth at which it ends, infinity by default. Nothing farther is selected.
    pub far: f64,
}

impl Default for CameraOptions {
    fn default() -> Self {
        let projection = Projection::Perspective { fov_y: std::f64::consts::FRAC_PI_3 };
        Self {
            position: DVec3::ZERO,
            target: DVec3::NEG_Z,
            up: DVec3::Y,
            projection,
            aspect: 1.0,
            near: 0.0,
            far: f64::INFINITY,
        }
    }
}

/// A view of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    options: CameraOptions,
    right: DVec3,
    up: DVec3,
    forward: DVec3,
    /// Half the view's width and height, at a depth of 1.
    half_size: DVec2,
}

impl Camera {
    /// A camera that looks from `position` at `target`.
    pub fn new(options: &CameraOptions) -> Result<Self> {
        check::point(options.position, "position")?;
        check::point(options.target, "target")?;
        require(options.target != options.position, "target", "must differ from position")?;
        check::positive(options.aspect, "aspect")?;
        require(options.near.is_finite(), "near", "must be finite")?;
        require(options.far > options.near, "far", "must be greater than near")?;
        let half_height = match options.projection {
            Projection::Perspective { fov_y } => {
                require(
                    fov_y > 0.0 && fov_y < std::f64::consts::PI,
                    "fovY",
                    "must be above 0 and under π, in radians",
                )?;
                require(options.near >= 0.0, "near", "must be 0 or more in a perspective view")?;
                libm::tan(0.5 * fov_y)
            }
            Projection::Orthographic { height } => check::positive(height, "height").map(|()| 0.5 * height)?,
        };

        // Looking straight along `up` leaves the roll open. Then the top of the screen is toward −z, as on a map.
        let forward = check::direction(options.target - options.position, "target")?;
        let ups = [check::direction(options.up, "up")?, DVec3::Z * forward.y.signum(), DVec3::Y];
        let mut sides = ups.into_iter().map(|up| forward.cross(up));
        let right = sides.find(|side| side.length() > ALONG_UP).map_or(DVec3::X, DVec3::normalize);
        let half_size = DVec2::new(half_height * options.aspect, half_height);
        Ok(Self { options: *options, right, up: right.cross(forward), forward, half_size })
    }

    /// What the camera was made from.
    pub fn options(&self) -> &CameraOptions {
        &self.options
    }

    /// The unit vectors to the right of the screen, to its top, and into it.
    pub fn axes(&self) -> [DVec3; 3] {
        [self.right, self.up, self.forward]
    }

    /// The ray through a place on the screen.
    pub fn ray(&self, ndc: DVec2) -> Result<Ray> {
        check::point(ndc.extend(0.0), "ndc")?;
        // The place, as a step to the side and a step up from the middle of the view.
        let offset = self.right * (ndc.x * self.half_size.x) + self.up * (ndc.y * self.half_size.y);
        match self.options.projection {
            // In perspective every ray starts at the eye, and that step turns it.
            Projection::Perspective { .. } => Ray::new(self.options.position, self.forward + offset),
            // Without, every ray runs forward, and that step moves its start.
            Projection::Orthographic { .. } => Ray::new(self.options.position + offset, self.forward),
        }
    }

    /// The part of [`Self::ray`] from `near` to `far`, and within `max_distance` of the eye, as a ray and its length.
    pub(crate) fn clipped_ray(&self, ndc: DVec2, max_distance: f64) -> Result<Option<(Ray, f64)>> {
        let ray = self.ray(ndc)?;
        let depth_per_unit = ray.direction.dot(self.forward);
        let start = self.options.near / depth_per_unit;
        let end = min(self.options.far / depth_per_unit, max_distance);
        Ok((start <= end).then(|| (Ray { origin: ray.at(start), ..ray }, end - start)))
    }

    /// Where a point is on the screen, as x and y, and its depth along the view as z. Behind the camera the depth is
    /// negative, and x and y still say on which side the point lies.
    pub fn project(&self, point: DVec3) -> Result<DVec3> {
        check::point(point, "point")?;
        let offset = point - self.options.position;
        let depth = offset.dot(self.forward);
        let ndc = self.view_to_screen(DVec3::new(offset.dot(self.right), offset.dot(self.up), depth));
        Ok(ndc.extend(depth) + 0.0)
    }

    /// Where a point is on the screen, given how far it is to the right of the eye, above it, and ahead of it.
    #[inline]
    pub(crate) fn view_to_screen(&self, in_view: DVec3) -> DVec2 {
        in_view.truncate() / (self.half_size * self.spread(in_view.z))
    }

    /// The reverse: the point at some depth under a place on the screen.
    pub(crate) fn screen_to_view(&self, ndc: DVec2, depth: f64) -> DVec3 {
        (ndc * self.half_size * self.spread(depth)).extend(depth)
    }

    /// Half the view's height at the depth of `point`, in the world's units.
    pub fn units_per_ndc(&self, point: DVec3) -> Result<f64> {
        Ok(self.half_size.y * self.spread(self.project(point)?.z))
    }

    /// The point of a plane that is under a place on the screen, unless the plane is seen edge-on or is behind.
    pub fn point_on_plane(&self, ndc: DVec2, point: DVec3, normal: DVec3) -> Result<Option<DVec3>> {
        check::point(point, "point")?;
        let ray = self.ray(ndc)?;
        let normal = check::direction(normal, "normal")?;
        let slope = ray.direction.dot(normal);
        let distance = (point - ray.origin).dot(normal) / slope;
        Ok((slope.abs() >= EDGE_ON && self.sees(distance)).then(|| ray.at(distance)))
    }

    /// How far from `point`, along `direction`, a line passes nearest to a place on the screen, unless the line is
    /// seen end-on or is behind there.
    pub fn distance_along_line(&self, ndc: DVec2, point: DVec3, direction: DVec3) -> Result<Option<f64>> {
        check::point(point, "point")?;
        let ray = self.ray(ndc)?;
        let direction = check::direction(direction, "direction")?;
        let across = direction.cross(ray.direction);
        let along = |other: DVec3| (ray.origin - point).cross(other).dot(across) / across.length_squared();
        Ok((across.length() >= EDGE_ON && self.sees(along(direction))).then(|| along(ray.direction)))
    }

    /// How many times wider the view is at `depth` than at 1. Never 0, so that it can be divided by.
    fn spread(&self, depth: f64) -> f64 {
        match self.options.projection {
            Projection::Perspective { .. } => depth.abs().max(MIN_DEPTH),
            Projection::Orthographic { .. } => 1.0,
        }
    }

    /// Whether a distance along a ray is on the side of the eye that is drawn. Without perspective, both are.
    fn sees(&self, distance: f64) -> bool {
        distance > 0.0 || matches!(self.options.projection, Projection::Orthographic { .. })
    }
}
