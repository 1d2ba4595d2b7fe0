/** Compares what a user's function answers with what the core does. */

import { type BodyOptions, type Vec3, World } from '../../../core/index.js';
import { toDigits } from '../../../math/numbers.js';
import { AXES, addScaled, mix, normalize, subtract } from '../../../math/vector.js';
import { parseScene, type Values } from '../../../scene/index.js';
import type { CallOutcome } from '../../../scripting/index.js';
import { randomTrials, type Target, type Test, type Trial } from './tests.js';

const RANDOM_TRIALS = 2000;
/** Two distances agree within this share of the larger. It lets a function work in 32-bit floats. */
const TOLERANCE = 1e-4;
/** A random case whose answer changes when its start moves this far is decided by rounding, and is dropped. */
const NUDGE = 1e-5;

export interface Rules {
  /** Whether a triangle can be hit from behind. */
  backFaces: boolean;
}

export interface Problem {
  trial: Trial;
  /** The core's distance, or `null` for a miss. */
  expected: number | null;
  /** For a start inside a solid, the way out, which is as good an answer as 0. */
  wayOut?: number;
  /** The ray's line meets the target 1 behind its start, so −1 may be a distance and not the sign of a miss. */
  isMetAtMinusOne: boolean;
}

export interface Disagreement extends Problem {
  /** What the function did, to follow "your function". */
  did: string;
  /** Where it threw. */
  line?: number;
}

function bodyOf(target: Target): BodyOptions {
  if (target.type === 'triangle') return { shape: target };
  if (target.type === 'sphere') return { shape: { type: 'sphere', radius: target.radius }, position: target.center };
  const position = mix(target.min, target.max, 0.5);
  return { shape: { type: 'box', halfExtents: subtract(target.max, position) }, position };
}

/** The edge cases and the random ones, each with the core's answer. */
export function problemsFor(test: Test, { backFaces }: Rules): Problem[] {
  const world = new World();
  const problems = [...test.edgeCases, ...randomTrials(test, RANDOM_TRIALS)].flatMap((trial): Problem[] => {
    const id = world.add(bodyOf(trial.target));
    const cast = (origin: Vec3, solid = true) =>
      world.sphereCast({ origin, direction: trial.direction }, trial.radius, { backFaces, solid });
    const hit = cast(trial.origin);
    const wayOut = hit?.inside ? cast(trial.origin, false)?.distance : undefined;
    const nudged = AXES.flatMap((axis) => [NUDGE, -NUDGE].map((by) => cast(addScaled(trial.origin, axis, by))));
    const isFirm = nudged.every((other) => other?.inside === hit?.inside);
    // Whether a start on the very surface is a hit is a matter of taste.
    const startsOn = !hit?.inside && world.closestPoint(trial.origin, { maxDistance: trial.radius + NUDGE }) !== null;
    const behind = cast(addScaled(trial.origin, normalize(trial.direction), -1 - TOLERANCE), false);
    const isMetAtMinusOne = behind !== null && behind.distance <= 2 * TOLERANCE;
    world.remove(id);
    return trial.name || (isFirm && !startsOn)
      ? [{ trial, expected: hit?.distance ?? null, wayOut, isMetAtMinusOne }]
      : [];
  });
  world.dispose();
  return problems;
}

/** Each vector is an array that also has `x`, `y` and `z`, so that either style of code works. */
export function argumentsOf({ origin, direction, radius, target: { type: _, ...target } }: Trial): unknown[] {
  const length = Math.hypot(...direction);
  const values = [
    origin,
    direction.map((value) => value / length),
    ...(radius > 0 ? [radius] : []),
    ...Object.values(target),
  ];
  return values.map((value) =>
    Array.isArray(value) ? Object.assign([...value], { x: value[0], y: value[1], z: value[2] }) : value,
  );
}

