import { filteredBodyMove, type Movable } from '../filter.js';
import type { RawWorld } from '../generated/world.js';
import { readFall } from '../generated/world-table.js';
import { stageOptions } from '../query.js';
import { readId, readNumber, vectorArgument } from '../runtime/arguments.js';
import { decode } from '../runtime/reader.js';
import { type Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, FilterOptions, Vec3Like } from '../types.js';
import type { FallResult } from './types.js';

export function fall(
  world: Resource & Movable,
  id: BodyId,
  velocity: Vec3Like,
  seconds: number,
  options?: FilterOptions,
): FallResult {
  const given = [readId(id, 'id'), vectorArgument(velocity, 'velocity', 3), readNumber(seconds, 'seconds')] as const;
  return filteredBodyMove(world, id, options, (own) => {
    stageOptions(own);
    return decode(rawOf<RawWorld>(world).fall(...given), readFall);
  });
}
