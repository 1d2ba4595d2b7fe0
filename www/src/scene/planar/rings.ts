// Where a 2D line's corners are.

import type { Vec2 } from '../../core/index.js';
import { toRadians } from '../../math/angles.js';
import { rotate2d } from '../../math/rotation.js';
import { add, toVec2 } from '../../math/vector.js';
import { readKey } from '../kinds.js';
import type { Item } from '../types.js';

/** The key that says where a line's shape is. */
export const placeKeyOf = ({ kind }: Item): string => (kind === 'ray2d' ? 'from' : 'at');
export const positionOf = (item: Item): Vec2 => readKey<Vec2>(item, placeKeyOf(item));
export const angleOf = (item: Item): number => toRadians(readKey<number | undefined>(item, 'rotate') ?? 0);

/** The outer ring and the holes, as they are written. A disc has none. */
export function ringsOf(item: Item): Vec2[][] {
  const points = readKey<Vec2[] | undefined>(item, 'points');
  return points ? [points, ...(readKey<Vec2[][] | undefined>(item, 'holes') ?? [])] : [];
}

export const toWorld = (item: Item, point: Vec2): Vec2 => toVec2(add(rotate2d(point, angleOf(item)), positionOf(item)));

/** The rings of a line, turned and moved as it says. */
export function placedRings(item: Item): Vec2[][] {
  return ringsOf(item).map((ring) => ring.map((point) => toWorld(item, point)));
}
