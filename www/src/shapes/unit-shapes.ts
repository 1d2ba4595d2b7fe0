// Triangles that every shape of one form shares, and stretches to its own size.

import { BOX_FACES, boxCorners, centeredBounds } from '../math/bounds.js';
import type { Point } from '../math/vector.js';
import { ORIGIN } from './keys.js';
import type { FacetedLook, Triangles } from './kind.js';

const twoTriangles = ([a, b, c, d]: number[]) => [a, b, c, a, c, d];

export const UNIT_BOX: Triangles = {
  positions: new Float32Array(boxCorners(centeredBounds([1, 1, 1])).flat()),
  indices: new Uint32Array(BOX_FACES.flatMap(twoTriangles)),
};

export const UNIT_QUAD: Triangles = {
  positions: new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1]),
  indices: new Uint32Array(twoTriangles([0, 1, 2, 3])),
};

export const UNIT_TRIANGLE: Triangles = {
  positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 0, 1]),
  indices: new Uint32Array([0, 1, 2]),
};

/** The frame that gives a unit shape these half extents. */
export function stretchedBy([x, y, z]: Point): NonNullable<FacetedLook['frame']> {
  return [[x, 0, 0], [0, y, 0], [0, 0, z], ORIGIN];
}
