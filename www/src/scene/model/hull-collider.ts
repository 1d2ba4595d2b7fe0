import { HitlabError } from '../../core/index.js';
import { createHullShape } from '../../shapes/hull.js';
import type { ShapeLine } from '../../shapes/kind.js';
import { isKind } from '../kinds.js';
import type { PlacedShape } from '../types.js';

/** A file may be replaced under the same name, so hulls are told apart by their vertices and not by their lines. */
const numbersOfVertices = new WeakMap<Float32Array, number>();
let lastNumber = 0;

/** `collider hull`: the convex hull of a shape's vertices, in the same pose. */
export function hullAround(placed: PlacedShape, shared: ShapeLine['shared']): PlacedShape {
  const { shape, position, rotation, scale, shear } = placed;
  if (!('positions' in shape)) {
    throw new HitlabError('invalid-argument', `collider hull needs a mesh or a height field, not a ${shape.type}`);
  }
  // The hull is drawn by its kind. If that is not here, this throws `NotLoaded`, and the figure loads it.
  isKind('hull');
  const { positions, indices } = shape;
  if (!numbersOfVertices.has(positions)) numbersOfVertices.set(positions, ++lastNumber);
  const make = () => createHullShape(usedVertices(positions, indices));
  const hull = shared([], make, (made) => made.hull, `hull ${numbersOfVertices.get(positions)}`);
  return { shape: hull, position, rotation, scale, shear };
}

/** A vertex that no triangle has is no part of the shape. */
function usedVertices(positions: Float32Array, indices: Uint32Array): Float32Array {
  const isUsed = new Uint8Array(positions.length / 3);
  for (const vertex of indices) isUsed[vertex] = 1;
  return positions.filter((_, at) => isUsed[Math.floor(at / 3)]);
}
