import type { Ray, Vec3 } from '../../../core/index.js';
import type { Handle } from '../../../input/handle.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { type Answers, compared, differenceOf, type Fault, type Part } from '../../../lab-kit/lesson/fault.js';
import { fillRegions } from '../../../lab-kit/lesson/shading.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { clamp } from '../../../math/numbers.js';
import type { Point } from '../../../math/vector.js';
import { distance, dot, mix, normalize, subtract } from '../../../math/vector.js';
import { triangleOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { textbookDistance } from './moller-trumbore.js';

const LEFT = [-2.1, 1.5, 0.1];
const BOTTOM = [-0.3, 0.2, 0.1];
const TOP = [0.4, 3.3, -0.2];
const RIGHT = [2.2, 1.8, 0.1];
/** The first triangle ends with the edge that they share. */
const CORNERS = [LEFT, BOTTOM, TOP, BOTTOM, RIGHT, TOP];
const START: Vec3 = [-2.5, 1.5, 3.5];
const RAY_COUNT = 100;
const AIMS = Array.from({ length: RAY_COUNT }, (_, index) => index);
/** How far past the wall a leak is drawn, as a share of the way to it. */
const OVERSHOOT = 1.7;

/** Both versions get the very same numbers, so these are rounded to what a 32-bit float holds. */
const asFloats = (vector: Point) => vector.map(Math.fround) as Vec3;
const seamPoint = (corners: readonly Point[], aim: number) => mix(corners[1], corners[2], (aim + 0.5) / RAY_COUNT);

function rayToSeam(origin: Vec3, corners: readonly Point[], aim: number): Ray {
  return { origin, direction: asFloats(normalize(subtract(seamPoint(corners, aim), origin))) };
}

/** It opens on whichever ray leaks nearest to the middle of the edge. */
function scene(): string {
  const corners = CORNERS.map(asFloats);
  const fromMiddle = (aim: number) => Math.abs(aim - RAY_COUNT / 2);
  const rays = AIMS.toSorted((a, b) => fromMiddle(a) - fromMiddle(b)).map((aim) => rayToSeam(START, corners, aim));
  const { direction } = rays.find((ray) => textbookDistance(ray, corners) === null) ?? rays[0];
  return `camera at (6.4, 4, 6) target (-0.6, 1.7, 0.6)
mesh wall positions (${CORNERS.map((corner) => `(${corner.join(', ')})`).join(', ')}) locked
ray look from (${START.join(', ')}) direction (${direction.join(', ')}) locked
`;
}

function start(frame: LabFrame): Part {
  function survey() {
    const subject = Subject.find(frame.live, 'mesh');
    const corners = subject && [0, 1].flatMap((index) => triangleOf(subject.body.shape, subject.body, index) ?? []);
    if (!subject || corners?.length !== 6) return undefined;
    const answer = (ray: Ray): Answers => ({ textbook: textbookDistance(ray, corners), robust: subject.cast(ray) });
    const { origin, direction } = subject.query;
    const all = AIMS.map((aim) => answer(rayToSeam(origin, corners, aim)));
    const alignment = (aim: number) => dot(normalize(subtract(seamPoint(corners, aim), origin)), direction);
    const aim = AIMS.reduce((best, each) => (alignment(each) > alignment(best) ? each : best));
    return { query: subject.query, corners, all, aim, own: answer({ origin, direction }) };
  }

  function draw(sketch: Sketch): void {
    const now = survey();
    if (!now) return;
    const { query, corners, all, aim } = now;
    const leaks = AIMS.filter((each) => differenceOf(all[each]) === 'lost');
    const beyond = (along: number) => mix(query.origin, seamPoint(corners, along), OVERSHOOT);

    sketch.face([[query.origin, corners[1], corners[2]]], { color: 'query', opacity: 0.1, ...THROUGH });
    sketch.line([corners[1], corners[2]], { color: 'ink', width: 1.25, ...THROUGH });
    const slivers = leaks.map((each) => [query.origin, seamPoint(corners, each - 0.5), seamPoint(corners, each + 0.5)]);
    fillRegions(sketch, new Map([['lost', slivers]]));
    for (const each of leaks) {
      sketch.arrow(seamPoint(corners, each), beyond(each), { color: 'miss', width: 1.25 });
      sketch.dot(seamPoint(corners, each), { color: 'miss', radius: 2.5, ...THROUGH });
    }
    const onSeam = seamPoint(corners, aim);
    sketch.line([query.origin, onSeam], { color: 'query', width: 2.5 });
    if (differenceOf(now.own)) sketch.arrow(onSeam, beyond(aim), { color: 'miss', width: 3 });
    sketch.label('seam', corners[2], 'the shared edge', 'muted', { toward: [0, 1, 0] });
  }

  // The scene's own handles round their numbers, which would take the ray off the edge.
  function handles(): Handle[] {
    const now = survey();
    if (!now) return [];
    const { query, corners, aim } = now;
    const edge = normalize(subtract(corners[2], corners[1]));
    const shoot = (origin: Vec3, at: number) => {
      const { direction } = rayToSeam(origin, corners, at);
      frame.edit(frame.live.scene.set(query.name, { from: origin, direction }));
    };
    const moveStart = (to: Vec3) => shoot(to.map((value) => Math.round(value * 128) / 128) as Vec3, aim);
    const moveAim = (to: Vec3) => {
      const share = dot(subtract(to, corners[1]), edge) / distance(corners[1], corners[2]);
      shoot(query.origin, clamp(Math.floor(share * RAY_COUNT), 0, RAY_COUNT - 1));
    };
    return [
      { id: 'look.from', label: 'The start', at: query.origin, color: 'query', move: moveStart },
      { id: 'look.aim', label: 'The aim', at: seamPoint(corners, aim), along: edge, color: 'query', move: moveAim },
    ];
  }

  function readouts() {
    const now = survey();
    if (!now) return [];
    const count = (version: keyof Answers) => now.all.filter((answers) => answers[version] === null).length;
    const value = `textbook ${count('textbook')}, hitlab ${count('robust')}`;
    return [...compared(now.own), { id: 'leaks', label: `Leaks in ${RAY_COUNT} rays`, value }];
  }

  return { draw, handles, readouts, drawsQueries: true };
}

export const leak: Fault = {
  id: 'leak',
  button: 'A leak at a shared edge',
  scene,
  story:
    'These two triangles share an edge, with no gap at all, and a hundred rays are aimed right at it. Möller–Trumbore, the test that most tutorials print, measures each triangle from its own first corner. The two round differently, so each can decide that the ray belongs to the other. In a game, that is a bullet through a wall. Drag the start, or slide the aim along the edge.',
  cure: 'Work out each edge from its own two ends and nothing else. Both triangles then get the same number, and one must take the ray.',
  legend: { lost: 'Rays that leak through the wall' },
  source: ['ray_triangle.rs', 'ray_triangle'],
  start,
};
