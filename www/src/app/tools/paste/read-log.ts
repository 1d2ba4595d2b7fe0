/** Turns the text that an engine has logged into a list of named values. */

import { findValues, numbersWithin, type Span } from './find-values.js';
import { type Labelled, labelValues } from './labels.js';

/** One number, a vector, a quaternion, or the numbers of a matrix. */
export interface Logged extends Labelled {
  /** As it was written. */
  text: string;
  /** Where each of its numbers is in the log. */
  spans: Span[];
  /** An order of Euler angles, such as `XYZ`, that is written beside it. */
  order?: string;
}

export interface Log {
  values: Logged[];
  /** Times, line numbers and ids. */
  bookkeeping: Span[];
}

const ORDER_AFTER = /^[\s,"')\]}]*(?:_?order["']?\s*[:=]\s*["']?|EulerRot::)?(XYZ|XZY|YXZ|YZX|ZXY|ZYX)\b/;
const ORDER_BEFORE = /\b(XYZ|XZY|YXZ|YZX|ZXY|ZYX)\)?[ :=]*$/;
/** How Godot and glam label the three axes and the origin of a transform. */
const AXIS_LABELS = /^(X Y Z( O)?|x_axis y_axis z_axis( w_axis| translation)?)$/;

/** The matrix that these values are the rows or the axes of, if they are. */
function matrixOf(parts: readonly Logged[]): Logged | undefined {
  const areAxes = AXIS_LABELS.test(parts.map(({ label }) => label).join(' '));
  if (!areAxes && (parts.length < 4 || parts.slice(1).some(({ label }) => label))) return undefined;
  const needsFourthRow = areAxes && parts.length === 4;
  const numbers = parts.flatMap((part, index) =>
    needsFourthRow && part.numbers.length === 3 ? [...part.numbers, index === 3 ? 1 : 0] : part.numbers,
  );
  if (numbers.length !== parts.length ** 2) return undefined;
  const text = parts.map((part) => part.text).join('\n');
  return { ...parts[0], text, numbers, spans: parts.flatMap(({ spans }) => spans) };
}

function joinMatrices(values: readonly Logged[]): Logged[] {
  const joined: Logged[] = [];
  for (let at = 0; at < values.length; ) {
    const matrix = matrixOf(values.slice(at, at + 4)) ?? matrixOf(values.slice(at, at + 3));
    joined.push(matrix ?? values[at]);
    at += matrix ? Math.sqrt(matrix.numbers.length) : 1;
  }
  return joined;
}

/** Six numbers in a row are two vectors. */
function splitPair(value: Logged): Logged[] {
  if (value.numbers.length !== 6 || value.spans.length !== 6) return [value];
  const half = (from: number) => ({
    ...value,
    numbers: value.numbers.slice(from, from + 3),
    spans: value.spans.slice(from, from + 3),
  });
  return [half(0), { ...half(3), label: '', phrase: '' }];
}

export function readLog(text: string): Log {
  const { found, bookkeeping, rest } = findValues(text);
  const values = labelValues(found, rest).map((value): Logged => {
    const { start, end } = value;
    const order =
      ORDER_AFTER.exec(rest.slice(end, end + 60)) ?? ORDER_BEFORE.exec(rest.slice(Math.max(start - 9, 0), start));
    return { ...value, text: text.slice(start, end), spans: numbersWithin(text, value), order: order?.[1] };
  });
  return { values: joinMatrices(values.flatMap(splitPair)), bookkeeping };
}
