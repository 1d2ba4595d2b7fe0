/** Lays out a query, by the arguments in `crate/src/wasm/table.rs`. */

import {
  CAST_DIRECTION,
  CAST_IS_LINE,
  CAST_ORIGIN,
  CAST_RADIUS,
  OPTIONS_BACK_FACES,
  OPTIONS_HAS_EXCLUDED,
  OPTIONS_HAS_FILTER,
  OPTIONS_MASK,
  OPTIONS_MAX_DISTANCE,
  OPTIONS_MIN_DISTANCE,
  OPTIONS_SENSORS,
  OPTIONS_SOLID,
} from './generated/figure-table.js';
import { refuseKey } from './keys.js';
import { isList, readBits, readFlag, readId, readNumber, readObject, refuse, writeVec3 } from './runtime/arguments.js';
import { emptyList, scratch } from './runtime/buffers.js';
import { bindings } from './runtime/instances.js';
import type { BodyId, FilterOptions, QueryOptions, RayLike, Vec3Like } from './types.js';

/** The options of every query. Each query accepts them all, so that one object can serve several. */
export const QUERY_KEYS: readonly string[] = [
  ...['mask', 'exclude', 'filter', 'sensors', 'contained'],
  ...['minDistance', 'maxDistance', 'backFaces', 'solid', 'into', 'skin'],
  ...['level', 'selectable', 'blockers', 'collide'],
  ...['radius', 'range', 'targets', 'metric', 'interactable', 'previous', 'stickiness'],
];

/** Stands for a caller's `filter` while `filter.ts` runs a query. */
export const CORE_FILTER = (): boolean => true;

/** Whether the options have a caller's `filter`, and so must go through `filter.ts` before they are staged. */
export function hasFilter<Options extends FilterOptions | undefined>(
  options: Options,
): options is NonNullable<Options> & { filter: object } {
  // A list has a `filter` method of its own, and is refused later.
  return options?.filter !== undefined && options.filter !== CORE_FILTER && !isList(options);
}

/** An object with no key but those of `QUERY_KEYS`. */
export function readQueryOptions<T>(options: T): NonNullable<T> {
  const checked = readObject(options, 'options');
  for (const key in checked as object) {
    // The search takes a tenth of the time of a short ray, so the usual keys are spared it.
    const isUsual =
      key === 'maxDistance' || key === 'mask' || key === 'backFaces' || key === 'exclude' || key === 'into';
    if (!isUsual && !QUERY_KEYS.includes(key)) refuseKey(key, 'options', QUERY_KEYS);
  }
  return checked;
}

/** Stages the options that all queries share, and returns the buffer for the query's own arguments. */
export function stageOptions(options: QueryOptions | undefined): Float64Array {
  return stageCheckedOptions(options === undefined || options === null ? undefined : readQueryOptions(options));
}

function stageCheckedOptions(options: QueryOptions | undefined): Float64Array {
  const exclude = options?.exclude;
  if (exclude !== undefined) stageExcluded(exclude);

  const out = scratch();
  out[OPTIONS_MASK] = 0xffffffff;
  out[OPTIONS_HAS_EXCLUDED] = exclude === undefined ? 0 : 1;
  out[OPTIONS_HAS_FILTER] = 0;
  out[OPTIONS_SENSORS] = 0;
  out[OPTIONS_MIN_DISTANCE] = 0;
  out[OPTIONS_MAX_DISTANCE] = Number.POSITIVE_INFINITY;
  out[OPTIONS_BACK_FACES] = 1;
  out[OPTIONS_SOLID] = 1;
  if (options !== undefined) overrideDefaults(out, options);
  return out;
}

function overrideDefaults(out: Float64Array, options: QueryOptions): void {
  const { mask, filter, sensors, minDistance, maxDistance, backFaces, solid } = options;
  if (filter !== undefined)
    out[OPTIONS_HAS_FILTER] = filter === CORE_FILTER ? 1 : refuse('filter', 'left out here', filter);
  if (sensors !== undefined) out[OPTIONS_SENSORS] = Number(readFlag(sensors, 'sensors'));
  if (mask !== undefined) out[OPTIONS_MASK] = readBits(mask, 'mask');
  if (minDistance !== undefined) out[OPTIONS_MIN_DISTANCE] = readNumber(minDistance, 'minDistance');
  if (maxDistance !== undefined && maxDistance !== Number.POSITIVE_INFINITY) {
    out[OPTIONS_MAX_DISTANCE] = readNumber(maxDistance, 'maxDistance');
  }
  if (backFaces !== undefined) out[OPTIONS_BACK_FACES] = Number(readFlag(backFaces, 'backFaces'));
  if (solid !== undefined) out[OPTIONS_SOLID] = Number(readFlag(solid, 'solid'));
}

/** Whether any option differs from the core's defaults. Often the only one is `into`, which the core does not need. */
function hasSettings(options: QueryOptions): boolean {
  const { mask, exclude, filter, sensors, minDistance, maxDistance, backFaces, solid } = options;
  const hasFilters = mask !== undefined || exclude !== undefined || filter !== undefined || sensors !== undefined;
  const hasRange = minDistance !== undefined || maxDistance !== undefined;
  return hasFilters || hasRange || backFaces !== undefined || solid !== undefined;
}

/** The ids of an `exclude` option. */
export function readIds(exclude: Iterable<BodyId>): BodyId[] {
  if (typeof exclude !== 'object' || typeof exclude?.[Symbol.iterator] !== 'function') {
    refuse('exclude', 'a list of ids', exclude);
  }
  return Array.from(exclude, (id) => readId(id, 'each of exclude'));
}

function stageExcluded(exclude: Iterable<BodyId>): void {
  const ids = readIds(exclude);
  emptyList(ids.length).set(ids);
  bindings().stageExcluded();
}

/**
 * Stages the options, unless they leave every default as it is, and returns whether it did. Staging them takes a good
 * part of the time of a short ray.
 */
export function stageSettings(options: QueryOptions): boolean {
  if (!hasSettings(readQueryOptions(options))) return false;
  stageCheckedOptions(options);
  return true;
}

/** Stages a ray, or with a radius a sweep. */
export function stageCast(ray: RayLike, radius: number, options: QueryOptions | undefined): void {
  const out = stageOptions(options);
  if (typeof ray !== 'object' || ray === null) refuse('ray', '{origin, direction}', ray);
  writeVec3(out, CAST_ORIGIN, ray.origin, 'origin');
  writeVec3(out, CAST_DIRECTION, ray.direction, 'direction');
  out[CAST_RADIUS] = radius;
  out[CAST_IS_LINE] = 0;
}

/** Stages the ray between two points. */
export function stageLine(from: Vec3Like, to: Vec3Like, options: QueryOptions | undefined): void {
  const out = stageOptions(options);
  writeVec3(out, CAST_ORIGIN, from, 'from');
  writeVec3(out, CAST_DIRECTION, to, 'to');
  out[CAST_IS_LINE] = 1;
}
