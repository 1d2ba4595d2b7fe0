/** The one query that a program may make a million times a second. `cast_ray` in `wasm/query.rs` is the other side. */

import type { RawWorld } from './generated/world.js';
import { stageSettings } from './query.js';
import { refuse, writeVec3 } from './runtime/arguments.js';
import type { QueryOptions, RayLike, Vec3Like } from './types.js';

// Fractions, so that these are arrays of floats from the start, as most callers' are.
const spareOrigin = [0.5, 0.5, 0.5];
const spareDirection = [0.5, 0.5, 0.5];

/** Casts a ray, and returns the status of the call. */
export function castRay(world: RawWorld, ray: RayLike, options: QueryOptions | undefined): number {
  const hasOptions = options !== undefined && options !== null && stageSettings(options);
  if (typeof ray !== 'object' || ray === null) refuse('ray', '{origin, direction}', ray);
  const origin = asList(ray.origin, spareOrigin, 'origin');
  const direction = asList(ray.direction, spareDirection, 'direction');
  return world.castRay(origin[0], origin[1], origin[2], direction[0], direction[1], direction[2], hasOptions);
}

/** The vector itself if it is an array of three finite numbers. Any other kind is checked and copied to `spare`. */
export function asList(vector: Vec3Like, spare: number[], name: string): number[] {
  const isArray = Array.isArray(vector) && vector.length === 3;
  if (isArray && Number.isFinite(vector[0]) && Number.isFinite(vector[1]) && Number.isFinite(vector[2])) return vector;
  writeVec3(spare, 0, vector, name);
  return spare;
}
