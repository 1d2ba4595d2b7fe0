/** What the runners are raced on: ever larger pieces of a mesh, and rays through each piece. */

import type { Bounds, Vec3 } from '../../../core/index.js';
import { addScaled, distance, mix, normalize, subtract } from '../../../math/vector.js';
import type { Triangles } from '../../../shapes/kind.js';

export const RAY_COUNT = 4096;
const SMALLEST_PIECE = 4;
const GROWTH = 4;

/** The triangle counts to race at, ending with `total`. */
export function sizesUpTo(total: number): number[] {
  const sizes = [];
  for (let size = SMALLEST_PIECE; 1.5 * size < total; size *= GROWTH) sizes.push(size);
  return [...sizes, total];
}

/** The mesh with its triangles in order of distance from the first, so that any first few of them are one patch. */
export function orderOutward({ positions, indices }: Triangles): Triangles {
  const seed = 3 * indices[0];
  const reach = Float64Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const at = 3 * indices[3 * triangle];
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (positions[at + axis] - positions[seed + axis]) ** 2;
    return squared;
  });
  const order = Uint32Array.from(reach.keys()).sort((a, b) => reach[a] - reach[b]);
  return { positions, indices: indices.map((_, index) => indices[3 * order[Math.floor(index / 3)] + (index % 3)]) };
}

/** From all round a box, each toward a point inside it. They are the same on every run. */
export function raysThrough({ min, max }: Bounds): Float64Array {
  // Park and Miller's generator.
  let state = 48271;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const middle = mix(min, max, 0.5);
  // A mesh may be a single point, and the rays must still start somewhere else.
  const radius = 0.75 * distance(min, max) || 1 + Math.hypot(...middle);
  const rays = new Float64Array(6 * RAY_COUNT);
  for (let ray = 0; ray < RAY_COUNT; ray++) {
    const height = 2 * random() - 1;
    const angle = 2 * Math.PI * random();
    const ring = Math.sqrt(1 - height * height);
    const origin = addScaled(middle, [ring * Math.cos(angle), height, ring * Math.sin(angle)], radius);
    const aim = min.map((low, axis) => low + random() * (max[axis] - low)) as Vec3;
    rays.set([...origin, ...normalize(subtract(aim, origin))], 6 * ray);
  }
  return rays;
}
