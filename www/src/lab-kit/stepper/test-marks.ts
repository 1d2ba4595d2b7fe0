/** The construction behind each geometric test, drawn from the numbers that the core reported. */

import type { Vec3 } from '../../core/index.js';
import { rotate } from '../../math/rotation.js';
import type { Point } from '../../math/vector.js';
import { AXES, addScaled, cross, distance, dot, mix, normalize, subtract } from '../../math/vector.js';
import { cornersAround } from '../../render/shapes.js';
import { THROUGH } from '../../render/sketch.js';
import { SHAPE_CAST_MARKS } from './convex-marks.js';
import { type CastContext, measure, pin, planeAt, stretch, write } from './step-context.js';
import { colorOf } from './trace.js';

const RIGHT_ANGLE_PIXELS = 9;
const EDGES = ['bc', 'ca', 'ab'];
const WEIGHTS = ['wa', 'wb', 'wc'];

/** The small square at `corner`, between the ray and the line toward `other`. */
function rightAngle({ sketch, query }: CastContext, corner: Point, other: Point): void {
  const size = sketch.pixels(RIGHT_ANGLE_PIXELS, corner);
  if (distance(corner, other) < size) return;
  const side = addScaled(corner, normalize(subtract(other, corner)), size);
  const back = (point: Point) => addScaled(point, query.direction, -size);
  sketch.line([side, back(side), back(corner)], { color: 'ink', width: 1, ...THROUGH });
}

function ghost({ sketch, query, color }: CastContext, center: Point | undefined): void {
  if (center) sketch.sweptSphere(center, center, query.radius, { color, fill: 0.16, width: 1.75, ...THROUGH });
}

/** The two faces of a box that lie across one of its axes, drawn out past its edges. */
function slab({ sketch, body, query, numbers: { axis } }: CastContext): void {
  const box = body?.collider ?? body;
  if (box?.shape.type !== 'box') return;
  const halves = box.shape.halfExtents.map((half, index) => Math.abs(half * box.scale[index]) + query.radius);
  const [across, u, v] = [axis, (axis + 1) % 3, (axis + 2) % 3].map((index) =>
    rotate(
      box.rotation,
      addScaled([0, 0, 0], AXES[index], halves[index] + (index === axis ? 0 : Math.max(...halves) * 0.6)),
    ),
  );
  for (const side of [-1, 1]) {
    const middle = addScaled(box.position, across, side);
    const ring = [-1, 1].flatMap((a) => [a, -a].map((b) => addScaled(addScaled(middle, u, a), v, b)));
    sketch.polygon([ring], { color: 'bounds', fill: 0.13, width: 1 });
  }
}

function letters({ sketch, corners }: CastContext): void {
  corners?.forEach((corner, index) => {
    const toward = subtract(corner, mix(corners[(index + 1) % 3], corners[(index + 2) % 3], 0.5));
    sketch.label(`step.corner${index}`, corner, 'abc'[index], 'muted', { toward });
  });
}

/** The place that has these shares of the three corners. */
function weighted([a, b, c]: Vec3[], shares: number[]): Vec3 {
  const sum = shares[0] + shares[1] + shares[2];
  return addScaled(mix(a, b, shares[1] / sum), subtract(c, a), shares[2] / sum);
}

function edges(context: CastContext): void {
  const { sketch, corners, numbers, color } = context;
  if (!corners) return;
  const sides = EDGES.map((name) => numbers[name]);
  const crossing = weighted(corners, sides);
  EDGES.forEach((name, index) => {
    const ends = [corners[(index + 1) % 3], corners[(index + 2) % 3]];
    const isOutside = sides[index] * (sides[0] + sides[1] + sides[2]) < 0;
    sketch.line(ends, { color: colorOf(name), width: 3, dashed: isOutside, ...THROUGH });
    const middle = mix(ends[0], ends[1], 0.5);
    write(context, name, middle, subtract(middle, corners[index]));
  });
  const marker = context.step.outcome === 'reject' ? 'cross' : 'disc';
  if (crossing.every(Number.isFinite)) sketch.dot(crossing, { color, marker, radius: 5, ...THROUGH });
  letters(context);
}

function weights(context: CastContext): void {
  const { sketch, corners, numbers } = context;
  if (!corners) return;
  const shares = WEIGHTS.map((name) => numbers[name]);
  const crossing = weighted(corners, shares);
  WEIGHTS.forEach((name, index) => {
    const part = corners.map((corner, other) => (other === index ? crossing : corner));
    sketch.polygon([part], { color: colorOf(name), fill: 0.35, width: 1, ...THROUGH });
    pin(context, name, corners[index]);
  });
  sketch.dot(crossing, { color: 'hit', ...THROUGH });
}

function range(context: CastContext): void {
  const { sketch, points, color, step, query } = context;
  const at = points.point ?? points.center;
  if (!at) return;
  if (query.radius > 0) ghost(context, at);
  sketch.dot(at, { color, marker: step.outcome === 'hit' ? 'disc' : 'cross', radius: 5.5, ...THROUGH });
  write(context, 'distance', at);
}

function touch(context: CastContext): void {
  const { sketch, points, color } = context;
  ghost(context, points.center);
  if (points.a) sketch.line([points.a, points.b], { color, width: 4, ...THROUGH });
  const touched = points.point ?? points.corner;
  if (touched)
    sketch.dot(touched, { color, marker: context.step.outcome === 'reject' ? 'cross' : 'disc', radius: 5, ...THROUGH });
  pin(context, 'distance', points.center);
}

function start(context: CastContext): void {
  const { start: center, nearest } = context.points;
  measure(context, 'gap', addScaled(center, normalize(subtract(nearest, center)), context.query.radius), nearest);
}

