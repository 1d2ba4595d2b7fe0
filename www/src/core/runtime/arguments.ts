/** Checks the types of callers' arguments, and names the one at fault. Rust checks what their values mean. */

import { HitlabError } from '../errors.js';
import { checkKeys } from '../keys.js';

const COMPONENTS = ['x', 'y', 'z', 'w'] as const;

type Components = { readonly [key: string | number]: unknown };

/** Throws: `name` must be `expected`, and is not. */
export function refuse(name: string, expected: string, value: unknown): never {
  throw new HitlabError('invalid-argument', `${name} must be ${expected}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return 'a BigInt';
  if (isList(value) && Symbol.toStringTag in value) return `a list of ${value.length} (${value[Symbol.toStringTag]})`;
  if (isList(value)) return `a list of ${value.length}`;
  return isObject(value) ? 'an object' : String(value);
}

function isObject(value: unknown): value is Components {
  return typeof value === 'object' && value !== null;
}

/** Whether a value is an array, a typed array or like one. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return isObject(value) && Number.isInteger(value.length) && (value.length as number) >= 0;
}

/** An object with fields. */
export function readObject<T>(value: T, name: string): NonNullable<T> {
  return isObject(value) && !Array.isArray(value) ? value : refuse(name, 'an object', value);
}

/** An object with no key but the `known` ones. */
export function readOptions<T>(value: T, name: string, known: readonly string[]): NonNullable<T> {
  const options = readObject(value, name);
  checkKeys(options, name, known);
  return options;
}

/** Which of `words` the value is. Pass a numbering of the table, and the result is the number that Rust takes. */
export function readChoice(value: string, name: string, words: readonly string[]): number {
  return words.includes(value) ? words.indexOf(value) : refuse(name, `'${words.join("' or '")}'`, value);
}

/** A finite number. */
export function readNumber(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, 'a finite number', value);
}

/** A whole number that is 0 or more. */
export function readCount(value: unknown, name: string): number {
  const isCount = Number.isSafeInteger(value) && (value as number) >= 0;
  return isCount ? (value as number) : refuse(name, 'a whole number, 0 or more', value);
}

export function readFlag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

/** 32 bits, signed or not: `1 << 31` and `2 ** 31` are the same. */
export function readBits(value: unknown, name: string): number {
  const fits = typeof value === 'number' && ((value | 0) === value || value >>> 0 === value);
  return fits ? value >>> 0 : refuse(name, 'a whole number of at most 32 bits', value);
}

/** A number that could be a body's id. Whether it is one is for the world to say. */
export function readId(value: unknown, name: string): number {
  return Number.isSafeInteger(value) ? (value as number) : refuse(name, "a body's id", value);
}

/** Copies a vector, given as a list or as `{x, y, z}`, to `out[at]` and on. */
export function writeVec3(out: Float64Array | number[], at: number, value: unknown, name: string): void {
  if (isObject(value)) {
    // Vector classes have a `length` too, but it is a method.
    const isListed = value.length === 3;
    const x = (isListed ? value[0] : value.x) as number;
    const y = (isListed ? value[1] : value.y) as number;
    const z = (isListed ? value[2] : value.z) as number;
    if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) {
      out[at] = x;
      out[at + 1] = y;
      out[at + 2] = z;
      return;
    }
  }
  // Every query runs the lines above, so they are written out for speed. This call only names the fault.
  readVector(value, name, 3);
}

/** A vector of 2, 3 or 4 finite numbers, given as a list or by the names of its components. */
export function readVector(value: unknown, name: string, length: 2, keys?: readonly string[]): [number, number];
export function readVector(value: unknown, name: string, length: 3): [number, number, number];
export function readVector(value: unknown, name: string, length: 4): [number, number, number, number];
export function readVector(value: unknown, name: string, length: 2 | 3 | 4): number[];
export function readVector(value: unknown, name: string, length: number, keys: readonly string[] = COMPONENTS) {
  const wanted = keys.slice(0, length);
  if (isList(value) && value.length === length) {
    return wanted.map((_, index) => readNumber(value[index], `${name}[${index}]`));
  }
  if (isObject(value) && !isList(value) && wanted[0] in value) {
    return wanted.map((key) => readNumber(value[key], `${name}.${key}`));
  }
  return refuse(name, `${length} numbers, as a list or as {${wanted.join(', ')}}`, value);
}

/** A vector as a cold call takes it. */
export function vectorArgument(value: unknown, name: string, length: 2 | 3 | 4): Float64Array {
  return new Float64Array(readVector(value, name, length));
}

/**
 * A list of numbers. Only the first item of a typed array is checked. In any other all are, so that `"1"` and `null`
 * are refused.
 */
export function readNumbers(value: unknown, name: string): ArrayLike<number> {
  if (!isList(value)) return refuse(name, 'an array or a typed array of numbers', value);
  const count = ArrayBuffer.isView(value) ? Math.min(value.length, 1) : value.length;
  if (count === 0) refuseTransferred(value, name);
  for (let index = 0; index < count; index++) {
    if (typeof value[index] !== 'number') refuse(`${name}[${index}]`, 'a number', value[index]);
  }
  return value as ArrayLike<number>;
}

/** A typed array that was sent to another thread looks empty, but throws a `TypeError` when it is copied. */
function refuseTransferred(empty: ArrayLike<unknown>, name: string): void {
  try {
    new Uint8Array(empty as ArrayLike<number>);
  } catch {
    refuse(name, 'an array that has not been transferred', empty);
  }
}