/** A distance, `true` for a hit with none given, `null` for a miss, or else why it is no answer. */
function readAnswer(value: unknown): number | true | null | string {
  if (value === null || value === undefined || value === false) return null;
  if (value === true) return true;
  if (typeof value === 'number') {
    if (Number.isNaN(value)) return 'returned NaN';
    return value === Infinity ? null : value;
  }
  const { hit, distance, t } = Object(value);
  if (hit === false) return null;
  if (typeof (distance ?? t) === 'number') return readAnswer(distance ?? t);
  return `returned ${Array.isArray(value) ? 'an array' : `a value of type ${typeof value}`}, which is not a distance`;
}

function disagreement(problem: Problem, outcome: CallOutcome, givesNegatives: boolean): Disagreement | null {
  if (outcome.error !== undefined) {
    return { ...problem, did: `threw ${outcome.error.slice(0, 300)}`, line: outcome.line };
  }
  const { expected, wayOut } = problem;
  const answer = readAnswer(outcome.value);
  if (typeof answer === 'string') return { ...problem, did: answer };
  const isMiss = answer === null || (answer === -1 && !(givesNegatives && problem.isMetAtMinusOne));
  if (isMiss) return expected === null ? null : { ...problem, did: 'says that it misses' };
  if (answer === true) return expected === null ? { ...problem, did: 'says that it hits' } : null;
  const agrees = (right: number | null | undefined) =>
    typeof right === 'number' && Math.abs(answer - right) <= TOLERANCE * Math.max(right, 1e-6);
  if (agrees(expected) || agrees(wayOut)) return null;
  const where = answer < 0 ? ', which is behind the start' : '';
  return { ...problem, did: `says that it hits at ${toDigits(answer, 6)}${where}` };
}

/** How many digits it takes to write a case. Simpler cases are shown first. */
function digitCount({ origin, direction, radius, target }: Trial): number {
  const numbers = [origin, direction, radius, Object.values(target)].flat(2);
  return numbers
    .filter((value) => typeof value === 'number' && value !== 0)
    .join('')
    .replaceAll('-', '').length;
}

/** Simplest first. */
export function disagreements(problems: readonly Problem[], outcomes: readonly CallOutcome[]): Disagreement[] {
  const answers = outcomes.map((outcome) => outcome.error ?? readAnswer(outcome.value));
  const givesNegatives = answers.some((answer) => typeof answer === 'number' && answer < 0 && answer !== -1);
  const found = problems.flatMap((problem, index) => disagreement(problem, outcomes[index], givesNegatives) ?? []);
  return found.sort((a, b) => digitCount(a.trial) - digitCount(b.trial));
}

export function describeExpected({ expected, wayOut }: Problem): string {
  if (expected === null) return 'says that it misses';
  if (wayOut !== undefined) return `says that it starts inside: 0, or ${toDigits(wayOut, 6)} where it leaves`;
  return `says that it hits at ${toDigits(expected, 6)}`;
}

/** The case as scene text. */
export function sceneOf(found: Disagreement, { backFaces }: Rules): string {
  const { name = 'a random case', origin, direction, radius, target } = found.trial;
  const { shape, position } = bodyOf(target);
  const { type, ...sizes } = shape as Exclude<typeof shape, { type: 'mesh' }>;
  const bodyName = { sphere: 'ball', box: 'crate', triangle: 'face' }[target.type];
  const aim = { from: origin, direction, ...(radius > 0 && { radius }), ...(!backFaces && { backFaces }) };
  // What the function threw is the user's own text, and must not get out of its comment.
  const did = found.did.replace(/\s+/g, ' ');
  const { text } = parseScene('')
    .add(type, bodyName, { ...(position && { at: position }), ...sizes } as Values)
    .add(radius > 0 ? 'spherecast' : 'ray', radius > 0 ? 'sweep' : 'look', aim);
  return `# The case: ${name}.\n# Your function ${did}.\n# hitlab ${describeExpected(found)}.\n${text}`;
}
