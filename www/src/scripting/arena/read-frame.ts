import type { Vec2 } from '../../core/index.js';
import { ScriptError } from '../errors.js';
import { type ArenaFrame, LOOK_KINDS, STROKE_KINDS } from './protocol.js';

/** The most list entries in one frame. It is far above what the library lets a level make. */
const MAX_ENTRIES = 2_000_000;
const MAX_TEXT = 20_000;

type Reader<T> = (value: unknown) => T;

let entriesLeft = 0;

function refuse(): never {
  throw new ScriptError('error', 'The script sent a picture that is malformed, or too large to draw.');
}

const number: Reader<number> = (value) => (typeof value === 'number' && Number.isFinite(value) ? value : refuse());
const flag: Reader<boolean> = (value) => value === true;
const text =
  (longest: number): Reader<string> =>
  (value) =>
    typeof value === 'string' ? value.slice(0, longest) : refuse();
const point: Reader<Vec2> = (value) => (Array.isArray(value) ? [number(value[0]), number(value[1])] : refuse());

function oneOf<T extends string>(choices: readonly T[]): Reader<T> {
  return (value) => choices.find((choice) => choice === value) ?? refuse();
}

function orNull<T>(read: Reader<T>): Reader<T | null> {
  return (value) => (value === null ? null : read(value));
}

function list<T>(read: Reader<T>): Reader<T[]> {
  return (value) => {
    if (!Array.isArray(value) || value.length > entriesLeft) refuse();
    entriesLeft -= value.length;
    return Array.from(value, read);
  };
}

function record<T>(readers: { [Key in keyof T]: Reader<T[Key]> }): Reader<T> {
  return (value) => {
    const fields = Object(value);
    const result = {} as T;
    for (const key in readers) result[key] = readers[key](fields[key]);
    return result;
  };
}

const color = text(24);
const words = text(200);
const style = { id: number, color, text: words, solid: flag };
const strokes = list(
  record({ kind: oneOf(STROKE_KINDS), points: list(point), size: number, color, text: words, owner: orNull(number) }),
);

const frame = record<ArenaFrame>({
  step: number,
  car: record({ speed: number, wheelAngle: number, slip: number, braking: number, onRoad: flag }),
  added: list(record({ ...style, kind: oneOf(LOOK_KINDS), rings: list(list(point)), width: number })),
  restyled: list(record(style)),
  removed: list(number),
  poses: list(number),
  beams: list(record({ angle: number, start: number, distance: number, range: number, seesRoad: flag })),
  crashes: list(record({ point, speed: number })),
  paint: strokes,
  strokes,
  message: words,
  outcome: orNull(record({ won: flag, message: words, time: number })),
  hasDriver: flag,
  viewHeight: number,
  output: text(MAX_TEXT),
  failure: orNull(record({ message: text(MAX_TEXT), line: orNull(number) })),
});

/** A script shares its worker with the code that makes frames, so the page believes none until it has checked it. */
export function readFrame(value: unknown): ArenaFrame {
  entriesLeft = MAX_ENTRIES;
  return frame(value);
}
