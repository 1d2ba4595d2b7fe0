/** Finds the vectors and numbers in text that an engine has logged. */

import { parseNumber } from '../../../scene/index.js';

/** One number, a vector, a quaternion, or the 16 numbers of a matrix. */
export interface Logged {
  /** As it was written. */
  text: string;
  /** The word before it, as it was written; empty if there is none. */
  label: string;
  numbers: number[];
  /** An order of Euler angles, such as `XYZ`, that follows it. */
  order?: string;
}

export interface Log {
  values: Logged[];
  /** Commas were read as decimal marks. */
  decimalCommas: boolean;
  /** Lines that hold numbers, none of which were understood. */
  unread: string[];
}

export const MAX_CHARACTERS = 20_000;

const SIGN = '[-+−]?';
const EXPONENT = '(?:e[-+]?\\d+)?f?';
const NUMBER = `${SIGN}(?:\\d+\\.?\\d*|\\.\\d+)${EXPONENT}`;
/** Where each number has a name, a comma between digits can only be a decimal one. */
const NAMED_NUMBER = `${SIGN}(?:\\d+(?:\\.\\d*|,\\d+)?|\\.\\d+)${EXPONENT}`;
const field = (axis: string) => `["']?_?${axis}["']?\\s*[:=]\\s*(${NAMED_NUMBER})`;

/** `X=1 Y=2 Z=3`, and `{x: 1, y: 2, z: 3}`. */
const NAMED = new RegExp(`(?<!\\w)${[...'xyz'].map(field).join('[\\s,;]*')}(?:[\\s,;]*${field('w')})?`, 'gi');
/** Unreal's `P=0 Y=90 R=0` and `(Pitch=0,Yaw=90,Roll=0)`. */
const ROTATOR = new RegExp(`(?<!\\w)${['p(?:itch)?', 'y(?:aw)?', 'r(?:oll)?'].map(field).join('[\\s,;]*')}`, 'gi');
/** `(1, 2, 3)`, `[1, 2, 3]` and `Vec3(1.0, 2.0, 3.0)`. */
const BRACKETED = /[([{<]([-+−\d\s.,;ef]+)[)\]}>]/gi;
/** `1 2 3` and `1, 2, 3`. */
const BARE = new RegExp(`(?<![\\w.:-])${NUMBER}(?:(?:, *|[ \\t]+)${NUMBER}){2,}(?![\\w.:])`, 'gi');
/** Logs are full of times, ids and line numbers, so a lone number needs a name that means something here. */
const SCALAR = new RegExp(
  `(?<![\\w.])(\\w*(?:radius|distance|length|range|constant)|dist|far|d|r)["']?\\s*[:= ]\\s*(${NAMED_NUMBER})(?![\\w:])`,
  'gi',
);
const LONE = new RegExp(`^[ \\t]*(${NUMBER})[ \\t]*$`, 'gim');
const ORDER = /^[\s,"')\]}]*(?:_?order["']?\s*[:=]\s*["']?)?(XYZ|XZY|YXZ|YZX|ZXY|ZYX)\b/;
/** How Godot and glam label the three axes and the origin of a transform. */
const AXIS_LABELS = /^(X Y Z O|x_axis y_axis z_axis (w_axis|translation))$/;

/** Words that stand between a label and its numbers. */
const TYPE_NAMES =
  /^(?:_?(?:[dfi]?vec(?:tor)?\d?[adf]?|dir3a?|f?quat(?:ernion)?|float3|object)|new|three|is\w+|true|some)$/i;

function labelBefore(text: string): string {
  const lastLine = text.trimEnd().split('\n').at(-1) ?? '';
  const words = lastLine.match(/[a-z_]\w*/gi)?.filter((word) => !TYPE_NAMES.test(word)) ?? [];
  return words.at(-1) ?? '';
}

