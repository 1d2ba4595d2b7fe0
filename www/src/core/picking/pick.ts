import { filteredQuery } from '../filter.js';
import type { RawWorld } from '../generated/world.js';
import { PICK_LEVEL_NAMES, readPicking } from '../generated/world-table.js';
import { readQueryOptions, stageOptions } from '../query.js';
import { readChoice, readObject, vectorArgument } from '../runtime/arguments.js';
import { decode } from '../runtime/reader.js';
import type { RayLike } from '../types.js';
import { readMask } from './arguments.js';
import type { Picking, PickOptions } from './types.js';

/** Stages the options that every query has, and returns the others as arguments. */
export function stagePick(options: PickOptions | undefined): [level: number, selectable: number, blockers: number] {
  const {
    level = 'triangles',
    selectable,
    blockers,
    exclude,
    filter,
    sensors,
    maxDistance,
  } = readQueryOptions(options ?? {});
  stageOptions({ exclude, filter, sensors, maxDistance });
  return [
    readChoice(level, 'level', PICK_LEVEL_NAMES),
    readMask(selectable, 'selectable'),
    readMask(blockers, 'blockers'),
  ];
}

export function pick(world: RawWorld, ray: RayLike, options?: PickOptions): Picking {
  const origin = vectorArgument(readObject(ray, 'ray').origin, 'origin', 3);
  const direction = vectorArgument(ray.direction, 'direction', 3);
  const numbers = filteredQuery(options, (own) => world.pick(origin, direction, ...stagePick(own)));
  const { candidates, spheres, boxes, triangles, ...picking } = decode(numbers, readPicking);
  return {
    ...picking,
    candidates: candidates.map(({ center, radius, ...candidate }) => ({ ...candidate, sphere: { center, radius } })),
    tests: { spheres, boxes, triangles },
  };
}
