/** The axes that the core tries on two boxes, and the boxes' shadows on any axis. */

import type { Separation, Step, Vec3 } from '../../../core/index.js';
import { pairOf } from '../../../lab-kit/lesson/pair.js';
import type { BodyOf } from '../../../lab-kit/lesson/subject.js';
import { dot, type Point } from '../../../math/vector.js';
import { cornersAround } from '../../../render/shapes.js';
import type { LiveScene, SceneBody } from '../../../scene/index.js';

export type Boxes = readonly [BodyOf<'box'>, BodyOf<'box'>];

/** A box's projection on an axis. */
export interface Projection {
  low: number;
  high: number;
}

export interface Candidate {
  axis: Vec3;
  /** Negative where the shadows overlap. */
  gap: number;
  /** The box whose face it is the normal of, or an edge of each. */
  from: 0 | 1 | 'edges';
}

export interface AxisTest {
  boxes: Boxes;
  /** One for each candidate, and then one for the best. */
  steps: readonly Step[];
  candidates: readonly Candidate[];
  best: Separation;
}

/** The core tries the second box's faces, and then the first's. */
const FACES_EACH = 3;
/** A gap of less than this share of the shadows' lengths is only rounding. */
const NOISE = 1e-9;

const isBox = (body: SceneBody): body is BodyOf<'box'> => body.shape.type === 'box' && !body.collider && !body.shear;

const tests = new WeakMap<readonly SceneBody[], AxisTest>();

/** The core's test of the scene's first two boxes. */
export function axisTestOf(live: LiveScene): AxisTest | undefined {
  const boxes = pairOf(live, isBox);
  if (!boxes || tests.has(live.bodies)) return tests.get(live.bodies);
  const { result, steps } = live.world.explainSeparation(boxes[0].id, boxes[1].id);
  const candidates = steps
    .filter(({ label }) => label === 'sat.axis')
    .map(({ directions, numbers }, index): Candidate => {
      const owner = index < FACES_EACH ? 1 : 0;
      return { axis: directions.axis, gap: numbers.gap, from: numbers.fromEdges ? 'edges' : owner };
    });
  const test = { boxes, steps, candidates, best: result };
  tests.set(live.bodies, test);
  return test;
}

export function projectionOf(box: SceneBody, axis: Point): Projection {
  const places = cornersAround(box.shape, box).map((corner) => dot(corner, axis));
  return { low: Math.min(...places), high: Math.max(...places) };
}

/** Both shadows, and the stretch from the first end to the last start. That runs backward where they overlap. */
export function projectionsOf(boxes: Boxes, axis: Point) {
  const projections = boxes.map((box) => projectionOf(box, axis));
  const firstEnd = Math.min(...projections.map(({ high }) => high));
  const lastStart = Math.max(...projections.map(({ low }) => low));
  // This is the core's measure: where one shadow holds the other, it is the least move that parts them.
  const gaps = [projections[0].low - projections[1].high, projections[1].low - projections[0].high];
  const ahead = gaps[0] > gaps[1] ? 0 : 1;
  const isNoise = Math.abs(gaps[ahead]) < NOISE * (projections[0].high - projections[0].low);
  return { projections, firstEnd, lastStart, ahead, gap: isNoise ? 0 : gaps[ahead] };
}
