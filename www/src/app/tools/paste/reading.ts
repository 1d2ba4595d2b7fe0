/** Reads a pasted case: every number is used, left out for a known reason, or asked about. */

import { toDigits } from '../../../math/numbers.js';
import { messageOf } from '../../../platform/message.js';
import { createLiveScene, parseScene, SceneError } from '../../../scene/index.js';
import { assemble, type LoggedPart } from './assemble.js';
import { type Axes, ENGINES, type Engine, engineOf } from './axes.js';
import type { Span } from './find-values.js';
import { type Guess, guessRoles } from './guess-roles.js';
import { phraseOf } from './labels.js';
import { type Logged, readLog } from './read-log.js';
import { ROLES, type Role } from './roles.js';
import { parseTestCase, thingsOfTestCase } from './test-case.js';
import { addThings, type Thing } from './things.js';

const MAX_CHARACTERS = 20_000;
/** Counting those that are left out, of which a logged camera has many. */
const MAX_VALUES = 600;
const MAX_USED_VALUES = 60;
const TOO_MUCH = 'That is more than one case. Paste only the lines of one query.';
const METRES: Record<string, number> = { mm: 0.001, cm: 0.01, m: 1, km: 1000, ft: 0.3048, in: 0.0254 };

/** What the reader has said about a text. */
export interface Answers {
  /** By the place of the value. */
  roles: ReadonlyMap<number, Role>;
  axes?: Axes;
  engine?: Engine;
}

export interface Row extends Guess {
  value: Logged;
}

/** What became of a number in the text. */
export interface Mark extends Span {
  state: 'used' | 'unused' | 'question';
  role?: Role;
}

export interface Reading {
  rows: Row[];
  /** In the order of the text. */
  marks: Mark[];
  engine?: Engine;
  /** Absent while it is a question. */
  axes?: Axes;
  /** What the reader should know about how it was read. */
  notes: string[];
  problem?: string;
  /** Once nothing is left to ask, and nothing is wrong. */
  ready?: { things: Thing[]; text: string };
}

const refusal = (problem: string): Reading => ({ rows: [], marks: [], notes: [], problem });
const isUsed = ({ roles, isQuestion }: Row) => !isQuestion && roles[0] !== 'ignore';

/** How a pasted log is understood, given the reader's answers so far. */
export function readCase(text: string, answers: Answers = { roles: new Map() }): Reading {
  const testCase = parseTestCase(text);
  if (testCase) return finish(describeTestCase(text), () => thingsOfTestCase(testCase));
  if (text.length > MAX_CHARACTERS) return refusal(TOO_MUCH);
  const { values, bookkeeping } = readLog(text);
  if (values.length > MAX_VALUES) return refusal(TOO_MUCH);

  const detected = engineOf(text);
  const engine = answers.engine ?? detected;
  const axes = answers.axes ?? (engine && ENGINES[engine]);
  const rows = guessRoles(values, answers.roles, engine).map((guess, index) => ({ value: values[index], ...guess }));
  if (rows.filter((row) => row.isQuestion || isUsed(row)).length > MAX_USED_VALUES) return refusal(TOO_MUCH);

  const marks = [...rows.flatMap(marksOf), ...bookkeeping.map((span): Mark => ({ ...span, state: 'unused' }))];
  marks.sort((a, b) => a.start - b.start);
  const reading: Reading = { rows, marks, engine: detected, axes, notes: notesOn(rows, engine) };
  if (text.trim() && values.every(({ numbers }) => numbers.length < 3)) {
    return { ...reading, problem: 'No vector was found. It needs three numbers, like (0, 1, -10).' };
  }
  const problem = findBadNumber(rows);
  if (problem) return { ...reading, problem };
  if (rows.length === 0 || !axes || rows.some(({ isQuestion }) => isQuestion)) return reading;
  const parts = rows.map((row) => partOf(row, engine));
  return finish(reading, () => assemble(parts, axes));
}

/** Builds the scene, so that a case which the core refuses is never offered. */
function finish(reading: Reading, build: () => Thing[]): Reading {
  const trial = createLiveScene();
  try {
    const things = build();
    trial.update(addThings(parseScene(''), things));
    return { ...reading, ready: { things, text: trial.scene.text } };
  } catch (error) {
    const problem = error instanceof SceneError ? `This cannot be a scene: ${error.reason}.` : messageOf(error);
    return { ...reading, problem };
  } finally {
    trial.dispose();
  }
}

function describeTestCase(text: string): Reading {
  const { values } = readLog(text.length > MAX_CHARACTERS ? '' : text);
  const marks = values.flatMap(({ spans, scope, phrase }) => {
    let isAnswer = /^(expect|name)\b/.test(phrase);
    for (let outer = scope; outer.parent; outer = outer.parent) isAnswer ||= phraseOf(outer.words) === 'expect';
    return spans.map((span): Mark => ({ ...span, state: isAnswer ? 'unused' : 'used' }));
  });
  const notes = [
    'This is a hitlab test case. Its bodies and its query are read whole, and its answer is worked out again.',
  ];
  return { rows: [], marks, engine: 'hitlab', axes: ENGINES.hitlab, notes };
}

