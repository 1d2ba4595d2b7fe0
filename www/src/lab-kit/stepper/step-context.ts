/** A step, what it is drawn among, and the marks that most steps are drawn with. */

import type { Step, Vec3, Verdict } from '../../core/index.js';
import { addScaled, mix, type Point } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import { formatNumber } from '../../render/numbers.js';
import type { Sketch } from '../../render/sketch.js';
import { THROUGH } from '../../render/sketch.js';
import type { CastQuery, SceneBody } from '../../scene/index.js';
import { colorOf, rustName } from './trace.js';

export interface StepContext extends Pick<Step, 'numbers' | 'points'> {
  sketch: Sketch;
  step: Step;
  body: SceneBody | undefined;
  /** What became of that body in the end. */
  verdict: Verdict | undefined;
  /** Of the triangle under test. */
  corners: Vec3[] | null;
  /** Of the step's outcome. */
  color: Color;
}

export interface CastContext extends StepContext {
  query: CastQuery;
}

const PLANE_PIXELS = 44;
const NORMAL_PIXELS = 36;

/** Writes one of the step's numbers beside a point. */
export function write({ sketch, numbers }: StepContext, name: string, at: Point, toward?: Point): void {
  sketch.label(`step.${name}`, at, `${rustName(name)} ${formatNumber(numbers[name])}`, colorOf(name), { toward });
}

/** Marks a point with one of the step's numbers. */
export function pin(context: StepContext, name: string, at: Point | undefined): void {
  if (!at) return;
  context.sketch.dot(at, { color: colorOf(name), ...THROUGH });
  write(context, name, at);
}

/** Draws the length that one of the step's numbers is. */
export function measure(context: StepContext, name: string, from: Point, to: Point, width = 2.5): void {
  context.sketch.line([from, to], { color: colorOf(name), width, ...THROUGH });
  for (const end of [from, to]) context.sketch.dot(end, { color: colorOf(name), radius: 3, ...THROUGH });
  write(context, name, mix(from, to, 0.5));
}

/** The stretch of the ray between two of the step's numbers. */
export function stretch(context: StepContext, first: string, last: string): void {
  const { from, to } = context.points;
  const isReal = context.step.outcome !== 'reject';
  if (from && to) {
    context.sketch.line([from, to], { color: isReal ? colorOf(first) : 'miss', width: 5, dashed: !isReal, ...THROUGH });
  }
  pin(context, first, from);
  pin(context, last, to);
}

/** A patch of the plane through a point, with its unit normal. */
export function planeAt({ sketch }: StepContext, point: Point, normal: Point): void {
  sketch.circle(
    point,
    sketch.pixels(PLANE_PIXELS, point),
    { color: 'bounds', fill: 0.16, width: 1, ...THROUGH },
    normal,
  );
  const tip = addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point));
  sketch.arrow(point, tip, { color: 'bounds', width: 1.5, ...THROUGH });
}
