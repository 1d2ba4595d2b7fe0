//! `World`: rays, sweeps and points. `www/src/core/query.ts` lays out the arguments.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::bodies::RawWorld;
use super::exchange::{Arguments, Encode, Output, reply, reply_in_list, status, to_id, with_list};
use crate::error::try_vec;
use crate::math::check;
use crate::trace::Silent;
use crate::{BodyId, Cast, ClosestPoint, DVec3, Error, Filter, Hit, Options, Ray, Result, Want};

thread_local! {
    static EXCLUDED: RefCell<Vec<BodyId>> = const { RefCell::new(Vec::new()) };
}

/// Takes the list as the ids that the next query leaves out.
#[wasm_bindgen(js_name = stageExcluded)]
pub fn stage_excluded() {
    EXCLUDED.with_borrow_mut(|excluded| {
        excluded.clear();
        with_list(|list| excluded.extend(list.iter().copied().map(to_id)));
    });
}

/// Reads a query's options, and calls `work` with them and the arguments that follow.
#[inline(always)]
pub(super) fn with_options<T>(work: impl FnOnce(&Options, &mut Arguments) -> T) -> T {
    EXCLUDED.with_borrow(|excluded| {
        let mut arguments = Arguments::default();
        let filter = Filter {
            mask: arguments.bits(),
            exclude: if arguments.flag() { excluded } else { &[] },
            ..Filter::default()
        };
        let (min_distance, max_distance) = (arguments.number(), arguments.number());
        let (back_faces, solid) = (arguments.flag(), arguments.flag());
        work(&Options { min_distance, max_distance, filter, back_faces, solid }, &mut arguments)
    })
}

/// Reads a ray, a line or a sweep, and calls `work` with it.
#[inline(always)]
pub(super) fn with_cast<T>(work: impl FnOnce(&Cast) -> Result<T>) -> Result<T> {
    with_options(|options, arguments| {
        let (origin, other, radius) = (arguments.vector(), arguments.vector(), arguments.number());
        let (line, ray);
        work(if arguments.flag() {
            line = Cast::line(origin, other, &{ *options })?;
            &line
        } else {
            Ray::check(origin, other)?;
            Cast::check(radius, options)?;
            ray = Cast::unchecked(Ray::unchecked(origin, other), radius, options);
            &ray
        })
    })
}

#[wasm_bindgen]
impl RawWorld {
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
            with_options(|options, _| {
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
        reply(with_options(|options, arguments| {
            self.0.borrow().closest_point(arguments.vector(), options.max_distance, &options.filter)
        }))
    }

    #[wasm_bindgen(js_name = containsPoint)]
    pub fn contains_point(&self) -> i32 {
        reply_in_list(with_options(|options, arguments| {
            self.0.borrow().contains_point(arguments.vector(), &options.filter)
        }))
    }
}

/// The rays in a batch's numbers. A bad one is named by where its origin or direction is in the caller's array.
pub(super) fn read_rays(numbers: &[f64], first: usize) -> Result<Vec<Ray>> {
    let mut rays = try_vec(numbers.len() / 6)?;
    for (&[ox, oy, oz, dx, dy, dz], index) in numbers.as_chunks().0.iter().zip(first..) {
        let (origin, direction) = (DVec3::new(ox, oy, oz), DVec3::new(dx, dy, dz));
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

impl Encode for Hit {
    #[inline(always)]
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.body).put(&self.distance).put(&self.point).put(&self.normal);
        out.put(&self.front_face).put(&self.inside).put(&self.depth);
        out.put(&self.triangle).put(&self.barycentric.unwrap_or_default());
    }
}

impl Encode for ClosestPoint {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.body).put(&self.point).put(&self.distance).put(&self.triangle);
    }
}
