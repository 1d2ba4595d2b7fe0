// The 2D queries that take a disc as well as a polygon.

import { LOCATION_NAMES, readHit2 } from '../generated/extras-table.js';
import { readNumber, readOptions } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decodeOrNull } from '../runtime/reader.js';
import type { Vec2Like } from '../types.js';
import { readPoint } from './points.js';
import { Polygon, rawPolygon, readReach } from './polygon.js';
import type { Disc, Hit2, Location, Vec2 } from './types.js';

export type Shape2 = Polygon | Disc;

function readDisc(disc: Disc, name: string): { center: Readonly<Vec2>; radius: number } {
  const { center, radius } = readOptions(disc, name, ['center', 'radius']);
  return { center: readPoint(center, `${name}.center`), radius: readNumber(radius, `${name}.radius`) };
}

function numbersOf(disc: Disc, name: string): Float64Array {
  const { center, radius } = readDisc(disc, name);
  return Float64Array.of(...center, radius);
}

/** Where a point lies. One within rounding of a disc's rim is on its boundary. */
export function locate2d(shape: Shape2, point: Vec2Like): Location {
  if (shape instanceof Polygon) return shape.locate(point);
  return LOCATION_NAMES[extras().locateInDisc(numbersOf(shape, 'shape'), ...readPoint(point, 'point'))];
}

/** Where a shape that moves in a straight line, without turning, first runs into another. */
export function sweep2d(
  moving: Shape2,
  direction: Vec2Like,
  target: Shape2,
  options: { maxDistance?: number } = {},
): Hit2 | null {
  const aim = readPoint(direction, 'direction');
  const reach = readReach(options);
  if (moving instanceof Polygon) {
    const raw = rawPolygon(moving, 'moving');
    const numbers =
      target instanceof Polygon
        ? raw.sweep(...aim, rawPolygon(target, 'target'), reach)
        : raw.sweepToDisc(...aim, numbersOf(target, 'target'), reach);
    return decodeOrNull(numbers, readHit2);
  }
  if (target instanceof Polygon) {
    const { center, radius } = readDisc(moving, 'moving');
    return target.circleCast({ origin: center, direction }, radius, options);
  }
  const numbers = extras().sweepDisc(numbersOf(moving, 'moving'), ...aim, numbersOf(target, 'target'), reach);
  return decodeOrNull(numbers, readHit2);
}
