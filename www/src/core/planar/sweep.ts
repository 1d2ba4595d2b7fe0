// The queries of a 2D scene, whose shapes are polygons and discs.

import { LOCATION_NAMES, readHit2 } from '../generated/extras-table.js';
import { extras } from '../runtime/instances.js';
import { decodeOrNull } from '../runtime/reader.js';
import { Polygon, rawPolygon } from './polygon.js';
import type { Hit2, Location, Vec2 } from './types.js';

/** A filled circle. With no radius it is a point, and its sweep is a ray. */
export interface Disc {
  center: Vec2;
  radius: number;
}

export type Shape2 = Polygon | Disc;

const numbersOf = ({ center, radius }: Disc) => Float64Array.of(...center, radius);

export function locateIn(shape: Shape2, point: Vec2): Location {
  if (shape instanceof Polygon) return shape.locate(point);
  return LOCATION_NAMES[extras().locateInDisc(numbersOf(shape), ...point)];
}

/** Where a shape that moves in a straight line first runs into another. */
export function sweep(moving: Shape2, direction: Vec2, target: Shape2, maxDistance: number): Hit2 | null {
  if (moving instanceof Polygon) {
    const raw = rawPolygon(moving, 'moving');
    const numbers =
      target instanceof Polygon
        ? raw.sweep(...direction, rawPolygon(target, 'target'), maxDistance)
        : raw.sweepToDisc(...direction, numbersOf(target), maxDistance);
    return decodeOrNull(numbers, readHit2);
  }
  if (target instanceof Polygon) {
    return target.circleCast({ origin: moving.center, direction }, moving.radius, { maxDistance });
  }
  return decodeOrNull(extras().sweepDisc(numbersOf(moving), ...direction, numbersOf(target), maxDistance), readHit2);
}
