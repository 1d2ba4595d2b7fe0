//! A body on its way through a world, and the parts of the world that it comes near.

use glam::DVec3;

use super::gathered::Gathered;
use super::sweep_bounds::SweptShape;
use crate::bvh::{BoundQuery, Limit};
use crate::error::{Error, Result};
use crate::geometry::Convex;
use crate::math::tolerance::{MARGIN, TOUCH};
use crate::math::{Aabb, Frame, magnitude, max, min, sort_by_key};
use crate::query::WorldPart;
use crate::trace::Silent;
use crate::world::{BodyId, Collider, Filter, World};

/// The default skin, as a fraction of the body's smallest half extent.
///
/// Too small, and the f32 corners of a flat floor make bumps. Too large, and the gap shows.
const SKIN: f64 = 1e-3;

/// The least skin is this fraction of the body's smallest half extent,
/// or the next number of tolerances if that is more.
const MIN_SKIN: f64 = 1e-8;
const MIN_SKIN_TOLERANCES: f64 = 64.0;

/// The slop, as a fraction of the clearance.
///
/// Too small, and rounding makes a flat seam an obstacle. Too large, and a body at rest sinks and is put back.
const SLOP: f64 = 1e-5;

/// A move of less than this fraction of the skin counts as no move.
const NEGLIGIBLE: f64 = 1e-3;

/// A shape that moves. Places are given as offsets from where it was when the move began.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub(super) world: &'a World,
    pub(super) filter: Filter<'a>,
    /// The body that moves, which is not in its own way. A marble is no body.
    pub(super) own: Option<&'a Collider>,
    /// The shape, or the box round one that is made of parts.
    pub(super) shape: Convex<'a>,
    pub(super) bounds: Aabb,
    /// Its smallest half extent that is not zero. For a point, its skin.
    pub(super) size: f64,
    /// The gap that it would like to keep.
    pub(super) skin: f64,
    /// The gap that its casts keep: the skin, or less in a tight spot.
    pub(super) clearance: f64,
    /// An obstacle stops a move only if it would take this much of the clearance away.
    pub(super) slop: f64,
    /// The largest coordinate of `bounds`.
    magnitude: f64,
    bodies: Bodies<'a>,
    /// The parts that have been gathered for it.
    pub(super) gathered: Option<&'a Gathered<'a>>,
}

