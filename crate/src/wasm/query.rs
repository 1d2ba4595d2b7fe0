//! `World`: rays, sweeps and the closest point.

use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::buffers::{BUFFERS, Slots, reply, reply_in_list, status, with_list};
use super::encode::Encode;
use super::table::figure::{CastArguments, OptionsArguments, VectorArguments};
use crate::error::try_vec;
use crate::math::check;
use crate::trace::Silent;
use crate::{Cast, DVec3, Error, Filter, Options, Predicate, Ray, Result, Want};

#[cfg(feature = "wasm-world")]
const CALLERS_FILTER: Option<Predicate> = Some(Predicate(&super::filter::answer));
#[cfg(not(feature = "wasm-world"))]
const CALLERS_FILTER: Option<Predicate> = None;

/// Takes the list as the ids that the next query leaves out.
#[wasm_bindgen(js_name = stageExcluded)]
pub fn stage_excluded() {
    BUFFERS.with(|buffers| {
        let mut excluded = buffers.excluded.borrow_mut();
        excluded.clear();
        excluded.extend(buffers.list.borrow().iter().copied().map(to_id));
    });
}

/// Reads a query's options, and calls `work` with them.
#[inline(always)]
pub(super) fn with_options<T>(work: impl FnOnce(&Options) -> T) -> T {
    BUFFERS.with(|buffers| {
        let OptionsArguments { mask, has_excluded, has_filter, sensors, min_distance, max_distance, back_faces, solid } =
            OptionsArguments::read();
        let excluded = buffers.excluded.borrow();
        let exclude = if has_excluded { &excluded[..] } else { &[] };
        let filter = Filter { mask, exclude, sensors, predicate: CALLERS_FILTER.filter(|_| has_filter) };
        work(&Options { min_distance, max_distance, filter, back_faces, solid })
    })
}

/// Reads a ray, a line or a sweep, and calls `work` with it.
#[inline(always)]
pub(super) fn with_cast<T>(work: impl FnOnce(&Cast) -> Result<T>) -> Result<T> {
    with_options(|options| {
        let CastArguments { origin, direction, radius, is_line } = CastArguments::read();
        // Each kind of cast is made in place, since moving one out of a `Result` copies it through memory.
        let line;
        let ray;
        work(if is_line {
            // Only this copy has its address taken, so a ray's options can stay in registers.
            let options = *options;
            line = Cast::line(origin, direction, &options)?;
            &line
        } else {
            Ray::check(origin, direction)?;
            Cast::check(radius, options)?;
            ray = Cast::unchecked(Ray::unchecked(origin, direction), radius, options);
            &ray
        })
    })
}

#[wasm_bindgen]
impl RawWorld {
    /// The nearest hit of a ray. Its numbers cross in registers, and without `has_options` nothing at all is staged.
    #[wasm_bindgen(js_name = castRay)]
    #[allow(clippy::too_many_arguments, reason = "a vector cannot cross as one")]
    pub fn cast_ray(&self, ox: f64, oy: f64, oz: f64, dx: f64, dy: f64, dz: f64, has_options: bool) -> i32 {
        let origin = DVec3::new(ox, oy, oz);
        let direction = DVec3::new(dx, dy, dz);
        if let Err(error) = Ray::check(origin, direction) {
            return status(Err(error));
        }
        let ray = Ray::unchecked(origin, direction);
        if !has_options {
            return self.reply_to_ray(&Cast::unchecked(ray, 0.0, &Options::default()));
        }
        with_options(|options| match Cast::check(0.0, options) {
            Ok(()) => self.reply_to_ray(&Cast::unchecked(ray, 0.0, options)),
            Err(error) => status(Err(error)),
        })
    }

    /// [`reply`] would copy the hit through memory twice.
    #[inline(never)]
    fn reply_to_ray(&self, cast: &Cast) -> i32 {
        let Some(hit) = self.0.borrow().cast_ray(cast) else { return 0 };
        hit.encode(&mut Slots::at(0));
        1
    }

    #[wasm_bindgen(js_name = castOne)]
    pub fn cast_one(&self, any: bool) -> i32 {
        let want = if any { Want::Any } else { Want::Nearest };
        reply(with_cast(|cast| Ok(self.0.borrow().cast_one(cast, want, &mut Silent))))
    }

    #[wasm_bindgen(js_name = castAll)]
    pub fn cast_all(&self) -> i32 {
        reply_in_list(with_cast(|cast| Ok(self.0.borrow().cast(cast, Want::All, &mut Silent))))
    }

    /// The list holds `count` rays, then room for their distances, bodies and triangles. `first` numbers the first.
    #[wasm_bindgen(js_name = castBatch)]
    pub fn cast_batch(&self, count: usize, first: usize) -> i32 {
        status(with_list(|list| {
            let (numbers, results) = list.split_at_mut(6 * count);
            let rays = read_rays(numbers, first)?;
            with_options(|options| {
                self.0.borrow().raycast_batch(&rays, options, |index, hit| {
                    results[index] = hit.map_or(f64::INFINITY, |hit| hit.distance);
                    results[count + index] = hit.map_or(0.0, |hit| hit.body.to_bits() as i64 as f64);
                    results[2 * count + index] = hit.and_then(|hit| hit.triangle).map_or(-1.0, f64::from);
                })
            })?;
            Ok(count)
        }))
    }

    #[wasm_bindgen(js_name = closestPoint)]
    pub fn closest_point(&self) -> i32 {
        let point = VectorArguments::read().value;
        reply(with_options(|options| self.0.borrow().closest_point(point, options.max_distance, &options.filter)))
    }
}

/// The rays in a batch's numbers. A bad one is named by where its origin or direction is in the caller's array.
pub(super) fn read_rays(numbers: &[f64], first: usize) -> Result<Vec<Ray>> {
    let mut rays = try_vec(numbers.len() / 6)?;
    for (&[ox, oy, oz, dx, dy, dz], index) in numbers.as_chunks().0.iter().zip(first..) {
        let origin = DVec3::new(ox, oy, oz);
        let direction = DVec3::new(dx, dy, dz);
        if !check::is_point(origin) {
            let rule = "begins an origin that is not finite, or is over 1e18 in size";
            return Err(Error::invalid_at("rays", 6 * index, rule));
        }
        if check::not_zero(direction, "direction").is_err() {
            return Err(Error::invalid_at("rays", 6 * index + 3, "begins a direction that is zero, or is not finite"));
        }
        rays.push(Ray::unchecked(origin, direction));
    }
    Ok(rays)
}
