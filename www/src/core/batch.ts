/** Passes many rays through the core a chunk at a time, so that a batch of any size grows memory by nothing. */

import { stageOptions } from './query.js';
import { readNumbers, readObject, refuse } from './runtime/arguments.js';
import { emptyList, list } from './runtime/buffers.js';
import { accept } from './runtime/refusal.js';
import type { BatchResult, QueryOptions } from './types.js';

/** Each chunk sets up its streams anew, which takes as long as some tens of rays. */
const RAYS_PER_CHUNK = 4096;
const NUMBERS_PER_RAY = 6;

/** Any other kind of array would round distances, or turn one id into another. */
const COLUMN_TYPES = { distances: 'Float64Array', bodies: 'Float64Array', triangles: 'Int32Array' };

type Column = Float64Array | Int32Array | Uint32Array;

/** The rays as a typed array, whose chunks can be copied without a loop. */
export function readRays(rays: ArrayLike<number>): Float32Array | Float64Array {
  if (readNumbers(rays, 'rays').length % NUMBERS_PER_RAY !== 0) {
    refuse('rays', 'six numbers a ray: ox, oy, oz, dx, dy, dz', rays);
  }
  return rays instanceof Float32Array || rays instanceof Float64Array ? rays : Float64Array.from(rays);
}

export function countRays(rays: ArrayLike<number>): number {
  return rays.length / NUMBERS_PER_RAY;
}

/** The arrays to fill: those of `into`, or new ones. */
export function batchResultFor(count: number, into: BatchResult | undefined): BatchResult {
  if (into === undefined) {
    return { distances: new Float64Array(count), bodies: new Float64Array(count), triangles: new Int32Array(count) };
  }
  for (const key of ['distances', 'bodies', 'triangles'] as const) {
    const column = readObject(into, 'into')[key];
    // `instanceof` would turn away an array from another frame.
    const isRightType = ArrayBuffer.isView(column) && column[Symbol.toStringTag] === COLUMN_TYPES[key];
    if (!isRightType || readNumbers(column, `into.${key}`).length < count) {
      refuse(`into.${key}`, `a typed array with room for ${count}, of the type ${COLUMN_TYPES[key]}`, column);
    }
  }
  if (into.bodies === into.distances) refuse('into.bodies', 'another array than into.distances', into.bodies);
  return into;
}

/** Runs `cast` on each chunk. It leaves one number a ray for each of `columns`, after the rays. */
export function castInChunks(
  rays: Float32Array | Float64Array,
  options: QueryOptions | undefined,
  columns: readonly Column[],
  cast: (count: number, first: number) => number,
): void {
  stageOptions(options);
  for (let first = 0; first < countRays(rays); first += RAYS_PER_CHUNK) {
    const chunk = rays.subarray(first * NUMBERS_PER_RAY, (first + RAYS_PER_CHUNK) * NUMBERS_PER_RAY);
    const count = countRays(chunk);
    const length = chunk.length + count * columns.length;
    emptyList(length).set(chunk);
    accept(cast(count, first));
    const results = list(length).subarray(chunk.length);
    for (const [index, column] of columns.entries()) {
      column.set(results.subarray(index * count, (index + 1) * count), first);
    }
  }
}
