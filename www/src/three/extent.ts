import type { Box3 } from 'three';

/** Covers the rounding of vertices to 32 bits, as a share of the largest coordinate. */
const SLOP = 1e-6;

/**
 * A box and a sphere about one centre, both around some vertices. A round mesh that turns is held better by the sphere.
 * It is a flat list, because each number of a `Box3` is a separate object to fetch from memory.
 */
export type Extent = readonly [
  x: number,
  y: number,
  z: number,
  halfX: number,
  halfY: number,
  halfZ: number,
  radius: number,
];

/** With the `vertices` in the box, the sphere can be smaller than the box's own. An empty box gives NaN. */
export function extentOf({ min, max }: Box3, vertices?: Float32Array): Extent {
  const slop = SLOP * Math.max(min.length(), max.length());
  const x = (min.x + max.x) / 2;
  const y = (min.y + max.y) / 2;
  const z = (min.z + max.z) / 2;
  let squared = (max.x - x) ** 2 + (max.y - y) ** 2 + (max.z - z) ** 2;
  if (vertices) {
    let most = 0;
    for (let at = 0; at < vertices.length; at += 3) {
      most = Math.max(most, (vertices[at] - x) ** 2 + (vertices[at + 1] - y) ** 2 + (vertices[at + 2] - z) ** 2);
    }
    squared = Math.min(squared, most);
  }
  return [x, y, z, max.x - x + slop, max.y - y + slop, max.z - z + slop, Math.sqrt(squared) + 2 * slop];
}
