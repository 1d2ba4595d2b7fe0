//! A query as a line of scene text.

use glam::DVec3;

use super::hulls::{points_of_cast, points_of_lasso};
use super::shapes::kind_of;
use super::values::{Keys, bits, list, number, vector};
use super::writer::SceneWriter;
use crate::error::{Error, Result};
use crate::math::Ray;
use crate::query::{Cast, CastShape, Options, Probe};
use crate::region::{Coverage, Region};
use crate::shape::{Hull, ScaledShape};
use crate::world::{Body, BodyId, Filter, World};

/// A method of [`World`], with its arguments.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the methods' docs describe the fields")]
pub enum Query<'a> {
    /// [`World::raycast`], or [`World::raycast_any`].
    Raycast { ray: Ray, options: Options<'a> },
    /// [`World::raycast_all`].
    RaycastAll { ray: Ray, options: Options<'a> },
    /// [`World::linecast`].
    Linecast { from: DVec3, to: DVec3, options: Options<'a> },
    /// [`World::sphere_cast`].
    SphereCast { ray: Ray, radius: f64, options: Options<'a> },
    /// [`World::sphere_cast_all`].
    SphereCastAll { ray: Ray, radius: f64, options: Options<'a> },
    /// [`World::shape_cast`].
    ShapeCast { ray: Ray, shape: &'a CastShape, options: Options<'a> },
    /// [`World::shape_cast_all`].
    ShapeCastAll { ray: Ray, shape: &'a CastShape, options: Options<'a> },
    /// [`World::overlaps`].
    Overlaps { region: Region<'a>, coverage: Coverage, filter: Filter<'a> },
    /// [`World::contacts`]. It opens as an overlap, which gives the depth in each body.
    Contacts { probe: Probe<'a>, filter: Filter<'a> },
    /// [`World::move_and_slide`], from where the body is now.
    MoveAndSlide { body: BodyId, delta: DVec3, skin: Option<f64>, filter: Filter<'a> },
    /// [`World::closest_point`].
    ClosestPoint { point: DVec3, max_distance: f64, filter: Filter<'a> },
    /// [`World::distance`].
    Distance { first: Probe<'a>, second: Probe<'a> },
}

impl Query<'_> {
    /// Refuses what the world would, and what scene text cannot say.
    pub(super) fn check(&self, world: &World) -> Result<()> {
        match *self {
            Self::Raycast { options, .. } | Self::RaycastAll { options, .. } => Cast::check(0.0, &options),
            Self::Linecast { from, to, options } => Cast::line(from, to, &options).map(drop),
            Self::SphereCast { radius, options, .. } | Self::SphereCastAll { radius, options, .. } => {
                Cast::check(radius, &options)
            }
            Self::ShapeCast { options, .. } | Self::ShapeCastAll { options, .. } => Cast::check(0.0, &options),
            Self::Overlaps { region, coverage, filter } => world.overlaps(region, coverage, &filter).map(drop),
            Self::Contacts { probe, .. } => world.probe(probe).map(drop),
            Self::MoveAndSlide { body, delta, skin, filter } => {
                world.explain_slide(body, delta, skin, &filter).map(drop)
            }
            Self::ClosestPoint { point, max_distance, filter } => {
                world.closest_point(point, max_distance, &filter).map(drop)
            }
            Self::Distance { first: Probe::Body(first), second: Probe::Body(second) } if first == second => {
                Err(Error::invalid("second", "must be another body than the first, to be written as scene text"))
            }
            Self::Distance { first, second } => world.distance(first, second).map(drop),
        }
    }

    pub(super) fn write(&self, name: &str, world: &World, writer: &mut SceneWriter) -> Result<()> {
        let mut keys = Keys::default();
        let kind = match *self {
            Self::Raycast { ray, options } | Self::RaycastAll { ray, options } => {
                keys.add_path(&ray);
                keys.add_options(&options, writer);
                "ray"
            }
            // A line cannot end where it starts, but it can have no range.
            Self::Linecast { from, to, options } if from == to => {
                keys.add("from", &vector(from));
                keys.add_options(&Options { max_distance: 0.0, ..options }, writer);
                "ray"
            }
            Self::Linecast { from, to, options } => {
                keys.add("from", &vector(from));
                keys.add("to", &vector(to));
                keys.add_options(&options, writer);
                "ray"
            }
            Self::SphereCast { ray, radius, options } | Self::SphereCastAll { ray, radius, options } => {
                keys.add_path(&ray);
                keys.add("radius", &number(radius));
                keys.add_options(&options, writer);
                "spherecast"
            }
            Self::ShapeCast { ray, shape, options } | Self::ShapeCastAll { ray, shape, options } => {
                match points_of_cast(&shape.collider.body) {
                    Some(points) => keys.add_hull(&points)?,
                    None => keys.add_probe(&shape.collider.body, writer)?,
                }
                keys.add_path(&ray);
                keys.add_options(&options, writer);
                "shapecast"
            }
            Self::Overlaps { region, coverage, filter } => {
                match region {
                    Region::Probe(probe) => keys.add_placed_probe(probe, writer)?,
                    Region::Lasso(lasso) => keys.add_hull(&points_of_lasso(&lasso, world)?)?,
                }
                keys.add_filter(&filter, writer);
                keys.add_flag("contained", coverage == Coverage::Contained);
                "overlap"
            }
            Self::Contacts { probe, filter } => {
                keys.add_placed_probe(probe, writer)?;
                keys.add_filter(&filter, writer);
                "overlap"
            }
            Self::MoveAndSlide { body, delta, skin, filter } => {
                keys.add("body", &body_name(body.into(), writer)?);
                keys.add("by", &vector(delta));
                if let Some(skin) = skin {
                    keys.add("skin", &number(skin));
                }
                keys.add_filter(&filter, writer);
                "move"
            }
            Self::ClosestPoint { point, max_distance, filter } => {
                keys.add("at", &vector(point));
                keys.add_options(&Options { max_distance, filter, ..Options::default() }, writer);
                "closest"
            }
            Self::Distance { first, second } => {
                keys.add("between", &list([body_name(first, writer)?, body_name(second, writer)?]));
                "distance"
            }
        };
        let wants_all =
            matches!(self, Self::RaycastAll { .. } | Self::SphereCastAll { .. } | Self::ShapeCastAll { .. });
        keys.add_flag("all", wants_all);
        writer.add_line(kind, name, &keys);
        Ok(())
    }
}

impl Keys {
    fn add_path(&mut self, ray: &Ray) {
        self.add("from", &vector(ray.origin));
        self.add("direction", &vector(ray.direction));
    }

    fn add_options(&mut self, options: &Options, writer: &SceneWriter) {
        self.add_unless_usual("minDistance", options.min_distance, 0.0, number);
        self.add_unless_usual("range", options.max_distance, f64::INFINITY, number);
        self.add_filter(&options.filter, writer);
        self.add_flag("backFaces false", !options.back_faces);
        self.add_flag("solid false", !options.solid);
    }

    fn add_filter(&mut self, filter: &Filter, writer: &SceneWriter) {
        self.add_unless_usual("mask", filter.mask, u32::MAX, bits);
        let lookup = filter.lookup();
        let left_out = writer.names.iter().filter(|(id, _)| !lookup.keeps(**id)).map(|(_, name)| name.clone());
        self.add_unless_usual("exclude", Vec::from_iter(left_out), Vec::new(), list);
        self.add_flag("sensors", filter.sensors);
    }

    fn add_hull(&mut self, points: &[DVec3]) -> Result<()> {
        // Points that span no volume would make a scene that does not open.
        Hull::new(points)?;
        self.add("shape hull points", &list(points.iter().copied().map(vector)));
        Ok(())
    }

    fn add_placed_probe(&mut self, probe: Probe, writer: &mut SceneWriter) -> Result<()> {
        match probe {
            Probe::Free(body) if fits_in_line(body) => {
                self.add_probe(body, writer)?;
                self.add("at", &vector(body.position));
            }
            _ => self.add("body", &body_name(probe, writer)?),
        }
        Ok(())
    }

    fn add_probe(&mut self, probe: &Body, writer: &mut SceneWriter) -> Result<()> {
        self.add("shape", &kind_of(&probe.shape));
        writer.add_shape_to(self, &probe.shape)?;
        self.add_rotation_and_scale(probe);
        Ok(())
    }
}

/// Whether a query's own line can hold this probe.
fn fits_in_line(probe: &Body) -> bool {
    let is_bounded_solid = matches!(probe.shape.scaled(probe.scale), ScaledShape::Convex(solid) if !solid.is_endless());
    is_bounded_solid && probe.shear == DVec3::ZERO
}

/// A probe that is in no world becomes a body on no layer, which no other query sees.
fn body_name(probe: Probe, writer: &mut SceneWriter) -> Result<String> {
    match probe {
        Probe::Body(id) => writer.names.get(&id).cloned().ok_or(Error::UnknownBody),
        Probe::Free(body) => writer.add_body(&body.clone().on_layers(0)),
    }
}
