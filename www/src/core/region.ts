/** What is in a region, and what has entered a sensor. */

import { HitlabError } from './errors.js';
import { filteredQuery } from './filter.js';
import type { RawCamera, RawWorld } from './generated/world.js';
import { readSensorEvents } from './generated/world-table.js';
import { checkKeys } from './keys.js';
import { rawCamera } from './picking/arguments.js';
import { stageProbe } from './probe.js';
import { hasFilter, stageOptions } from './query.js';
import type { Lasso, Region, RegionOptions, SensorEvents } from './region-types.js';
import { isList, readFlag, readId, readNumbers, readVector, refuse } from './runtime/arguments.js';
import { eachFromList } from './runtime/buffers.js';
import { bindings, memory } from './runtime/instances.js';
import { decode, readFloat } from './runtime/reader.js';
import { accept } from './runtime/refusal.js';
import type { BodyId } from './types.js';

/** The most points in the outline of a lasso. */
const MAX_OUTLINE_POINTS = 100_000;

export function overlaps(world: RawWorld, region: Region, options?: RegionOptions): BodyId[] {
  return filteredQuery(options, (own) => {
    const contained = stageRegionOptions(own);
    const status = isLasso(region)
      ? world.bodiesInLasso(contained, ...readLasso(region))
      : world.bodiesInProbe(contained, ...stageProbe(region));
    return eachFromList(status, readFloat);
  });
}

export function trianglesIn(world: RawWorld, id: BodyId, region: Region, options?: RegionOptions): Uint32Array {
  readId(id, 'id');
  // The body is named, so nothing is filtered.
  const contained = stageRegionOptions(hasFilter(options) ? { ...options, filter: undefined } : options);
  const status = isLasso(region)
    ? world.trianglesInLasso(id, contained, ...readLasso(region))
    : world.trianglesInProbe(id, contained, ...stageProbe(region, 'region'));
  return new Uint32Array(memory().buffer, bindings().listAddress(), accept(status)).slice();
}

export function sensorEvents(world: RawWorld): SensorEvents {
  return decode(world.sensorEvents(), readSensorEvents);
}

export function stageRegionOptions(options: RegionOptions | undefined): boolean {
  stageOptions(options);
  return options?.contained !== undefined && readFlag(options.contained, 'contained');
}

function isLasso(region: Region): region is Lasso {
  return typeof region === 'object' && region !== null && ('outline' in region || 'camera' in region);
}

function readLasso(lasso: Lasso): [RawCamera, Float64Array] {
  checkKeys(lasso, 'a lasso', ['camera', 'outline']);
  const { camera, outline } = lasso;
  if (!isList(outline)) refuse('outline', 'a list of places on the screen', outline);
  const isFlat = typeof outline[0] === 'number';
  if (outline.length > MAX_OUTLINE_POINTS * (isFlat ? 2 : 1)) {
    throw new HitlabError('limit-exceeded', `outline is too long: it holds at most ${MAX_OUTLINE_POINTS} points`);
  }
  if (isFlat && outline.length % 2 !== 0) refuse('outline', 'two numbers for each point', outline);
  const numbers = isFlat
    ? readNumbers(outline, 'outline')
    : Array.from<unknown>(outline).flatMap((point, index) => readVector(point, `outline[${index}]`, 2));
  return [rawCamera(camera), Float64Array.from(numbers)];
}
