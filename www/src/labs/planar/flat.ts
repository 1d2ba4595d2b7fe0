// What the 2D labs share for laying out a picture. Nothing here decides a hit.

import type { Vec2 } from '../../core/index.js';
import type { LabFrame } from '../../lab-kit/lab.js';
import { roundStep, roundTo } from '../../math/numbers.js';
import type { Point } from '../../math/vector.js';
import type { Item } from '../../scene/index.js';

/** About how many places a dragged point can land on, from the top of the picture to the bottom. */
const SNAPS_A_VIEW = 150;

/** Dragged points land on a fine grid, so that the text stays short and a point can be put exactly on an edge. */
export function snapped([x, y]: Point, { view }: Pick<LabFrame, 'view'>): Vec2 {
  const step = roundStep((view.orthographic?.height ?? 1) / SNAPS_A_VIEW);
  return [roundTo(x, step), roundTo(y, step)];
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
  return frame.live.lines.items.filter((item) => item.kind === kind);
}