/// Which of the bodies that pass the filter are obstacles.
#[derive(Clone, Copy)]
pub(crate) enum Bodies<'a> {
    AllBut(&'a [BodyId]),
    Only(&'a Collider),
}

/// A convex part of the mover, where it was when the move began, and a part of the world.
#[derive(Clone, Copy)]
pub(super) struct Pair<'p, 'a> {
    pub own: &'p Convex<'a>,
    pub own_triangle: Option<u32>,
    pub part: &'p WorldPart<'a>,
}

impl<'a> Mover<'a> {
    /// The body `id`, for a move of about `delta`. It keeps a gap of `skin`, or the default.
    #[inline(always)]
    pub fn body(world: &'a World, id: BodyId, delta: DVec3, skin: Option<f64>, filter: &Filter<'a>) -> Result<Self> {
        let own = world.collider(id)?;
        let (Some(bounds), Some(own_bounds)) = (own.bounds(), own.local_bounds()) else {
            return Err(Error::invalid("id", "must not be a plane, which has no end to slide past"));
        };
        // A flat body goes by the sides that it has.
        let sides = own_bounds.half_extents();
        let size = sides.to_array().into_iter().filter(|side| *side > 0.0).fold(sides.max_element(), min);
        let mut mover = Self::new(world, filter, own.convex_or_box(), bounds, size);
        mover.own = Some(own);

        // With no skin at all, a flat body could not tell which side of a flat one it is on, nor a seam from a wall.
        let min_skin = max(MIN_SKIN * size, MIN_SKIN_TOLERANCES * mover.tolerance(delta));
        mover.skin = max(skin.unwrap_or(SKIN * size), min_skin);
        mover.set_clearance(mover.skin);
        if size == 0.0 {
            // A point has no sides, and strides of no length would get it nowhere.
            mover.size = mover.skin;
        }
        Ok(mover)
    }

    /// A ball that is no body. It keeps no gap, and may sink in by `slop`.
    pub fn ball(world: &'a World, center: DVec3, radius: f64, slop: f64, filter: &Filter<'a>) -> Self {
        let bounds = Aabb::around(center, DVec3::splat(radius));
        Self { slop, ..Self::new(world, filter, Convex::sphere(center, radius), bounds, radius) }
    }

    #[inline(always)]
    fn new(world: &'a World, filter: &Filter<'a>, shape: Convex<'a>, bounds: Aabb, size: f64) -> Self {
        Self {
            world,
            filter: *filter,
            own: None,
            shape,
            bounds,
            size,
            skin: SKIN * size,
            clearance: 0.0,
            slop: 0.0,
            magnitude: bounds.magnitude(),
            bodies: Bodies::AllBut(&[]),
            gathered: None,
        }
    }

    /// Sets the gap that its casts keep.
    pub(super) fn set_clearance(&mut self, clearance: f64) {
        self.clearance = clearance;
        self.slop = SLOP * clearance.abs();
    }

    /// The same mover, among other bodies.
    pub fn among(self, bodies: Bodies<'a>) -> Self {
        Self { bodies, ..self }
    }

    #[inline(always)]
    pub(super) fn tolerance(&self, offset: DVec3) -> f64 {
        TOUCH * (self.magnitude + magnitude(offset))
    }

    /// The longest move that counts as none.
    #[inline(always)]
    pub(super) fn negligible_distance(&self) -> f64 {
        NEGLIGIBLE * self.skin
    }

    /// The mover itself, if it is made of parts.
    pub(super) fn as_parts(&self) -> Option<&'a Collider> {
        self.own.filter(|own| own.concave().is_some())
    }

    /// The box that the shape stays in, with a `margin`, while its offset stays between these two.
    #[inline(always)]
    pub(super) fn region(&self, from: DVec3, to: DVec3, margin: f64) -> Aabb {
        let least = DVec3::new(min(from.x, to.x), min(from.y, to.y), min(from.z, to.z));
        let most = DVec3::new(max(from.x, to.x), max(from.y, to.y), max(from.z, to.z));
        Aabb { min: self.bounds.min + least - margin, max: self.bounds.max + most + margin }
    }

    pub(super) fn is_obstacle(&self, collider: &Collider) -> bool {
        match self.bodies {
            Bodies::AllBut(others) => {
                self.own.is_none_or(|own| own.id != collider.id) && !others.contains(&collider.id)
            }
            Bodies::Only(only) => only.id == collider.id,
        }
    }

    /// Calls `visit` with the pairs that may come within `margin` on the way between two offsets. It returns the new
    /// limit along the way.
    #[inline(always)]
    pub(super) fn each_pair(&self, from: DVec3, to: DVec3, margin: f64, visit: &mut dyn FnMut(Pair<'_, 'a>) -> Limit) {
        let margin = max(margin, 0.0) + MARGIN * self.tolerance(from);
        let Some(own) = self.as_parts() else {
            let own_triangle = self.own.and_then(|own| own.numbers_its_triangles().then_some(0));
            return self.each_part(from, to, margin, &mut |part| visit(Pair { own: &self.shape, own_triangle, part }));
        };

        self.each_pair_of_parts(own, from, to, margin, visit);
    }

    #[inline(never)]
    fn each_pair_of_parts(
        &self,
        own: &'a Collider,
        from: DVec3,
        to: DVec3,
        margin: f64,
        visit: &mut dyn FnMut(Pair<'_, 'a>) -> Limit,
    ) {
        // Seen from the mover, each part of the world comes the other way.
        let direction = (from - to).normalize_or_zero();
        let mut limit = Limit::at(from.distance(to));
        self.each_part(from, to, margin, &mut |part| {
            let swept = SweptShape { shape: part.convex.moved(-from), direction, length: limit.distance(), margin };
            swept.each_part_of(own, &mut |own| {
                limit = visit(Pair { own: &own.convex, own_triangle: own.triangle, part });
                limit
            });
            limit
        });
    }

    fn each_part(&self, from: DVec3, to: DVec3, margin: f64, visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit) {
        let region = self.region(from, to, margin);
        if let Some(gathered) = self.gathered.filter(|gathered| gathered.holds(&region)) {
            return gathered.each_part(self, from, to, margin, visit);
        }
        self.search_for_parts(from, to, margin, visit);
    }

    #[inline(never)]
    fn search_for_parts(&self, from: DVec3, to: DVec3, margin: f64, visit: &mut dyn FnMut(&WorldPart<'a>) -> Limit) {
        let direction = (to - from).normalize_or_zero();
        let swept = SweptShape { shape: self.shape.moved(from), direction, length: from.distance(to), margin };
        let bounds = swept.bounds_in(&Frame::WORLD);
        let distance_to = |node: &Aabb| bounds.distance_to(node);

        // The bodies are put in an order of their own, for the reason that `sorted_bodies_in` gives.
        let mut bodies = Vec::new();
        self.world.each_body(
            || BoundQuery(&distance_to),
            swept.length,
            &mut Silent,
            |_, collider| {
                if self.is_obstacle(collider) {
                    let reach = |own: Aabb| distance_to(&own.grown(collider.tolerance(0.0)));
                    bodies.push((collider.bounds().map_or(0.0, reach), collider));
                }
                Limit::at(swept.length)
            },
        );
        sort_by_key(&mut bodies, |(distance, collider)| (*distance, collider.id.to_bits()));

        let mut limit = Limit::at(swept.length);
        let lookup = self.filter.lookup();
        for (distance, collider) in bodies {
            if limit.is_stop() || distance > limit.distance() {
                break;
            }
            if lookup.admits(collider) {
                SweptShape { length: limit.distance(), ..swept }.each_part_of(collider, &mut |part| {
                    limit = visit(part);
                    limit
                });
            }
        }
    }
}
