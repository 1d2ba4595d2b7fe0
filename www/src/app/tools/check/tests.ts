/** The functions that can be checked, and the cases that each is tried on. */

import type { Vec3 } from '../../../core/index.js';

/** Everything is in the units and axes of a scene. A direction here need not be a unit vector. */
export interface Trial {
  /** What is special about it. A random case has no name. */
  name?: string;
  origin: Vec3;
  direction: Vec3;
  /** Of the moving sphere; 0 for a ray. */
  radius: number;
  target: Target;
}

export type Target =
  | { type: 'sphere'; center: Vec3; radius: number }
  | { type: 'box'; min: Vec3; max: Vec3 }
  | { type: 'triangle'; a: Vec3; b: Vec3; c: Vec3 };

export interface Test {
  label: string;
  /** The function's usual name, and its parameters. */
  name: string;
  parameters: string;
  target: Target['type'];
  isSweep: boolean;
  edgeCases: Trial[];
}

type Row = [name: string, origin: Vec3, direction: Vec3, target?: Target];

const trials = (usual: Target, radius: number, rows: Row[]): Trial[] =>
  rows.map(([name, origin, direction, target = usual]) => ({ name, origin, direction, radius, target }));

const BALL = { type: 'sphere', center: [0, 0, 0], radius: 1 } satisfies Target;
const CUBE = { type: 'box', min: [-1, -1, -1], max: [1, 1, 1] } satisfies Target;
const SAIL = { type: 'triangle', a: [0, 0, 0], b: [2, 0, 0], c: [0, 2, 0] } satisfies Target;
const TINY = 2 ** -16;
const RIGHT: Vec3 = [1, 0, 0];
const AHEAD: Vec3 = [0, 0, -1];

