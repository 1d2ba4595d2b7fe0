//! What is under a cursor, in two levels: a cheap bounding sphere first, and the triangles only behind that.

use glam::{DVec2, DVec3};

use super::Camera;
use crate::bvh::Limit;
use crate::error::{Result, require};
use crate::geometry::ray_sphere;
use crate::math::{Ray, max, sort_by_key};
use crate::query::{Cast, Hit, Options};
use crate::shape::ScaledShape;
use crate::trace::{Silent, Trace};
use crate::world::{BodyId, Collider, Filter, FilterLookup, Predicate, World};

/// How closely a body is tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PickLevel {
    /// A sphere around it.
    Sphere,
    /// Its triangles, or its exact shape if it has none.
    #[default]
    Triangles,
}

/// The options of [`World::pick`] and the selectors. Write those that differ, then `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PickOptions<'a> {
    /// The level that a body must reach to be picked.
    pub level: PickLevel,
    /// The layers that can be picked. A plane never can.
    pub selectable: u32,
    /// The layers that hide what is behind them. A selectable body does not.
    pub blockers: u32,
    /// Bodies to ignore, both as targets and as blockers.
    pub exclude: &'a [BodyId],
    /// Whether sensors count as bodies.
    pub sensors: bool,
    /// Ignores the bodies for which it is false, as `exclude` does.
    pub predicate: Option<Predicate<'a>>,
    /// How far the ray reaches.
    pub max_distance: f64,
}

impl Default for PickOptions<'_> {
    fn default() -> Self {
        Self {
            level: PickLevel::Triangles,
            selectable: u32::MAX,
            blockers: u32::MAX,
            exclude: &[],
            sensors: false,
            predicate: None,
            max_distance: f64::INFINITY,
        }
    }
}

impl PickOptions<'_> {
    pub(super) fn filter(&self, mask: u32) -> Filter<'_> {
        Filter { mask, exclude: self.exclude, sensors: self.sensors, predicate: self.predicate }
    }

    pub(crate) fn can_select(&self, collider: &Collider) -> bool {
        is_selectable(&self.filter(self.selectable).lookup(), collider)
    }
}

pub(super) fn is_selectable(selectable: &FilterLookup, collider: &Collider) -> bool {
    !collider.is_endless() && selectable.admits(collider)
}

/// A selectable body whose bounding sphere is on the ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// Which body.
    pub body: BodyId,
    /// The closest level that was hit.
    pub reached: PickLevel,
    /// To the hit at that level.
    pub distance: f64,
    /// Whether that hit is behind the blocker.
    pub blocked: bool,
    /// The centre of the bounding sphere.
    pub center: DVec3,
    /// Its radius.
    pub radius: f64,
    /// The hit on the body itself, if that was asked for and there is one.
    pub hit: Option<Hit>,
}

/// What [`World::pick`] found, and what it cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picking {
    /// The bodies that reached the level asked for and are not blocked, nearest first.
    pub bodies: Vec<BodyId>,
    /// The level of the first of those. With none, the closest that any unblocked body reached.
    pub reached: Option<PickLevel>,
    /// Every selectable body whose sphere was hit, nearest first.
    pub candidates: Vec<Pick>,
    /// The nearest hit on a body that blocks.
    pub blocker: Option<Hit>,
    /// How many bounding spheres were tested.
    pub sphere_tests: usize,
    /// How many boxes of the selectable meshes' trees were tested.
    pub box_tests: usize,
    /// How many triangles of selectable bodies were tested.
    pub triangle_tests: usize,
}

