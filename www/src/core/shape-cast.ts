/** Casts of any bounded convex shape. `crate/src/wasm/shape_cast.rs` is the other side. */

import { stageBody } from './body.js';
import { filteredQuery } from './filter.js';
import { readHit } from './generated/figure-table.js';
import type { RawShared, RawWorld } from './generated/world.js';
import { readFoundHit } from './hit.js';
import { hasFilter, stageCast } from './query.js';
import { refuse } from './runtime/arguments.js';
import { eachFromList } from './runtime/buffers.js';
import type { CastShape, Hit, HitOptions, QueryOptions, RayLike, Shape } from './types.js';

/** Stages a shape cast, and returns the shape's shared data, if it has any, for the call to take. */
function stageShapeCast(ray: RayLike, moving: CastShape, options?: QueryOptions): RawShared | undefined {
  stageCast(ray, 0, options);
  if (moving?.shape === undefined) refuse('the shape to cast', '{shape, rotation, scale}', moving);
  return stageBody(moving);
}

/**
 * Whether it is a valid capsule with no pose. That is the usual cast, and passing two numbers is quicker than staging.
 */
function isUprightCapsule(moving: CastShape): moving is { shape: Extract<Shape, { type: 'capsule' }> } {
  const shape = moving?.shape;
  if (shape?.type !== 'capsule') return false;
  for (const key in moving) if (key !== 'shape') return false;
  for (const key in shape) if (key !== 'type' && key !== 'radius' && key !== 'halfHeight') return false;
  // A class's getters are not among its keys.
  const { rotation, scale, matrix, shear } = moving;
  const isUpright = rotation === undefined && scale === undefined && matrix === undefined && shear === undefined;
  return isUpright && Number.isFinite(shape.radius) && Number.isFinite(shape.halfHeight);
}

export function shapeCast(world: RawWorld, ray: RayLike, moving: CastShape, options?: HitOptions): Hit | null {
  if (hasFilter(options)) return filteredQuery(options, (own) => shapeCast(world, ray, moving, own));
  if (isUprightCapsule(moving)) {
    const { radius, halfHeight } = moving.shape;
    stageCast(ray, 0, options);
    return readFoundHit(world.capsuleCast(radius, halfHeight), options);
  }
  return readFoundHit(world.shapeCast(stageShapeCast(ray, moving, options)), options);
}

export function shapeCastAll(world: RawWorld, ray: RayLike, moving: CastShape, options?: QueryOptions): Hit[] {
  return filteredQuery(options, (own) => eachFromList(world.shapeCastAll(stageShapeCast(ray, moving, own)), readHit));
}

/** The numbers of an explanation. `want`, `body` and `triangle` have been checked. */
export function explainShapeCast(
  world: RawWorld,
  query: RayLike & CastShape & { options?: QueryOptions },
  want: number,
  body: number | undefined,
  triangle: number | undefined,
): Float64Array {
  const { shape, rotation, scale, matrix, shear, options } = query;
  if (shape === undefined) refuse('shape', 'an object', shape);
  return world.explainShapeCast(
    stageShapeCast(query, { shape, rotation, scale, matrix, shear }, options),
    want,
    body,
    triangle,
  );
}
