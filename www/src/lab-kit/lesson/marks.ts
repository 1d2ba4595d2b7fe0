/** The marks of a geometry book. All show through solids. */

import type { Point } from '../../math/vector.js';
import { addScaled, distance, mix, normalize, subtract } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import { formatNumber } from '../../render/numbers.js';
import type { Sketch } from '../../render/sketch.js';
import type { Readout } from '../lab.js';

export const THROUGH = { hidden: 'show' } as const;

const RIGHT_ANGLE_PIXELS = 9;
/** Leaves room for labels between a length and its dimension line. */
const OFFSET_PIXELS = 44;

export interface Measure {
  name: string;
  value: number;
  color: Color;
  /** A direction in the world. The label prefers that side. */
  toward?: Point;
}

/** A length, with its name and its number beside it. */
export function measure(sketch: Sketch, from: Point, to: Point, { name, value, color, toward }: Measure): void {
  sketch.line([from, to], { color, width: 3, ...THROUGH });
  sketch.label(name, mix(from, to, 0.5), `${name} ${formatNumber(value)}`, color, { toward });
}

/** A length that is drawn to one side of what it measures, as on a plan. */
export function dimension(sketch: Sketch, from: Point, to: Point, options: Measure & { toward: Point }): void {
  const { name, value, color, toward } = options;
  const aside = (point: Point, pixels: number) => addScaled(point, normalize(toward), sketch.pixels(pixels, from));
  const style = { color, width: 1.25, ...THROUGH };
  for (const end of [from, to]) sketch.line([aside(end, 8), aside(end, OFFSET_PIXELS + 5)], style);
  sketch.line([aside(from, OFFSET_PIXELS), aside(to, OFFSET_PIXELS)], style);
  sketch.label(name, aside(mix(from, to, 0.5), OFFSET_PIXELS), `${name} ${formatNumber(value)}`, color, { toward });
}

/** The small square at `corner`, between the lines to two other points. */
export function rightAngle(sketch: Sketch, corner: Point, first: Point, second: Point): void {
  const size = sketch.pixels(RIGHT_ANGLE_PIXELS, corner);
  if (Math.min(distance(corner, first), distance(corner, second)) < 1.5 * size) return;
  const toward = (from: Point, end: Point) => addScaled(from, normalize(subtract(end, corner)), size);
  const corners = [toward(corner, first), toward(toward(corner, first), second), toward(corner, second)];
  sketch.line(corners, { color: 'ink', width: 1, ...THROUGH });
}

/** What became of a lesson's body. */
export function verdictReadout(label: string, subject: { hit: unknown; verdict?: string } | undefined): Readout {
  return { id: 'verdict', label, value: subject?.verdict ?? 'nothing to test', color: subject?.hit ? 'hit' : 'miss' };
}