/** The face's plane, and where the line crosses it. */
function hullFace(context: CastContext): void {
  const { sketch, query, numbers, points, step, color } = context;
  planeAt(context, points.foot, step.directions.normal);
  const crossing = addScaled(query.origin, query.direction, numbers.height / numbers.descent);
  if (!crossing.every(Number.isFinite)) return;
  sketch.line([points.foot, crossing], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
  sketch.dot(crossing, { color, ...THROUGH });
  sketch.label('step.crossing', crossing, numbers.descent > 0 ? 'goes behind' : 'comes out', color);
}

export const TEST_MARKS: Readonly<Record<string, (context: CastContext) => void>> = {
  'body.filter': ({ sketch, body, color }) => {
    if (body) sketch.outline(body.shape, body, { color, width: 2, hidden: 'hide' });
  },
  'mesh.bounds': (context) => {
    const { sketch, body, color, step } = context;
    if (body) sketch.boxEdges(cornersAround(body.shape, body), { color, width: 1.5 });
    if (step.outcome !== 'reject') stretch(context, 'enter', 'exit');
  },
  'sphere.closest': (context) => {
    const { center, closest } = context.points;
    context.sketch.line([closest, center], { color: 'ink', width: 1, dashed: true, ...THROUGH });
    context.sketch.dot(center, { color: 'ink', radius: 3, ...THROUGH });
    rightAngle(context, closest, center);
    measure(context, 'along', context.query.origin, closest, 5);
  },
  'sphere.gap': (context) => {
    const { sketch, query, numbers, points } = context;
    const { center, closest } = points;
    const sideways = normalize(cross(sketch.viewport.sightLine(center), subtract(closest, center)));
    const outward = dot(sideways, sideways) > 0 ? sideways : query.direction;
    sketch.sweptSphere(center, center, numbers.radius, { color: 'bounds', width: 1.25, ...THROUGH });
    measure(context, 'radius', center, addScaled(center, outward, numbers.radius));
    rightAngle(context, closest, center);
    measure(context, 'gap', center, closest);
  },
  'sphere.chord': (context) => {
    const { from, to } = context.points;
    context.sketch.line([from, to], { color: 'hit', width: 3, ...THROUGH });
    measure(context, 'halfChord', from, mix(from, to, 0.5), 5);
    pin(context, 'enter', from);
    pin(context, 'exit', to);
  },
  'plane.height': (context) => measure(context, 'height', context.query.origin, context.points.foot),
  'plane.descent': (context) => {
    const { origin, direction } = context.query;
    const ahead = addScaled(origin, direction, 1);
    const up = rotate(context.body?.rotation ?? [0, 0, 0, 1], [0, Math.sign(context.body?.scale[1] ?? 1), 0]);
    const level = addScaled(ahead, up, context.numbers.descent);
    context.sketch.line([origin, level], { color: 'ink', width: 1, dashed: true, ...THROUGH });
    measure(context, 'descent', level, ahead);
  },
  'plane.cross': (context) => pin(context, 'distance', context.points.point),
  'box.parallel': slab,
  'box.slab': (context) => {
    slab(context);
    stretch(context, 'near', 'far');
  },
  'box.overlap': (context) => stretch(context, 'enter', 'exit'),
  'cylinder.gap': (context) => {
    const { a, b, closest } = context.points;
    context.sketch.sweptSphere(a, b, context.numbers.radius, { color: 'bounds', fill: 0.1, width: 1.25, ...THROUGH });
    context.sketch.line([a, b], { color: 'bounds', width: 3, ...THROUGH });
    pin(context, 'gap', closest);
  },
  'cylinder.ends': (context) => {
    const { a, b, point } = context.points;
    if (!point) return;
    const foot = mix(a, b, context.numbers.fraction);
    context.sketch.line([a, b], { color: 'bounds', width: 3, ...THROUGH });
    context.sketch.line([a, foot, point], { color: context.color, width: 1.25, dashed: true, ...THROUGH });
    pin(context, 'fraction', foot);
    pin(context, 'enter', point);
  },
  'cylinder.wall': (context) => {
    const { axis, closest } = context.points;
    const up = rotate(context.body?.rotation ?? [0, 0, 0, 1], AXES[1]);
    context.sketch.circle(axis, context.numbers.radius, { color: 'bounds', fill: 0.1, width: 1.25, ...THROUGH }, up);
    measure(context, 'gap', axis, closest);
  },
  'cylinder.caps': (context) => stretch(context, 'enter', 'exit'),
  'cone.slope': (context) => measure(context, 'gap', context.points.tip, context.points.closest),
  'hull.face': hullFace,
  'hull.span': (context) => {
    const { from, to } = context.points;
    if (from && to) context.sketch.line([from, to], { color: 'hit', width: 5, ...THROUGH });
    pin(context, 'enter', from);
  },
  'triangle.view': letters,
  'triangle.edge-on': letters,
  'triangle.edges': edges,
  'triangle.rim': edges,
  'triangle.weights': weights,
  'triangle.side': ({ sketch, points, numbers, color }) => {
    sketch.dot(points.point, { color, radius: 5, ...THROUGH });
    sketch.label('step.front', points.point, numbers.front ? 'front' : 'back', color);
  },
  'triangle.range': range,
  'solid.start': start,
  'solid.range': range,
  'sweep.plane': touch,
  'sweep.face': touch,
  'sweep.parallel': (context) => ghost(context, context.query.origin),
  'sweep.edge': touch,
  'sweep.corner': touch,
  'sweep.start': start,
  'sweep.convex': (context) =>
    context.step.outcome === 'reject' ? ghost(context, context.points.center) : touch(context),
  'sweep.range': range,
  ...SHAPE_CAST_MARKS,
};
