/** The constructions of the tests that any convex shape takes: shape casts, overlaps and distances. */

import { addScaled, dot, mix, type Point, scale, subtract } from '../../math/vector.js';
import { roundOf } from '../../render/shapes.js';
import { type CastStage, measure, pin, planeAt, type Stage, THROUGH, write } from './stage.js';

const AXIS_PIXELS = 90;

/** Where the shape's origin is, once it has gone so far from the start of its range. */
function originAfter({ query }: CastStage, travelled: number): Point {
  return addScaled(query.origin, query.direction, (query.options.minDistance ?? 0) + travelled);
}

function ghost({ sketch, query: { probe }, color }: CastStage, [x, y, z]: Point): void {
  if (probe)
    sketch.outline(probe.shape, { ...probe, position: [x, y, z] }, { color, fill: 0.16, width: 1.75, ...THROUGH });
}

/** The shape where it would touch, unless it never does. */
function touchdown(stage: CastStage): void {
  const { numbers, step } = stage;
  if (step.outcome === 'reject') return;
  ghost(stage, originAfter(stage, numbers.distance));
  pin(stage, 'distance', originAfter(stage, numbers.distance));
}

export const SHAPE_CAST_MARKS: Readonly<Record<string, (stage: CastStage) => void>> = {
  'cast.advance': (stage) => {
    const { body, numbers, points, step } = stage;
    const { normal } = step.directions;
    const tested = body?.collider ?? body;
    // The search leaves a round body's radius out, so its point is on the core.
    const foot = addScaled(points.point, normal, (tested && roundOf(tested.shape, tested)?.radius) ?? 0);
    ghost(stage, originAfter(stage, numbers.distance));
    planeAt(stage, foot, normal);
    if (numbers.gap > 0) measure(stage, 'gap', foot, addScaled(foot, normal, numbers.gap));
  },
  'cast.graze': (stage) => ghost(stage, originAfter(stage, stage.numbers.distance)),
  'cast.start': (stage) => {
    ghost(stage, originAfter(stage, 0));
    write(stage, 'gap', originAfter(stage, 0));
  },
  'cast.plane': (stage) => {
    const { lowest } = stage.points;
    const foot = addScaled(lowest, stage.step.directions.normal, -stage.numbers.height);
    planeAt(stage, foot, stage.step.directions.normal);
    measure(stage, 'height', lowest, foot);
  },
  'cast.axis': (stage) => {
    const { sketch, numbers, points, color, step } = stage;
    const at = (along: number) => addScaled(points.center, step.directions.axis, along);
    const spare = sketch.pixels(AXIS_PIXELS, points.center);
    const ends = [at(Math.min(numbers.low, 0) - spare), at(Math.max(numbers.high, 0) + spare)];
    sketch.line(ends, { color: 'ink', width: 1, dashed: true, arrow: true, ...THROUGH });
    sketch.line([at(numbers.low), at(numbers.high)], { color, width: 5, ...THROUGH });
    pin(stage, 'low', at(numbers.low));
    pin(stage, 'high', at(numbers.high));
  },
  'cast.corner': (stage) => {
    const marker = stage.step.outcome === 'reject' ? 'cross' : 'disc';
    touchdown(stage);
    stage.sketch.dot(stage.points.corner, { color: stage.color, marker, radius: 5, ...THROUGH });
  },
  'cast.edge': (stage) => {
    touchdown(stage);
    stage.sketch.line([stage.points.a, stage.points.b], { color: stage.color, width: 4, ...THROUGH });
  },
  'cast.range': (stage) => {
    ghost(stage, stage.points.center);
    pin(stage, 'distance', stage.points.center);
  },
};

const nearestPair = (stage: Stage) => measure(stage, 'distance', stage.points.onFirst, stage.points.onSecond);

/** For the queries that go nowhere. */
export const STILL_MARKS: Readonly<Record<string, (stage: Stage) => void>> = {
  'overlap.bounds': ({ sketch, points: { min, max } }) => {
    if (min && max) sketch.bounds({ min, max }, { color: 'bounds', fill: 0.06, dashed: true, ...THROUGH });
  },
  'overlap.body': ({ sketch, body, verdict, color }) => {
    const tested = body?.collider ?? body;
    if (tested) sketch.outline(tested.shape, tested, { color, width: 2, hidden: 'hide' });
    const { gap, hit } = verdict ?? {};
    if (hit) sketch.dot(hit.point, { color, radius: 5, ...THROUGH });
    if (!gap) return;
    sketch.line([gap.from, gap.to], { color, width: 2.5, ...THROUGH });
    for (const end of [gap.from, gap.to]) sketch.dot(end, { color, radius: 3, ...THROUGH });
  },
  'distance.plane': nearestPair,
  'gjk.start': nearestPair,
  'gjk.support': (stage) => {
    const { onFirst, onSecond } = stage.points;
    const { direction } = stage.step.directions;
    planeAt(stage, onFirst, direction);
    planeAt(stage, onSecond, scale(direction, -1));
    for (const end of [onFirst, onSecond]) stage.sketch.dot(end, { color: 'bounds', ...THROUGH });

    // The gap is between the two planes, and is drawn midway between the two points.
    const middle = mix(onFirst, onSecond, 0.5);
    const [from, to] = [onFirst, onSecond].map((end) =>
      addScaled(middle, direction, dot(subtract(end, middle), direction)),
    );
    stage.sketch.line([onFirst, from], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
    stage.sketch.line([onSecond, to], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
    measure(stage, 'gap', from, to);
  },
  'gjk.simplex': nearestPair,
  'gjk.end': nearestPair,
};
