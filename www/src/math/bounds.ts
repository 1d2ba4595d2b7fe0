import type { Bounds, Vec3 } from '../core/index.js';
import { type Point, scale, subtract, toVec3 } from './vector.js';

/** Corner `n` of a box has bit 0 of `n` for x, bit 1 for y and bit 2 for z. */
export function boxCorners({ min, max }: { min: Point; max: Point }): Vec3[] {
  const pick = (corner: number, axis: number) => (corner & (1 << axis) ? max : min)[axis] ?? 0;
  return Array.from({ length: 8 }, (_, corner) => [pick(corner, 0), pick(corner, 1), pick(corner, 2)]);
}

/** The corners of each face, counter-clockwise from outside. */
export const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function boundsOf(points: Iterable<Point>): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis] ?? 0);
      max[axis] = Math.max(max[axis], point[axis] ?? 0);
    }
  }
  return { min, max };
}

/** The box of these half extents round the origin. */
export function centeredBounds(halfExtents: Point): Bounds {
  return { min: scale(halfExtents, -1), max: toVec3(halfExtents) };
}

export function halfExtentsOf({ min, max }: Bounds): Vec3 {
  return scale(subtract(max, min), 0.5);
}