function marksOf(row: Row): Mark[] {
  const state = row.isQuestion ? 'question' : isUsed(row) ? 'used' : 'unused';
  return row.value.spans.map((span) => ({ ...span, state, role: row.roles[0] }));
}

const usualOrder = (engine?: Engine) => (engine === 'three.js' ? 'XYZ' : 'YXZ');

/** How many of the engine's units one of a value's is. Unreal counts in centimetres, and the others in metres. */
function unitFactor({ unit = '' }: Logged, engine?: Engine): number {
  return Object.hasOwn(METRES, unit) ? METRES[unit] / (engine === 'Unreal' ? METRES.cm : 1) : 1;
}

function partOf({ value, roles: [role] }: Row, engine?: Engine): LoggedPart {
  const { order } = value;
  const factor = unitFactor(value, engine);
  const numbers = factor === 1 ? value.numbers : value.numbers.map((each) => toDigits(each * factor, 15));
  // glam lists the angles in the order in which they turn.
  if (order && engine === 'glam or Bevy' && (role === 'degrees' || role === 'radians')) {
    return { role, order, numbers: [...'XYZ'].map((axis) => numbers[order.indexOf(axis)]) };
  }
  return { role, numbers, order: order ?? usualOrder(engine) };
}

function findBadNumber(rows: readonly Row[]): string | undefined {
  const mayGroupThousands = ({ text }: Logged) => /^[-+]?[1-9]\d{0,2},\d{3}(?!\d|[.,]\d)/.test(text);
  const hasDecimalCommas = rows.some(({ value }) => value.hasDecimalComma && !mayGroupThousands(value));
  for (const { value, roles } of rows.filter(isUsed)) {
    const [role] = roles;
    const isEndless = (role === 'range' || role === 'maxTime') && value.numbers[0] === Infinity;
    const bad = value.numbers.find((number) => !Number.isFinite(number));
    if (bad !== undefined && !isEndless) {
      return `${ROLES[role][0]} is ${bad} in the log. No query can work with that, so it may be the fault that you are looking for.`;
    }
    if (value.numbers.length === 1 && mayGroupThousands(value) && !hasDecimalCommas) {
      const readings = `${value.text.replace(',', '.')} or ${value.text.replace(',', '')}`;
      return `${value.text} may have a decimal comma or a thousands comma. Write ${readings}.`;
    }
  }
  return undefined;
}

function notesOn(rows: readonly Row[], engine?: Engine): string[] {
  const used = rows.filter(isUsed);
  const withRole = (...roles: Role[]) => used.filter((row) => roles.includes(row.roles[0])).map(({ value }) => value);
  const converted = used.find(({ value }) => unitFactor(value, engine) !== 1)?.value;
  const notes = [
    used.some(({ value }) => value.hasDecimalComma) && 'Commas between digits were read as decimal marks.',
    converted &&
      `${converted.text} was converted to ${engine === 'Unreal' ? 'centimetres' : 'metres'}, which numbers with no unit are taken to be in.`,
    withRole('direction').some(isRounded) &&
      'The direction was rounded when it was logged. Far away, that can turn a hit into a miss.',
    withRole('degrees', 'radians', 'sweepDegrees').some(({ order }) => !order) &&
      `The angles were taken to turn in the order ${usualOrder(engine)}. For another, write it after them.`,
    withRole('matrixByAxes', 'matrixByRows', 'scale').length > 0 &&
      withRole('halfSize', 'size', 'min', 'radius', 'diameter', 'corner', 'normal', 'capsuleRadius').length === 0 &&
      'No size was given, so the body is a box that is 1 wide before it is scaled.',
    engine === 'Unity' &&
      withRole('sweepEnd', 'sweepHalfSize').length > 0 &&
      'Unity passes over a body that the shape starts in. Here that is a hit at distance 0.',
    rows.some(({ value }) => value.subject === 'unread') &&
      'Only spheres, boxes, capsules, triangles and planes are read from a log. This one names another shape.',
    rows.some(
      ({ value, roles }) => roles[0] === 'ignore' && /(layer ?mask|collision mask|exclude)$/.test(value.phrase),
    ) && 'The filter of the query is left out, so the ray sees every body here.',
  ];
  return notes.filter((note) => typeof note === 'string');
}

/** It is nearly a unit vector, but too short of digits to be one. */
function isRounded({ numbers }: Logged): boolean {
  const error = Math.abs(Math.hypot(...numbers) - 1);
  return error > 1e-5 && error < 0.08;
}
