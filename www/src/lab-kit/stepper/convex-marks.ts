/** The constructions of the tests that any convex shape takes: shape casts, overlaps and distances. */

import { addScaled, dot, mix, type Point, scale, subtract } from '../../math/vector.js';
import { roundOf } from '../../render/shapes.js';
import { THROUGH } from '../../render/sketch.js';
import { type CastContext, measure, pin, planeAt, type StepContext, write } from './step-context.js';

const AXIS_PIXELS = 90;

/** Where the shape's origin is, once it has gone so far from the start of its range. */
function originAfter({ query }: CastContext, travelled: number): Point {
  return addScaled(query.origin, query.direction, (query.options.minDistance ?? 0) + travelled);
}

function ghost({ sketch, query: { probe }, color }: CastContext, [x, y, z]: Point): void {
  if (probe)
    sketch.outline(probe.shape, { ...probe, position: [x, y, z] }, { color, fill: 0.16, width: 1.75, ...THROUGH });
}

/** The shape where it would touch, unless it never does. */
function touchdown(context: CastContext): void {
  const { numbers, step } = context;
  if (step.outcome === 'reject') return;
  ghost(context, originAfter(context, numbers.distance));
  pin(context, 'distance', originAfter(context, numbers.distance));
}

export const SHAPE_CAST_MARKS: Readonly<Record<string, (context: CastContext) => void>> = {
  'cast.advance': (context) => {
    const { body, numbers, points, step } = context;
    const { normal } = step.directions;
    const tested = body?.collider ?? body;
    // The search leaves a round body's radius out, so its point is on the core.
    const foot = addScaled(points.point, normal, (tested && roundOf(tested.shape, tested)?.radius) ?? 0);
    ghost(context, originAfter(context, numbers.distance));
    planeAt(context, foot, normal);
    if (numbers.gap > 0) measure(context, 'gap', foot, addScaled(foot, normal, numbers.gap));
  },
  'cast.graze': (context) => ghost(context, originAfter(context, context.numbers.distance)),
  'cast.start': (context) => {
    ghost(context, originAfter(context, 0));
    write(context, 'gap', originAfter(context, 0));
  },
  'cast.plane': (context) => {
    const { lowest } = context.points;
    const foot = addScaled(lowest, context.step.directions.normal, -context.numbers.height);
    planeAt(context, foot, context.step.directions.normal);
    measure(context, 'height', lowest, foot);
  },
  'cast.axis': (context) => {
    const { sketch, numbers, points, color, step } = context;
    const at = (along: number) => addScaled(points.center, step.directions.axis, along);
    const spare = sketch.pixels(AXIS_PIXELS, points.center);
    const ends = [at(Math.min(numbers.low, 0) - spare), at(Math.max(numbers.high, 0) + spare)];
    sketch.line(ends, { color: 'ink', width: 1, dashed: true, arrow: true, ...THROUGH });
    sketch.line([at(numbers.low), at(numbers.high)], { color, width: 5, ...THROUGH });
    pin(context, 'low', at(numbers.low));
    pin(context, 'high', at(numbers.high));
  },
  'cast.corner': (context) => {
    const marker = context.step.outcome === 'reject' ? 'cross' : 'disc';
    touchdown(context);
    context.sketch.dot(context.points.corner, { color: context.color, marker, radius: 5, ...THROUGH });
  },
  'cast.edge': (context) => {
    touchdown(context);
    context.sketch.line([context.points.a, context.points.b], { color: context.color, width: 4, ...THROUGH });
  },
  'cast.range': (context) => {
    ghost(context, context.points.center);
    pin(context, 'distance', context.points.center);
  },
};

const nearestPair = (context: StepContext) =>
  measure(context, 'distance', context.points.onFirst, context.points.onSecond);

/** For overlaps and distances, which have no direction. */
export const STILL_MARKS: Readonly<Record<string, (context: StepContext) => void>> = {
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
  'gjk.support': (context) => {
    const { onFirst, onSecond } = context.points;
    const { direction } = context.step.directions;
    planeAt(context, onFirst, direction);
    planeAt(context, onSecond, scale(direction, -1));
    for (const end of [onFirst, onSecond]) context.sketch.dot(end, { color: 'bounds', ...THROUGH });

    // The gap is between the two planes, and is drawn midway between the two points.
    const middle = mix(onFirst, onSecond, 0.5);
    const [from, to] = [onFirst, onSecond].map((end) =>
      addScaled(middle, direction, dot(subtract(end, middle), direction)),
    );
    context.sketch.line([onFirst, from], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
    context.sketch.line([onSecond, to], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
    measure(context, 'gap', from, to);
  },
  'gjk.simplex': nearestPair,
  'gjk.end': nearestPair,
};
