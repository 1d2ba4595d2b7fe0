/** Fills a caller's `Hit` again, so that a ray makes no garbage. It follows `Hit` in `crate/src/wasm/table.rs`. */

import { readHit } from './generated/figure-table.js';
import { readObject } from './runtime/arguments.js';
import type { Reader } from './runtime/reader.js';
import type { Hit, Vec3 } from './types.js';

export function readHitInto(from: Reader, into: Hit): Hit {
  // Options may be shared with `raycastBatch`, whose `into` is of no use here.
  if ('distances' in readObject(into, 'into')) return readHit(from);
  const { numbers } = from;
  into.body = numbers[0];
  into.distance = numbers[1];
  into.point = fill(into.point, numbers, 2);
  into.normal = fill(into.normal, numbers, 5);
  into.frontFace = numbers[8] !== 0;
  into.inside = numbers[9] !== 0;
  into.depth = numbers[10];
  if (numbers[11] !== 0) {
    into.triangle = numbers[12];
    into.barycentric = fill(into.barycentric, numbers, 14);
  } else if (into.triangle !== undefined) {
    into.triangle = undefined;
    into.barycentric = undefined;
  }
  return into;
}

function fill(vector: Vec3 | undefined, numbers: Float64Array, at: number): Vec3 {
  if (!Array.isArray(vector) || vector.length !== 3) return [numbers[at], numbers[at + 1], numbers[at + 2]];
  vector[0] = numbers[at];
  vector[1] = numbers[at + 1];
  vector[2] = numbers[at + 2];
  return vector;
}
