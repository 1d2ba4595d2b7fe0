import type { RawWorld } from '../generated/world.js';
import { readFall } from '../generated/world-table.js';
import { stageOptions } from '../query.js';
import { readId, readNumber, vectorArgument } from '../runtime/arguments.js';
import { decode } from '../runtime/reader.js';
import type { BodyId, FilterOptions, Vec3Like } from '../types.js';
import type { FallResult } from './types.js';

export function fall(
  world: RawWorld,
  id: BodyId,
  velocity: Vec3Like,
  seconds: number,
  options?: FilterOptions,
): FallResult {
  stageOptions(options);
  const numbers = world.fall(readId(id, 'id'), vectorArgument(velocity, 'velocity', 3), readNumber(seconds, 'seconds'));
  return decode(numbers, readFall);
}
