/** The construction behind each geometric test, drawn from the numbers that the core reported. */

import type { Vec3 } from '../../core/index.js';
import type { Point } from '../../math/vector.js';
import { AXES, addScaled, cross, distance, dot, mix, normalize, rotate, subtract } from '../../math/vector.js';
import { cornersAround } from '../../render/shapes.js';
import { SHAPE_CAST_MARKS } from './convex-marks.js';
import { type CastStage, measure, pin, planeAt, stretch, THROUGH, write } from './stage.js';
import { colorOf } from './walk.js';

const RIGHT_ANGLE_PIXELS = 9;
const EDGES = ['bc', 'ca', 'ab'];
const WEIGHTS = ['wa', 'wb', 'wc'];

/** The small square at `corner`, between the ray and the line toward `other`. */
function rightAngle({ sketch, query }: CastStage, corner: Point, other: Point): void {
  const size = sketch.pixels(RIGHT_ANGLE_PIXELS, corner);
  if (distance(corner, other) < size) return;
  const side = addScaled(corner, normalize(subtract(other, corner)), size);
  const back = (point: Point) => addScaled(point, query.direction, -size);
  sketch.line([side, back(side), back(corner)], { color: 'ink', width: 1, ...THROUGH });
}

function ghost({ sketch, query, color }: CastStage, center: Point | undefined): void {
  if (center) sketch.sweptSphere(center, center, query.radius, { color, fill: 0.16, width: 1.75, ...THROUGH });
}