// Cases on a boundary use numbers that floats hold exactly, so that a right function cannot fail them by rounding.
export const TESTS = {
  raySphere: {
    label: 'Ray–sphere',
    name: 'raySphere',
    parameters: 'origin, direction, center, radius',
    target: 'sphere',
    isSweep: false,
    edgeCases: trials(BALL, 0, [
      ['straight at the centre', [-3, 0, 0], RIGHT],
      ['well to one side', [-3, 2, 0], RIGHT],
      ['the sphere is behind the start', [3, 0, 0], RIGHT],
      ['the ray starts at the centre', [0, 0, 0], RIGHT],
      ['the ray starts inside, past the centre', [0.5, 0, 0], RIGHT],
      ['the ray starts inside, before the centre', [-0.5, 0, 0], RIGHT],
      ['the hit is nearer than 1', [-1.5, 0, 0], RIGHT],
      ['the ray just touches', [-3, 1, 0], RIGHT],
      ['the ray just misses', [-3, 1.001, 0], RIGHT],
      ['the sphere is tiny', [-1, 0, 0], RIGHT, { ...BALL, radius: TINY }],
      ['a miss from very far away', [-1e9, 1.5, 0], RIGHT],
    ]),
  },
  rayTriangle: {
    label: 'Ray–triangle',
    name: 'rayTriangle',
    parameters: 'origin, direction, a, b, c',
    target: 'triangle',
    isSweep: false,
    edgeCases: trials(SAIL, 0, [
      ['through the middle', [0.5, 0.5, 3], AHEAD],
      ['outside the edge b–c', [2, 2, 3], AHEAD],
      ['outside the edge a–b', [1, -1, 3], AHEAD],
      ['outside the edge c–a', [-1, 1, 3], AHEAD],
      ['the triangle is behind the start', [0.5, 0.5, -3], AHEAD],
      ['from the back', [0.5, 0.5, -3], [0, 0, 1]],
      ['the hit is nearer than 1', [0.5, 0.5, 0.5], AHEAD],
      ['exactly on the edge a–b', [1, 0, 3], AHEAD],
      ['exactly on the edge b–c', [1, 1, 3], AHEAD],
      ['exactly on the edge c–a', [0, 1, 3], AHEAD],
      ['exactly on a corner', [2, 0, 3], AHEAD],
      ['parallel to the triangle', [-3, 0.5, 1], RIGHT],
      ["in the triangle's own plane", [-3, 0.5, 0], RIGHT],
      ['the triangle is tiny', [TINY / 4, TINY / 4, 4 * TINY], AHEAD, { ...SAIL, b: [TINY, 0, 0], c: [0, TINY, 0] }],
      ['the triangle has no area', [1, 1, 3], AHEAD, { ...SAIL, c: [1, 0, 0] }],
    ]),
  },
  rayBox: {
    label: 'Ray–box',
    name: 'rayBox',
    parameters: 'origin, direction, min, max',
    target: 'box',
    isSweep: false,
    edgeCases: trials(CUBE, 0, [
      ['along an axis', [-3, 0, 0], RIGHT],
      ['backward along an axis', [0, 0, 3], AHEAD],
      ['along an axis, beside the box', [-3, 2, 0], RIGHT],
      ['the box is behind the start', [3, 0, 0], RIGHT],
      ['the ray starts inside', [0, 0, 0], RIGHT],
      ['the hit is nearer than 1', [-1.5, 0, 0], RIGHT],
      ['the ray runs along the top face', [-3, 1, 0], RIGHT],
      ['the ray runs along the bottom face', [-3, -1, 0], RIGHT],
      ['the direction has a −0 in it', [3, 0, 0], [-1, -0, -0]],
      ['straight at a corner', [3, 3, 3], [-1, -1, -1]],
      ['past a corner', [-3, 0, 0], [1, 1, 0]],
    ]),
  },
  sweepSphere: {
    label: 'Sweep–sphere',
    name: 'sweepSphere',
    parameters: 'origin, direction, sweepRadius, center, radius',
    target: 'sphere',
    isSweep: true,
    edgeCases: trials(BALL, 1, [
      ['head on', [-4, 0, 0], RIGHT],
      ['well to one side', [-4, 3, 0], RIGHT],
      ['the centre misses, but the sphere does not', [-4, 1.5, 0], RIGHT],
      ['the other sphere is behind the start', [4, 0, 0], RIGHT],
      ['they overlap at the start', [-1, 0, 0], RIGHT],
      ['they overlap, and are moving apart', [1, 0, 0], RIGHT],
      ['the hit is nearer than 1', [-2.5, 0, 0], RIGHT],
      ['a miss from very far away', [-1e9, 2.5, 0], RIGHT],
    ]),
  },
  sweepTriangle: {
    label: 'Sweep–triangle',
    name: 'sweepTriangle',
    parameters: 'origin, direction, radius, a, b, c',
    target: 'triangle',
    isSweep: true,
    edgeCases: trials(SAIL, 1, [
      ['onto the face', [0.5, 0.5, 3], AHEAD],
      ['onto the back of the face', [0.5, 0.5, -3], [0, 0, 1]],
      ['well to one side', [4, 4, 3], AHEAD],
      ['the sphere clips an edge', [1, -0.5, 3], AHEAD],
      ['the sphere clips a corner', [-0.5, -0.5, 3], AHEAD],
      ['past a corner, within reach of both edge lines', [-0.8, -0.8, 3], AHEAD],
      ["along the triangle's plane, into an edge", [-3, 1, 0], RIGHT],
      ['along an edge, into a corner', [-3, 0, 0], RIGHT],
      ['the triangle is behind the start', [0.5, 0.5, -3], AHEAD],
      ['they overlap at the start', [0.5, 0.5, 0.5], AHEAD],
    ]),
  },
} satisfies Record<string, Test>;

export type TestId = keyof typeof TESTS;

/** The same cases at every run, so that a mended function meets the case that it failed. */
export function randomTrials({ target: type, isSweep }: Test, count: number): Trial[] {
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  return Array.from({ length: count }, (_, index) => {
    // Some cases have whole numbers, so that a fault is likely to have a simple one.
    const parts = [1, 2, 100][index % 3];
    const round = (value: number) => Math.round(value * parts) / parts + 0;
    const size = () => round(1 + random());
    const point = (reach: number) => [0, 1, 2].map(() => round((2 * random() - 1) * reach)) as Vec3;
    const middle = point(1);
    const origin = point(5);
    const aim = point(2.5);
    const corner = (sign: number) => middle.map((value) => round(value + sign * size())) as Vec3;
    const targets: Record<Target['type'], () => Target> = {
      sphere: () => ({ type: 'sphere', center: middle, radius: size() }),
      box: () => ({ type: 'box', min: corner(-1), max: corner(1) }),
      triangle: () => ({ type: 'triangle', a: point(3), b: point(3), c: point(3) }),
    };
    const direction = aim.map((value, axis) => round(value - origin[axis])) as Vec3;
    return { origin, direction, radius: isSweep ? size() / 2 : 0, target: targets[type]() };
  }).filter(({ direction }) => direction.some((value) => value !== 0));
}
