// Every operator and function but those that may leave an argument unevaluated. Angles are in degrees, as everywhere
// in scene text. A result that is NaN, such as the direction of a zero vector, counts as one that does not exist.

import { toDegrees, toRadians } from '../../math/angles.js';
import { clamp } from '../../math/numbers.js';
import { rotate, rotate2d, rotationAbout } from '../../math/rotation.js';
import type { Point } from '../../math/vector.js';
import { add, addScaled, angleBetween, cross, distance, dot, length, scale, subtract } from '../../math/vector.js';
import type { Type } from './values.js';

/** `vector` is one of 2 or 3 numbers. As a result, it is as long as the longest argument. */
export type Pattern = Type | 'vector';

export interface Signature {
  readonly takes: readonly Pattern[];
  /** Whether the last argument may be repeated. */
  readonly repeats?: boolean;
  readonly gives: Pattern;
  readonly run: (...args: never[]) => unknown;
}

const NUMBER = 'number';
const VECTOR = 'vector';

const signature = (takes: Pattern[], gives: Pattern, run: Signature['run']): Signature => ({ takes, gives, run });

type Arithmetic = (...numbers: number[]) => number;

const ofNumbers = (count: number, run: Arithmetic) => signature(Array(count).fill(NUMBER), NUMBER, run);

/** Applies `run` to each coordinate in turn. A number stands for itself in every one. */
function eachAxis(takes: Pattern[], run: Arithmetic): Signature {
  const alongAxes = (...args: (number | Point)[]) =>
    [0, 1, 2].map((axis) => run(...args.map((arg) => (typeof arg === 'number' ? arg : (arg[axis] ?? 0)))));
  return signature(takes, VECTOR, alongAxes);
}

/** For numbers, or for as many vectors. */
const ofEither = (count: number, run: Arithmetic) => [ofNumbers(count, run), eachAxis(Array(count).fill(VECTOR), run)];

const repeated = (signatures: Signature[]) => signatures.map((each) => ({ ...each, repeats: true }));

const comparison = (run: (a: number, b: number) => boolean) => [signature([NUMBER, NUMBER], 'flag', run)];

function equality(wanted: boolean): Signature[] {
  const same = (a: unknown, b: unknown) => (a === b) === wanted;
  const samePoint = (a: Point, b: Point) => (distance(a, b) === 0) === wanted;
  const plain = ([NUMBER, 'flag', 'text'] as const).map((type) => signature([type, type], 'flag', same));
  return [...plain, signature([VECTOR, VECTOR], 'flag', samePoint)];
}

const divide: Arithmetic = (a, b) => a / b;
const between: Arithmetic = (a, b, share) => a + (b - a) * share;
/** It has the sign of the divisor, so that a clock wraps the same way before 0 as after. */
const modulo: Arithmetic = (a, b) => a - b * Math.floor(a / b);
/** Exactly 0 at every half turn, where π's rounding would leave 1e-16. */
const sine: Arithmetic = (degrees) => (degrees % 180 === 0 ? 0 : Math.sin(toRadians(degrees % 360)));
const cosine: Arithmetic = (degrees) => sine(degrees + 90);
/** A sine or cosine that came from two unit vectors may be a rounding beyond 1. */
const withinOne: Arithmetic = (value) => (Math.abs(value) < 1 + 1e-9 ? clamp(value, -1, 1) : Number.NaN);

const unit = [signature([VECTOR], VECTOR, (v: Point) => scale(v, 1 / length(v)))];
const mix = [ofNumbers(3, between), eachAxis([VECTOR, VECTOR, NUMBER], between)];
const entry = (list: ArrayLike<unknown>, index: number) => list[index];