/** The two faces of a box that lie across one of its axes, drawn out past its edges. */
function slab({ sketch, body, query, numbers: { axis } }: CastStage): void {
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

function letters({ sketch, corners }: CastStage): void {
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

function edges(stage: CastStage): void {
  const { sketch, corners, numbers, color } = stage;
  if (!corners) return;
  const sides = EDGES.map((name) => numbers[name]);
  const crossing = weighted(corners, sides);
  EDGES.forEach((name, index) => {
    const ends = [corners[(index + 1) % 3], corners[(index + 2) % 3]];
    const isOutside = sides[index] * (sides[0] + sides[1] + sides[2]) < 0;
    sketch.line(ends, { color: colorOf(name), width: 3, dashed: isOutside, ...THROUGH });
    const middle = mix(ends[0], ends[1], 0.5);
    write(stage, name, middle, subtract(middle, corners[index]));
  });
  const marker = stage.step.outcome === 'reject' ? 'cross' : 'disc';
  if (crossing.every(Number.isFinite)) sketch.dot(crossing, { color, marker, radius: 5, ...THROUGH });
  letters(stage);
}

function weights(stage: CastStage): void {
  const { sketch, corners, numbers } = stage;
  if (!corners) return;
  const shares = WEIGHTS.map((name) => numbers[name]);
  const crossing = weighted(corners, shares);
  WEIGHTS.forEach((name, index) => {
    const part = corners.map((corner, other) => (other === index ? crossing : corner));
    sketch.polygon([part], { color: colorOf(name), fill: 0.35, width: 1, ...THROUGH });
    pin(stage, name, corners[index]);
  });
  sketch.dot(crossing, { color: 'hit', ...THROUGH });
}

function range(stage: CastStage): void {
  const { sketch, points, color, step, query } = stage;
  const at = points.point ?? points.center;
  if (!at) return;
  if (query.radius > 0) ghost(stage, at);
  sketch.dot(at, { color, marker: step.outcome === 'hit' ? 'disc' : 'cross', radius: 5.5, ...THROUGH });
  write(stage, 'distance', at);
}

function touch(stage: CastStage): void {
  const { sketch, points, color } = stage;
  ghost(stage, points.center);
  if (points.a) sketch.line([points.a, points.b], { color, width: 4, ...THROUGH });
  const touched = points.point ?? points.corner;
  if (touched)
    sketch.dot(touched, { color, marker: stage.step.outcome === 'reject' ? 'cross' : 'disc', radius: 5, ...THROUGH });
  pin(stage, 'distance', points.center);
}

function start(stage: CastStage): void {
  const { start: center, nearest } = stage.points;
  measure(stage, 'gap', addScaled(center, normalize(subtract(nearest, center)), stage.query.radius), nearest);
}

/** The face's plane, and where the line crosses it. */
function hullFace(stage: CastStage): void {
  const { sketch, query, numbers, points, step, color } = stage;
  planeAt(stage, points.foot, step.directions.normal);
  const crossing = addScaled(query.origin, query.direction, numbers.height / numbers.descent);
  if (!crossing.every(Number.isFinite)) return;
  sketch.line([points.foot, crossing], { color: 'bounds', width: 1, dashed: true, ...THROUGH });
  sketch.dot(crossing, { color, ...THROUGH });
  sketch.label('step.crossing', crossing, numbers.descent > 0 ? 'goes behind' : 'comes out', color);
}

export const TEST_MARKS: Readonly<Record<string, (stage: CastStage) => void>> = {
  'body.filter': ({ sketch, body, color }) => {
    if (body) sketch.outline(body.shape, body, { color, width: 2, hidden: 'hide' });
  },
  'mesh.bounds': (stage) => {
    const { sketch, body, color, step } = stage;
    if (body) sketch.boxEdges(cornersAround(body.shape, body), { color, width: 1.5 });
    if (step.outcome !== 'reject') stretch(stage, 'enter', 'exit');
  },
  'sphere.closest': (stage) => {
    const { center, closest } = stage.points;
    stage.sketch.line([closest, center], { color: 'ink', width: 1, dashed: true, ...THROUGH });
    stage.sketch.dot(center, { color: 'ink', radius: 3, ...THROUGH });
    rightAngle(stage, closest, center);
    measure(stage, 'along', stage.query.origin, closest, 5);
  },
  'sphere.gap': (stage) => {
    const { sketch, query, numbers, points } = stage;
    const { center, closest } = points;
    const sideways = normalize(cross(sketch.viewport.sightLine(center), subtract(closest, center)));
    const outward = dot(sideways, sideways) > 0 ? sideways : query.direction;
    sketch.sweptSphere(center, center, numbers.radius, { color: 'bounds', width: 1.25, ...THROUGH });
    measure(stage, 'radius', center, addScaled(center, outward, numbers.radius));
    rightAngle(stage, closest, center);
    measure(stage, 'gap', center, closest);
  },
  'sphere.chord': (stage) => {
    const { from, to } = stage.points;
    stage.sketch.line([from, to], { color: 'hit', width: 3, ...THROUGH });
    measure(stage, 'halfChord', from, mix(from, to, 0.5), 5);
    pin(stage, 'enter', from);
    pin(stage, 'exit', to);
  },
  'plane.height': (stage) => measure(stage, 'height', stage.query.origin, stage.points.foot),
  'plane.descent': (stage) => {
    const { origin, direction } = stage.query;
    const ahead = addScaled(origin, direction, 1);
    const up = rotate(stage.body?.rotation ?? [0, 0, 0, 1], [0, Math.sign(stage.body?.scale[1] ?? 1), 0]);
    const level = addScaled(ahead, up, stage.numbers.descent);
    stage.sketch.line([origin, level], { color: 'ink', width: 1, dashed: true, ...THROUGH });
    measure(stage, 'descent', level, ahead);
  },
  'plane.cross': (stage) => pin(stage, 'distance', stage.points.point),
  'box.parallel': slab,
  'box.slab': (stage) => {
    slab(stage);
    stretch(stage, 'near', 'far');
  },
  'box.overlap': (stage) => stretch(stage, 'enter', 'exit'),
  'cylinder.gap': (stage) => {
    const { a, b, closest } = stage.points;
    stage.sketch.sweptSphere(a, b, stage.numbers.radius, { color: 'bounds', fill: 0.1, width: 1.25, ...THROUGH });
    stage.sketch.line([a, b], { color: 'bounds', width: 3, ...THROUGH });
    pin(stage, 'gap', closest);
  },
  'cylinder.ends': (stage) => {
    const { a, b, point } = stage.points;
    if (!point) return;
    const foot = mix(a, b, stage.numbers.fraction);
    stage.sketch.line([a, b], { color: 'bounds', width: 3, ...THROUGH });
    stage.sketch.line([a, foot, point], { color: stage.color, width: 1.25, dashed: true, ...THROUGH });
    pin(stage, 'fraction', foot);
    pin(stage, 'enter', point);
  },
  'cylinder.wall': (stage) => {
    const { axis, closest } = stage.points;
    const up = rotate(stage.body?.rotation ?? [0, 0, 0, 1], AXES[1]);
    stage.sketch.circle(axis, stage.numbers.radius, { color: 'bounds', fill: 0.1, width: 1.25, ...THROUGH }, up);
    measure(stage, 'gap', axis, closest);
  },
  'cylinder.caps': (stage) => stretch(stage, 'enter', 'exit'),
  'cone.slope': (stage) => measure(stage, 'gap', stage.points.tip, stage.points.closest),
  'hull.face': hullFace,
  'hull.span': (stage) => {
    const { from, to } = stage.points;
    if (from && to) stage.sketch.line([from, to], { color: 'hit', width: 5, ...THROUGH });
    pin(stage, 'enter', from);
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
  'sweep.parallel': (stage) => ghost(stage, stage.query.origin),
  'sweep.edge': touch,
  'sweep.corner': touch,
  'sweep.start': start,
  'sweep.convex': (stage) => (stage.step.outcome === 'reject' ? ghost(stage, stage.points.center) : touch(stage)),
  'sweep.range': range,
  ...SHAPE_CAST_MARKS,
};
