// What each 2D line is to the core: a polygon or a disc. A `point` is a disc with no radius, and a `ray2d` is the
// shape that it sweeps.

import { HitlabError, locate2d, Polygon, PolygonError, type Shape2, type Vec2 } from '../../core/index.js';
import { lastDigitOf, roundTo } from '../../math/numbers.js';
import { readKey } from '../kinds.js';
import type { Item, PlanarShape } from '../types.js';
import { angleOf, placedRings, positionOf, ringsOf, toWorld } from './rings.js';

/** How many digits the place of a fault is given with. */
const PLACE_DIGITS = 5;

/** The core names a place in the polygon's own coordinates. A reader looks for it where the polygon is drawn. */
function placedFault(item: Item, error: HitlabError): PlanarShape['fault'] {
  const point = error instanceof PolygonError ? error.point : undefined;
  if (!point) return { message: error.message };
  const at = toWorld(item, point);
  const size = Math.max(...[...at, ...point].map(Math.abs)) || 1;
  const step = lastDigitOf(size, PLACE_DIGITS);
  const place = `(${at.map((value) => roundTo(value, step)).join(', ')})`;
  return { message: error.message.replace(/\(.*?\)/, place), at };
}

function build(item: Item, center: Vec2, radius: number): Shape2 {
  const rings = ringsOf(item);
  if (rings.length > 0) return new Polygon(rings, { position: center, rotation: angleOf(item) });
  const disc = { center, radius };
  // The core checks a disc's numbers when it is asked about it.
  locate2d(disc, center);
  return disc;
}

export function readShape(item: Item): PlanarShape {
  const center = positionOf(item);
  const radius = readKey<number | undefined>(item, 'radius') ?? 0;
  const drawn = { item, name: item.name, center, radius, rings: placedRings(item) };
  try {
    return { ...drawn, tested: build(item, center, radius), fault: null };
  } catch (error) {
    if (!(error instanceof HitlabError) || error.code === 'not-initialised') throw error;
    return { ...drawn, tested: null, fault: placedFault(item, error) };
  }
}
