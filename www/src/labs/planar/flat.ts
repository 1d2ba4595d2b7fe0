// What the 2D labs share for laying out a picture. Nothing here decides a hit.

import type { Vec2 } from '../../core/index.js';
import type { LabFrame } from '../../lab-kit/lab.js';
import type { Point } from '../../math/vector.js';
import { roundStep } from '../../math/vector.js';
import type { Item } from '../../scene/index.js';

export const RADIANS_PER_DEGREE = Math.PI / 180;
/** About how many places a dragged point can land on, from the top of the picture to the bottom. */
const SNAPS_A_VIEW = 150;

export const plus = (a: Point, b: Point, times = 1): Vec2 => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a: Point, b: Point): Vec2 => plus(a, b, -1);

export function turned([x, y]: Point, radians: number): Vec2 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** Dragged points land on a fine grid, so that the text stays short and a point can be put exactly on an edge. */
export function snapped([x, y]: Point, { view }: Pick<LabFrame, 'view'>): Vec2 {
  const step = roundStep((view.orthographic?.height ?? 1) / SNAPS_A_VIEW);
  const snap = (value: number) => Number((Math.round(value / step) * step).toPrecision(15)) + 0;
  return [snap(x), snap(y)];
}

export function cornersOf({ min, max }: { min: Point; max: Point }): Vec2[] {
  return [
    [min[0], min[1]],
    [max[0], min[1]],
    [max[0], max[1]],
    [min[0], max[1]],
  ];
}

export function itemsOfKind(frame: Pick<LabFrame, 'live'>, kind: string): Item[] {
  return frame.live.scene.items.filter((item) => item.kind === kind);
}
