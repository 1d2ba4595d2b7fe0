/**
 * Reads the one `Hit` of a cast, from the start of the scratch buffer. It follows `Hit` in `crate/src/wasm/table.rs`.
 * The generated reader advances an index for each number, which takes twice as long as these fixed offsets.
 */

import { readObject } from './runtime/arguments.js';
import { scratch } from './runtime/buffers.js';
import { accept } from './runtime/refusal.js';
import type { Hit, HitOptions, Vec3 } from './types.js';

/** The hit that a cast left, if its `status` says that it found one. */
export function readFoundHit(status: number, options: HitOptions | undefined): Hit | null {
  if (accept(status) === 0) return null;
  const into = options?.into;
  // Options may be shared with `raycastBatch`, whose `into` is of no use here.
  return into === undefined || 'distances' in readObject(into, 'into') ? newHit(scratch()) : refill(into, scratch());
}

function newHit(numbers: Float64Array): Hit {
  const body = asInteger(numbers[0]);
  const distance = numbers[1];
  const point: Vec3 = [numbers[2], numbers[3], numbers[4]];
  const normal: Vec3 = [numbers[5], numbers[6], numbers[7]];
  const frontFace = numbers[8] > 0;
  const inside = numbers[9] > 0;
  const depth = inside ? numbers[10] : 0;
  if (numbers[11] === 0) return { body, distance, point, normal, frontFace, inside, depth };
  const triangle = numbers[12] >>> 0;
  const barycentric: Vec3 = [numbers[14], numbers[15], numbers[16]];
  return { body, distance, point, normal, frontFace, inside, depth, triangle, barycentric };
}

/** The same number. An engine keeps a small integer in an object's own field, but allocates a box for a float. */
function asInteger(id: number): number {
  return id < 2 ** 30 ? id | 0 : id;
}

/** Fills a caller's `Hit` again, so that a ray makes no garbage. */
function refill(into: Hit, numbers: Float64Array): Hit {
  into.body = numbers[0];
  into.distance = numbers[1];
  if (!refilled(into.point, numbers, 2)) into.point = vectorAt(numbers, 2);
  if (!refilled(into.normal, numbers, 5)) into.normal = vectorAt(numbers, 5);
  into.frontFace = numbers[8] > 0;
  into.inside = numbers[9] > 0;
  into.depth = numbers[10];
  if (numbers[11] > 0) {
    into.triangle = numbers[12] >>> 0;
    if (!refilled(into.barycentric, numbers, 14)) into.barycentric = vectorAt(numbers, 14);
  } else if (into.triangle !== undefined) {
    into.triangle = undefined;
    into.barycentric = undefined;
  }
  return into;
}

function vectorAt(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

/** Fills a vector, if there is one. It is not assigned to the hit again, which would cost a write barrier. */
function refilled(vector: Vec3 | undefined, numbers: Float64Array, at: number): boolean {
  if (!Array.isArray(vector) || vector.length !== 3) return false;
  vector[0] = numbers[at];
  vector[1] = numbers[at + 1];
  vector[2] = numbers[at + 2];
  return true;
}
