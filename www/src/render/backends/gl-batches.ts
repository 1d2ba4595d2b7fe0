import type { Solid } from '../display-list.js';
import { planeAsQuad } from '../picture/ground.js';
import {
  isMirrored,
  isOpaque,
  seesPlaneFromOutside,
  type Triangles,
  UNIT_BOX,
  unitTriangles,
  writeMatrix,
} from '../shapes.js';
import { KIND } from './gl-shaders.js';
import { type SolidScene, solidColors } from './solid-scene.js';

/** Three rows of a matrix, a colour, and the traits. */
export const FLOATS_PER_INSTANCE = 20;

/** Soft edges blend properly only from back to front. In a bigger crowd than this, sorting costs more than it shows. */
const MAX_SORTED = 300;

/** Solids that one instanced call draws. */
export interface Batch {
  triangles: Triangles;
  round: boolean;
  opaque: boolean;
  solids: Solid[];
}

/** The order is: planes, faceted solids by their triangles, then round ones, then whatever is seen through. */
export function batchSolids({ list, viewport }: SolidScene): Batch[] {
  const planes: Batch[] = [];
  const faceted = new Map<Float32Array, Batch>();
  const round: Solid[] = [];
  const clear: Solid[] = [];
  const sort = (solid: Solid) => {
    const triangles = unitTriangles(solid.shape);
    if (solid.shape.type === 'plane') {
      if (isOpaque(solid) && seesPlaneFromOutside(viewport, solid)) planes.push(batchOf([solid]));
    } else if (!isOpaque(solid)) clear.push(solid);
    else if (!triangles) round.push(solid);
    else if (faceted.has(triangles.positions)) faceted.get(triangles.positions)?.solids.push(solid);
    else faceted.set(triangles.positions, batchOf([solid]));
  };
  list.solids.forEach(sort);
  list.extras.forEach(sort);

  const farFirst = (a: Solid, b: Solid) => viewport.depth(b.position) - viewport.depth(a.position);
  if (round.length <= MAX_SORTED) round.sort(farFirst);
  const clearBatches = clear.sort(farFirst).map((solid) => batchOf([solid]));
  return [...planes, ...faceted.values(), ...(round.length > 0 ? [batchOf(round)] : []), ...clearBatches];
}

function batchOf(solids: Solid[]): Batch {
  const triangles = unitTriangles(solids[0].shape);
  return { triangles: triangles ?? UNIT_BOX, round: !triangles, opaque: isOpaque(solids[0]), solids };
}

/** Fills `out` with the instances of all the batches, in order. */
export function writeInstances(
  batches: readonly Batch[],
  { list, viewport, palette }: SolidScene,
  out: Float32Array,
): void {
  const colorOf = solidColors(list, palette);
  let start = 0;
  for (const batch of batches) {
    for (const solid of batch.solids) {
      const { shape } = solid;
      const color = colorOf(solid);
      writeMatrix(shape.type === 'plane' ? planeAsQuad(solid, viewport) : solid, viewport.view.position, out, start);
      out[start + 12] = color[0];
      out[start + 13] = color[1];
      out[start + 14] = color[2];
      out[start + 15] = solid.opacity ?? 1;
      out[start + 16] = shape.type === 'sphere' || shape.type === 'capsule' ? KIND.round : KIND[shape.type];
      out[start + 17] = isMirrored(solid) ? 1 : 0;
      out[start + 18] = solid.checker ? 1 : 0;
      out[start + 19] = shape.type === 'capsule' ? shape.halfHeight * Math.abs(solid.scale[1]) : 0;
      start += FLOATS_PER_INSTANCE;
    }
  }
}
