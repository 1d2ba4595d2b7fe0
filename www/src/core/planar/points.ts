// Points of the plane, into and out of flat lists of numbers.

import { HitlabError } from '../errors.js';
import { isList, readVector, refuse } from '../runtime/arguments.js';
import type { Vec2 } from './types.js';

/** The most corners in one polygon. */
export const MAX_CORNERS = 2_000_000;

/** A plain pair is taken as it is, because `readVector` would be a large share of the cost of `locate`. */
export function readPoint(value: unknown, name: string): Readonly<Vec2> {
  const isPlainPair =
    Array.isArray(value) && value.length === 2 && Number.isFinite(value[0]) && Number.isFinite(value[1]);
  return isPlainPair ? (value as Vec2) : readVector(value, name, 2);
}

/** The points of all the lists, one after another. `nameOf` says what an error calls a list. */
export function readPointLists(lists: ArrayLike<unknown>, nameOf: (list: number) => string) {
  const checked: ArrayLike<unknown>[] = [];
  // Not `Array.from`, which first makes room for whatever length is claimed.
  for (let number = 0; number < lists.length; number++) {
    const list = lists[number];
    checked.push(isList(list) ? list : refuse(nameOf(number), 'a list of [x, y] points', list));
  }
  const count = checked.reduce((sum, list) => sum + list.length, 0);
  if (count > MAX_CORNERS) {
    throw new HitlabError('limit-exceeded', `there are ${count} points, and the most is ${MAX_CORNERS}`);
  }
  const coordinates = new Float64Array(2 * count);
  let filled = 0;
  for (const [number, list] of checked.entries()) {
    for (let index = 0; index < list.length; index++) {
      coordinates.set(readPoint(list[index], `point ${index} of ${nameOf(number)}`), 2 * filled++);
    }
  }
  return { coordinates, lengths: Uint32Array.from(checked, (list) => list.length) };
}

/** The point at `numbers[at]`. Adding zero turns −0 into 0. */
export function pointAt(numbers: ArrayLike<number>, at: number): Vec2 {
  return [numbers[at] + 0, numbers[at + 1] + 0];
}

export function pointsIn(numbers: ArrayLike<number>): Vec2[] {
  return Array.from({ length: numbers.length / 2 }, (_, point) => pointAt(numbers, 2 * point));
}
