import { createLiveScene, parseScene, SceneError } from '../../../scene/index.js';
import { messageOf } from '../../state/notices.js';
import { addParts, type Part } from './assemble.js';
import { type Axes, ENGINES, type Engine, engineOf } from './axes.js';
import { type Logged, MAX_CHARACTERS, readLog } from './read-log.js';
import { possibleRoles, type Role } from './roles.js';

const MAX_VALUES = 60;
const MAX_UNREAD_LINES = 3;

/** What the reader has said about a text. */
export interface Answers {
  /** By the place of the value. */
  roles: ReadonlyMap<number, Role>;
  axes?: Axes;
  engine?: Engine;
}

export interface Reading {
  /** A value with more than one role is a question. */
  rows: { value: Logged; roles: Role[] }[];
  engine?: Engine;
  /** Absent while it is a question. */
  axes?: Axes;
  /** What the reader should know about how it was read. */
  notes: string[];
  problem?: string;
  /** Once nothing is left to ask, and nothing is wrong. */
  ready?: { parts: Part[]; axes: Axes; text: string };
}

/** How a pasted log is understood, given the reader's answers so far. */
export function readCase(text: string, answers: Answers = { roles: new Map() }): Reading {
  const tooMuch = { rows: [], notes: [], problem: 'That is more than one case. Paste only the lines of one query.' };
  if (text.length > MAX_CHARACTERS) return tooMuch;
  const { values, decimalCommas, unread } = readLog(text);
  if (values.length > MAX_VALUES) return tooMuch;

  const engine = engineOf(text);
  const axes = answers.axes ?? (engine && ENGINES[engine]);
  const rows = possibleRoles(values, answers.roles).map((roles, index) => ({ value: values[index], roles }));
  const notes = unread.slice(0, MAX_UNREAD_LINES).map((line) => `Not understood: ${line.slice(0, 80)}`);
  if (decimalCommas) notes.push('Commas between digits were read as decimal marks.');
  if (rows.some(({ value, roles }) => roles[0] === 'direction' && isRounded(value))) {
    notes.push('The direction was rounded when it was logged. Far away, that can turn a hit into a miss.');
  }
  const usualOrder = (answers.engine ?? engine) === 'three.js' ? 'XYZ' : 'YXZ';
  if (rows.some(({ value, roles }) => !value.order && (roles[0] === 'degrees' || roles[0] === 'radians'))) {
    notes.push(`The angles were taken to turn in the order ${usualOrder}. For another, write it after them.`);
  }
  if (rows.some(({ value, roles }) => value.numbers.length === 16 && roles[0] !== 'ignore')) {
    notes.push('A matrix places a box, which is 1 wide in its own space unless you give a size or corners.');
  }
  const reading: Reading = { rows, engine, axes, notes };
  if (rows.length === 0 && text.trim())
    reading.problem = 'No vector was found. It needs three numbers, like (0, 1, -10).';
  if (rows.length === 0 || !axes || rows.some(({ roles }) => roles.length > 1)) return reading;

  const parts = rows.map(({ value, roles }) => ({
    role: roles[0],
    numbers: value.numbers,
    order: value.order ?? usualOrder,
  }));
  const trial = createLiveScene();
  try {
    trial.update(addParts(parseScene(''), parts, axes));
    return { ...reading, ready: { parts, axes, text: trial.scene.text } };
  } catch (error) {
    return {
      ...reading,
      problem: error instanceof SceneError ? `This cannot be a scene: ${error.reason}.` : messageOf(error),
    };
  } finally {
    trial.dispose();
  }
}

/** It is nearly a unit vector, but too short of digits to be one. */
function isRounded({ numbers }: Logged): boolean {
  const error = Math.abs(Math.hypot(...numbers) - 1);
  return error > 1e-5 && error < 0.08;
}
