/** Writes a ray the other way, with an end or with a direction and a range, and keeps its answer. */

import type { Vec3 } from '../../core/index.js';
import { roundStep, toDigits } from '../../math/numbers.js';
import { addScaled, distance, length, subtract } from '../../math/vector.js';
import { type Item, readKey, type SceneHit, type Values } from '../../scene/index.js';

/** Enough digits to keep a graze, without the noise that arithmetic adds to short decimals. */
const tidy = (value: number) => toDigits(value, 12);

/** An endless ray ends past its last hit, and no nearer than `usualLength`. */
export function aimedByEnd(item: Item, hits: readonly SceneHit[], usualLength: number): Values {
  const direction = readKey<Vec3>(item, 'direction');
  const range = readKey<number | undefined>(item, 'range');
  // An end at the start would give no direction.
  if (range === 0) return { to: addScaled(readKey<Vec3>(item, 'from'), direction, 1).map(tidy) };
  const lastNeeded = Math.max(hits.at(-1)?.distance ?? 0, readKey<number>(item, 'minDistance'));
  const least = Math.max(1.2 * lastNeeded, usualLength) / length(direction);
  // A round multiple of the direction keeps the numbers short.
  const step = roundStep(least / 10);
  const times = range === undefined ? Math.ceil(least / step) * step : range / length(direction);
  return { to: addScaled(readKey<Vec3>(item, 'from'), direction, times).map(tidy), range: undefined };
}

export function aimedByDirection(item: Item): Values {
  const from = readKey<Vec3>(item, 'from');
  const to = readKey<Vec3>(item, 'to');
  const range = Math.min(distance(from, to), readKey<number | undefined>(item, 'range') ?? Infinity);
  return { direction: subtract(to, from).map(tidy), range: tidy(range) };
}