export const OPERATORS: Readonly<Record<string, readonly Signature[]>> = {
  '+': [ofNumbers(2, (a, b) => a + b), signature([VECTOR, VECTOR], VECTOR, add), ...ofEither(1, (a) => a)],
  '-': [ofNumbers(2, (a, b) => a - b), signature([VECTOR, VECTOR], VECTOR, subtract), ...ofEither(1, (a) => 0 - a)],
  '*': [
    ofNumbers(2, (a, b) => a * b),
    signature([VECTOR, NUMBER], VECTOR, scale),
    signature([NUMBER, VECTOR], VECTOR, (factor: number, v: Point) => scale(v, factor)),
  ],
  '/': [ofNumbers(2, divide), eachAxis([VECTOR, NUMBER], divide)],
  '%': [ofNumbers(2, modulo)],
  '^': [ofNumbers(2, Math.pow)],
  '<': comparison((a, b) => a < b),
  '<=': comparison((a, b) => a <= b),
  '>': comparison((a, b) => a > b),
  '>=': comparison((a, b) => a >= b),
  '==': equality(true),
  '!=': equality(false),
  not: [signature(['flag'], 'flag', (a: unknown) => !a)],
  '[]': [
    signature([VECTOR, NUMBER], NUMBER, entry),
    signature(['vector4', NUMBER], NUMBER, entry),
    signature(['points', NUMBER], 'vector3', entry),
    signature(['hits', NUMBER], 'hit', (hits: unknown[], index: number) => hits[index] ?? null),
  ],
};

export const FUNCTIONS: Readonly<Record<string, readonly Signature[]>> = {
  abs: ofEither(1, Math.abs),
  sign: ofEither(1, Math.sign),
  floor: ofEither(1, Math.floor),
  ceil: ofEither(1, Math.ceil),
  round: ofEither(1, Math.round),
  min: repeated(ofEither(2, Math.min)),
  max: repeated(ofEither(2, Math.max)),
  clamp: ofEither(3, clamp),
  mix,
  lerp: mix,
  mod: [ofNumbers(2, modulo)],
  sqrt: [ofNumbers(1, Math.sqrt)],
  pow: [ofNumbers(2, Math.pow)],
  exp: [ofNumbers(1, Math.exp)],
  log: [ofNumbers(1, Math.log)],
  hypot: repeated([ofNumbers(2, Math.hypot)]),
  sin: [ofNumbers(1, sine)],
  cos: [ofNumbers(1, cosine)],
  tan: [ofNumbers(1, (degrees) => sine(degrees) / cosine(degrees))],
  asin: [ofNumbers(1, (value) => toDegrees(Math.asin(withinOne(value))))],
  acos: [ofNumbers(1, (value) => toDegrees(Math.acos(withinOne(value))))],
  atan: [ofNumbers(1, (value) => toDegrees(Math.atan(value)))],
  atan2: [ofNumbers(2, (y, x) => toDegrees(Math.atan2(y, x)))],
  degrees: [ofNumbers(1, toDegrees)],
  radians: [ofNumbers(1, toRadians)],
  length: [signature([VECTOR], NUMBER, length)],
  distance: [signature([VECTOR, VECTOR], NUMBER, distance)],
  unit,
  normalize: unit,
  dot: [signature([VECTOR, VECTOR], NUMBER, dot)],
  cross: [
    signature(['vector2', 'vector2'], NUMBER, (a: Point, b: Point) => cross(a, b)[2]),
    signature([VECTOR, VECTOR], 'vector3', cross),
  ],
  perp: [signature([VECTOR], VECTOR, ([x, y]: Point) => [0 - y, x, 0])],
  angle: [signature([VECTOR, VECTOR], NUMBER, (a: Point, b: Point) => toDegrees(angleBetween(a, b)))],
  project: [
    signature([VECTOR, VECTOR], VECTOR, (v: Point, onto: Point) => scale(onto, dot(v, onto) / dot(onto, onto))),
  ],
  reflect: [signature([VECTOR, VECTOR], VECTOR, (v: Point, n: Point) => addScaled(v, n, (-2 * dot(v, n)) / dot(n, n)))],
  rotate: [
    signature([VECTOR, NUMBER], VECTOR, (v: Point, degrees: number) => [...rotate2d(v, toRadians(degrees)), v[2] ?? 0]),
    signature([VECTOR, VECTOR, NUMBER], 'vector3', (v: Point, axis: Point, degrees: number) =>
      length(axis) > 0 ? rotate(rotationAbout(axis, toRadians(degrees)), v) : undefined,
    ),
  ],
};

/** These decide for themselves which arguments to evaluate, so the compiler has them. */
export const LAZY_FUNCTIONS = ['if', 'exists'];

export const CONSTANTS: ReadonlyMap<string, number | boolean> = new Map<string, number | boolean>([
  ['true', true],
  ['false', false],
  ['pi', Math.PI],
]);