/** Commas separate numbers, unless only decimal commas give a vector. */
function readList(text: string): { numbers: number[]; commas: boolean } | undefined {
  const isVector = (numbers: number[]) => [3, 4, 16].includes(numbers.length) && numbers.every(Number.isFinite);
  const split = (separator: RegExp) => text.trim().split(separator).filter(Boolean).map(parseNumber);
  const spaced = split(/[,;]?\s+|;/);
  if (isVector(spaced)) return { numbers: spaced, commas: /\d,\d/.test(text) };
  const plain = split(/[\s,;]+/);
  if (isVector(plain)) return { numbers: plain, commas: false };
  const paired = text.match(/[-+−]?\d+,\d+/g)?.map(parseNumber) ?? [];
  return plain.length === 6 && isVector(paired) ? { numbers: paired, commas: true } : undefined;
}

/** The matrix that four values in a row are the parts of, if they are. */
function matrixOf(parts: readonly Logged[]): Logged | undefined {
  const areAxes = AXIS_LABELS.test(parts.map(({ label }) => label).join(' '));
  if (!areAxes && parts.slice(1).some(({ label }) => label)) return undefined;
  const numbers = parts.flatMap((part, index) =>
    areAxes && part.numbers.length === 3 ? [...part.numbers, index === 3 ? 1 : 0] : part.numbers,
  );
  if (numbers.length !== 16 || parts.length < 4) return undefined;
  return { text: parts.map(({ text }) => text).join('\n'), label: parts[0].label, numbers };
}

function joinMatrices(values: readonly Logged[]): Logged[] {
  const joined: Logged[] = [];
  for (let at = 0; at < values.length; ) {
    const matrix = matrixOf(values.slice(at, at + 4));
    joined.push(matrix ?? values[at]);
    at += matrix ? 4 : 1;
  }
  return joined;
}

export function readLog(text: string): Log {
  const found: (Omit<Logged, 'label'> & { start: number; label?: string })[] = [];
  let decimalCommas = false;
  // What one pattern has read is blanked out, so that the next cannot read it again.
  let rest = text;
  const take = (pattern: RegExp, read: (match: RegExpMatchArray) => Partial<Logged> | undefined) => {
    for (const match of rest.matchAll(pattern)) {
      const { numbers, label } = read(match) ?? {};
      if (!numbers?.every(Number.isFinite)) continue;
      const { 0: written, index: start } = match;
      found.push({ text: written, numbers, label, start });
      rest = rest.slice(0, start) + written.replace(/[^\n]/g, '§') + rest.slice(start + written.length);
    }
  };
  const named = (numbers: (string | undefined)[]) => {
    decimalCommas ||= numbers.some((number) => number?.includes(','));
    return numbers.flatMap((number) => (number === undefined ? [] : parseNumber(number)));
  };
  const listed = (list: string) => {
    const read = readList(list);
    decimalCommas ||= Boolean(read?.commas);
    return read;
  };
  take(NAMED, (match) => ({ numbers: named(match.slice(1)) }));
  take(ROTATOR, (match) => ({ numbers: named(match.slice(1)), label: 'Rotator' }));
  take(BRACKETED, (match) => listed(match[1]));
  take(BARE, (match) => listed(match[0]));
  take(SCALAR, (match) => ({ numbers: named([match[2]]), label: match[1] }));
  take(LONE, (match) => ({ numbers: named([match[1]]), label: '' }));

  const values = found
    .sort((a, b) => a.start - b.start)
    .map(({ start, label, ...value }) => {
      const since = rest.slice(rest.lastIndexOf('§', start - 1) + 1, start);
      const order = ORDER.exec(rest.slice(start + value.text.length))?.[1];
      return { ...value, label: label ?? labelBefore(since), order };
    });
  const looksNumeric = (line: string) => !line.includes('§') && /\d[.,]\d|\d,\s*-?\d|nan|\binf/i.test(line);
  return {
    values: joinMatrices(values),
    decimalCommas,
    unread: rest
      .split('\n')
      .filter(looksNumeric)
      .map((line) => line.trim()),
  };
}