impl World {
    /// The selectable bodies on a ray, as far as the first thing that blocks it.
    pub fn pick(&self, ray: &Ray, options: &PickOptions) -> Result<Picking> {
        let selectable = options.filter(options.selectable);
        let selectable = selectable.lookup();
        let filter = options.filter(options.blockers);
        let reach = Options { max_distance: options.max_distance, filter, ..Options::default() };
        let blocks = |hit: &Hit| self.collider(hit.body).is_ok_and(|collider| !is_selectable(&selectable, collider));
        let blocker = self.raycast_all(ray, &reach)?.into_iter().find(blocks);

        let cast = Cast::new(*ray, 0.0, &reach)?;
        let mut candidates = Vec::new();
        let mut sphere_tests = 0;
        let mut trace = Trace::new(0);
        for collider in self.bodies().filter(|collider| is_selectable(&selectable, collider)) {
            // Level 1: a ray that misses the sphere misses everything in it.
            let (center, radius) = collider.bounding_sphere();
            sphere_tests += 1;
            let Some(span) = ray_sphere(ray, center, radius + collider.tolerance(cast.magnitude), &mut Silent) else {
                continue;
            };
            if span.exit < 0.0 || span.enter > options.max_distance {
                continue;
            }

            // Level 2: the sphere is mostly air, so ask the body itself.
            let hit =
                if options.level == PickLevel::Triangles { collider.nearest_hit(&cast, &mut trace) } else { None };
            let (reached, distance) = match hit {
                Some(hit) => (PickLevel::Triangles, hit.distance),
                None => (PickLevel::Sphere, max(span.enter, 0.0)),
            };
            let blocked = blocker.is_some_and(|blocker| blocker.distance < distance);
            candidates.push(Pick { body: collider.id, reached, distance, blocked, center, radius, hit });
        }
        sort_by_key(&mut candidates, |pick| (pick.distance, pick.body.to_bits()));

        let in_view = || candidates.iter().filter(|pick| !pick.blocked);
        let bodies = in_view().filter(|pick| pick.reached == options.level).map(|pick| pick.body).collect();
        let reached = in_view().map(|pick| pick.reached).max();
        let Trace { boxes_tested: box_tests, triangles_tested: triangle_tests, .. } = trace;
        Ok(Picking { bodies, reached, candidates, blocker, sphere_tests, box_tests, triangle_tests })
    }

    /// The body under a place on the screen that is next behind `previous`, between the camera's `near` and `far`.
    pub(crate) fn pick_after(
        &self,
        camera: &Camera,
        ndc: DVec2,
        options: &PickOptions,
        previous: Option<BodyId>,
    ) -> Result<Option<BodyId>> {
        require(options.max_distance >= 0.0, "maxDistance", "must be 0 or more")?;
        let Some((ray, max_distance)) = camera.clipped_ray(ndc, options.max_distance)? else { return Ok(None) };
        Ok(next_after(&self.picked_bodies(&ray, &PickOptions { max_distance, ..*options })?, previous))
    }

    /// The `bodies` of [`Self::pick`]. With no spheres to report, the tree can find them,
    /// and only as far as the blocker.
    pub(crate) fn picked_bodies(&self, ray: &Ray, options: &PickOptions) -> Result<Vec<BodyId>> {
        if options.level == PickLevel::Sphere {
            return Ok(self.pick(ray, options)?.bodies);
        }
        let selectable = options.filter(options.selectable);
        let lookup = selectable.lookup();
        let can_block = |id| self.collider(id).is_ok_and(|other| !is_selectable(&lookup, other)) && lookup.keeps(id);
        let blockers =
            Filter { exclude: &[], predicate: Some(Predicate(&can_block)), ..options.filter(options.blockers) };
        let reach = Options { max_distance: options.max_distance, filter: blockers, ..Options::default() };
        let max_distance = self.raycast(ray, &reach)?.map_or(options.max_distance, |blocker| blocker.distance);

        let cast = Cast::unchecked(*ray, 0.0, &Options { max_distance, filter: selectable, ..reach });
        let mut hits = Vec::new();
        self.each_body_along(&cast, &mut Silent, &mut |observer, collider| {
            if !collider.is_endless() {
                hits.extend(collider.nearest_hit(&cast, observer));
            }
            Limit::at(max_distance)
        });
        sort_by_key(&mut hits, |hit| (hit.distance, hit.body.to_bits()));
        Ok(hits.iter().map(|hit| hit.body).collect())
    }
}

impl Picking {
    /// The picked body behind `previous`. After the last, or if `previous` is not among them, the nearest.
    pub fn next_after(&self, previous: Option<BodyId>) -> Option<BodyId> {
        next_after(&self.bodies, previous)
    }
}

fn next_after(bodies: &[BodyId], previous: Option<BodyId>) -> Option<BodyId> {
    let next = bodies.iter().position(|body| Some(*body) == previous).map_or(0, |index| index + 1);
    bodies.get(next).or(bodies.first()).copied()
}

impl Collider {
    /// A sphere around the body: the smallest for a solid, and for a surface the one around its fitted box.
    pub(crate) fn bounding_sphere(&self) -> (DVec3, f64) {
        let Some(bounds) = self.local_bounds() else { return (self.body.position, f64::INFINITY) };
        let radius = match self.scaled() {
            ScaledShape::Convex(solid) => solid.bounding_radius(),
            ScaledShape::Parts(_) => bounds.half_extents().length(),
        };
        (self.frame.point_to_world(bounds.center()), radius)
    }
}
