import { lookOf } from '../../shapes/index.js';
import type { Look, Triangles } from '../../shapes/kind.js';
import { UNIT_BOX, UNIT_QUAD } from '../../shapes/unit-shapes.js';
import type { Solid } from '../display-list.js';
import { planeAsQuad } from '../picture/ground.js';
import { isMirrored, isOpaque, seesPlaneFromOutside, writeMatrix } from '../shapes.js';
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
    const look = lookOf(solid.shape);
    if (look.type === 'ground') {
      if (isOpaque(solid) && seesPlaneFromOutside(viewport, solid)) planes.push(batchOf([solid]));
    } else if (!isOpaque(solid)) {
      clear.push(solid);
    } else if (look.type === 'round') {
      round.push(solid);
    } else {
      const batch = faceted.get(look.triangles.positions);
      if (batch) batch.solids.push(solid);
      else faceted.set(look.triangles.positions, batchOf([solid]));
    }
  };
  list.solids.forEach(sort);
  list.extras.forEach(sort);

  const farFirst = (a: Solid, b: Solid) => viewport.depth(b.position) - viewport.depth(a.position);
  if (round.length <= MAX_SORTED) round.sort(farFirst);
  const clearBatches = clear.sort(farFirst).map((solid) => batchOf([solid]));
  return [...planes, ...faceted.values(), ...(round.length > 0 ? [batchOf(round)] : []), ...clearBatches];
}

function batchOf(solids: Solid[]): Batch {
  const look = lookOf(solids[0].shape);
  return { triangles: trianglesOf(look), round: look.type === 'round', opaque: isOpaque(solids[0]), solids };
}

/** A round shape is traced inside its box, and the ground is a very large quad. */
function trianglesOf(look: Look): Triangles {
  if (look.type === 'faceted') return look.triangles;
  return look.type === 'round' ? UNIT_BOX : UNIT_QUAD;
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
      const look = lookOf(solid.shape);
      const drawn = look.type === 'ground' ? planeAsQuad(solid, viewport) : solid;
      const color = colorOf(solid);
      writeMatrix(drawn, drawn === solid ? look : lookOf(drawn.shape), viewport.view.position, out, start);
      out[start + 12] = color[0];
      out[start + 13] = color[1];
      out[start + 14] = color[2];
      out[start + 15] = solid.opacity ?? 1;
      out[start + 16] = KIND[look.type === 'faceted' ? (look.unit ?? 'mesh') : look.type];
      out[start + 17] = isMirrored(solid) ? 1 : 0;
      out[start + 18] = solid.checker ? 1 : 0;
      out[start + 19] = look.type === 'round' ? look.halfHeight * Math.abs(solid.scale[1]) : 0;
      start += FLOATS_PER_INSTANCE;
    }
  }
}
