//! Many rays in one call. Against a mesh they go in convoy.

use crate::bvh::SEATS;
use crate::error::{Result, try_vec};
use crate::math::{Ray, Span};
use crate::query::{Best, Cast, Options, SurfaceCast};
use crate::shape::MeshConvoy;
use crate::trace::Silent;
use crate::world::{BodyId, Form, Placed, World};

/// With more bodies than this, it is quicker for each ray to find its own than for all the rays to try each body.
const MOST_BODIES_IN_TURN: usize = 4;

/// Fewer rays than this do not repay the making of a convoy.
const FEWEST_IN_CONVOY: usize = 32;

/// The little that [`World::raycast_batch`] works out for each ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchHit {
    /// What was hit.
    pub body: BodyId,
    /// How far the ray has gone.
    pub distance: f64,
    /// For meshes and triangles: the triangle's number.
    pub triangle: Option<u32>,
}

impl Best<'_> {
    #[inline(always)]
    fn to_batch_hit(&self) -> Option<BatchHit> {
        self.found().map(|(placed, strike)| {
            let triangle = placed.numbers_its_triangles().then_some(strike.number);
            BatchHit { body: placed.id, distance: strike.distance + 0.0, triangle }
        })
    }
}

impl World {
    /// Calls `found` with the nearest hit of each ray in turn, and skips the work of points and normals.
    pub fn raycast_batch(
        &self,
        rays: &[Ray],
        options: &Options,
        mut found: impl FnMut(usize, Option<BatchHit>),
    ) -> Result<()> {
        let Some(first) = rays.first() else { return Ok(()) };
        let shared = Cast::new(*first, 0.0, options)?;
        let has_mesh = || self.bodies().any(|placed| placed.mesh().is_some());
        let goes_in_convoy = rays.len() >= FEWEST_IN_CONVOY && self.slot_count() <= MOST_BODIES_IN_TURN && has_mesh();
        let mut room = if goes_in_convoy { Some((MeshConvoy::new()?, try_vec(SEATS)?)) } else { None };

        let mut bests = try_vec(SEATS)?;
        for (group, rays) in rays.chunks(SEATS).enumerate() {
            bests.clear();
            bests.extend(rays.iter().map(|_| Best::within(options.max_distance, false)));
            if let Some((convoy, casts)) = &mut room {
                for placed in self.bodies().filter(|placed| options.filter.admits(placed)) {
                    placed.strike_with_group(rays, &shared, convoy, casts, &mut bests);
                }
            } else {
                for (ray, best) in rays.iter().zip(&mut bests) {
                    self.strike(&Cast::unchecked(*ray, 0.0, options), best, &mut Silent);
                }
            }
            for (seat, best) in bests.iter().enumerate() {
                found(group * SEATS + seat, best.to_batch_hit());
            }
        }
        Ok(())
    }
}

impl Placed {
    /// Offers the best of each ray its strikes on this body. `shared` is any cast with the rays' options.
    #[inline(never)]
    fn strike_with_group<'a>(
        &'a self,
        rays: &[Ray],
        shared: &'a Cast<'a>,
        convoy: &mut MeshConvoy,
        casts: &mut Vec<SurfaceCast<'a>>,
        bests: &mut [Best<'a>],
    ) {
        let options = &shared.options;
        let (Form::Surface(surface), Some(mesh)) = (self.form(), self.mesh()) else {
            for (ray, best) in rays.iter().zip(bests) {
                self.strike(&Cast::unchecked(*ray, 0.0, options), best, &mut Silent);
            }
            return;
        };

        casts.clear();
        casts.extend(rays.iter().map(|ray| {
            let (sweep, tolerance) = self.localize(&Cast::unchecked(*ray, 0.0, options));
            SurfaceCast { surface, sweep, cast: shared, tolerance }
        }));
        for (seat, (cast, best)) in casts.iter().zip(&*bests).enumerate() {
            let range = Span { enter: options.min_distance, exit: best.limit };
            convoy.board(seat, &mesh, &cast.sweep.ray, range, cast.tolerance);
        }
        convoy.along_rays(&mesh, |seat, facet| {
            let best = &mut bests[seat];
            let strike = casts[seat].cross(facet, best.limit, &mut Silent);
            strike.as_ref().map_or(best.limit, |strike| best.offer(self, strike))
        });
    }
}
