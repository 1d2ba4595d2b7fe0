/** The meshes, hulls and height fields of a case. Each is built once, however many bodies have it. */

import { toDigits } from '../../../math/numbers.js';
import type { SharedData, Triangles } from '../../../shapes/kind.js';
import { shapeTools } from '../../../shapes/table.js';
import { shapesOf, type TestCase } from './test-case.js';

type List = Float32Array | Float64Array | Uint32Array;

export interface NamedData extends SharedData {
  /** Its place among those of the case. */
  number: number;
  /** The variable that holds it. */
  variable: string;
  /** Its long lists, each with the numbers to write. */
  lists: { field: string; list: List; numbers: number[] }[];
}

/** By the vertices that each is drawn with. */
export type CaseData = ReadonlyMap<Triangles['positions'], NamedData>;

export function dataOf(testCase: TestCase): CaseData {
  const found = new Map<Float32Array, NamedData>();
  for (const shape of shapesOf(testCase)) {
    if (!('positions' in shape) || found.has(shape.positions)) continue;
    const data = shapeTools(shape).data?.(shape);
    if (!data) continue;
    const lists = Object.entries(data.fields).flatMap(([field, list]) =>
      isList(list) ? [{ field, list, numbers: numbersOf(list) }] : [],
    );
    found.set(shape.positions, { ...data, number: found.size, variable: shape.type + found.size, lists });
  }
  return found;
}

export function isList(value: unknown): value is List {
  return ArrayBuffer.isView(value);
}

export function numbersOf(list: List): number[] {
  return list instanceof Float32Array ? Array.from(list, shortFloat) : Array.from(list);
}

/** The shortest decimal that is the same 32-bit float. */
function shortFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = toDigits(value, digits);
    if (Math.fround(short) === value) return short;
  }
  return toDigits(value, 9);
}

/** Numbers with commas, nine to a line. */
export function numberRows(numbers: readonly (string | number)[], indent: string): string {
  const rows: string[] = [];
  for (let start = 0; start < numbers.length; start += 9) {
    rows.push(`${indent}${numbers.slice(start, start + 9).join(', ')},`);
  }
  return rows.join('\n');
}
