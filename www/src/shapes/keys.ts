// How the keys of a scene line are described. Shapes, queries and every other kind of line list theirs this way.

/** What a key holds: a flag, a number, a word or string, or a list. */
export type Value = boolean | number | string | Float32Array | Uint32Array | readonly Value[];

/** Values by key. In an edit, `undefined` takes the key out. */
export type Values = Readonly<Record<string, Value | undefined>>;

/** How a key's value is read, written and edited. */
export type ValueType =
  | 'flag'
  | 'number'
  | 'vector'
  | 'choice'
  | 'text'
  | 'color'
  | 'bits'
  | 'names'
  | 'points'
  | 'indices'
  | 'ring'
  | 'rings'
  /** Numbers in rows, in one list, or in base64. */
  | 'grid'
  /** A list of points in space. */
  | 'corners'
  /** Text that may have live values and subscripts. */
  | 'label'
  /** An expression of any type. */
  | 'any';

/** One key of a kind. */
export interface KeySpec {
  readonly type: ValueType;
  /** A phrase for the manual, the editor and the Selection panel. */
  readonly help: string;
  readonly default?: Value;
  /** Other spellings, such as the API's. */
  readonly aliases?: readonly string[];
  /** A flag's word for false. */
  readonly opposite?: string;
  /** Keys of one group are alternatives: a line has one at most. */
  readonly group?: string;
  /** How many numbers a vector has. Default 3. */
  readonly size?: number;
  /** Whether one number may stand for all of a vector's. */
  readonly uniform?: boolean;
  /** Whether a vector may have two numbers, for a point of the xy plane. */
  readonly planar?: boolean;
  /** The roles or kinds of the lines that a list of names may mention. Default: bodies. */
  readonly mentions?: readonly string[];
  /** Whether it changes only how its line is shown or dragged. */
  readonly display?: boolean;
  readonly choices?: readonly string[];
  /** What each number must be, as the end of "radius must be ...", and the test of it. */
  readonly rule?: readonly [wording: string, test: (value: number) => boolean];
}

export type Keys = Readonly<Record<string, KeySpec>>;

/** Gives a key's value on one line, or else its default. The caller names the type, which the key's spec ensures. */
export type ReadKey = <T extends Value | undefined = Value | undefined>(key: string) => T;

/** What is wrong with a line, and the key to point at. */
export type Fault = readonly [key: string, reason: string];

export const ORIGIN = [0, 0, 0];

const POSITIVE: KeySpec['rule'] = ['above 0', (value) => value > 0];
const NOT_NEGATIVE: KeySpec['rule'] = ['0 or more', (value) => value >= 0];

export function numberKey(help: string, value?: number): KeySpec {
  return { type: 'number', help, default: value };
}

export function positiveKey(help: string, value?: number): KeySpec {
  return { ...numberKey(help, value), rule: POSITIVE };
}

export function notNegativeKey(help: string, value?: number): KeySpec {
  return { ...numberKey(help, value), rule: NOT_NEGATIVE };
}

export function vectorKey(help: string, value?: number[]): KeySpec {
  return { type: 'vector', help, default: value };
}

/** A size along each axis, for which one number may stand. */
export function extentsKey(help: string, value?: number[]): KeySpec {
  return { ...vectorKey(help, value), uniform: true, rule: POSITIVE };
}

export function flagKey(help: string, value = false): KeySpec {
  return { type: 'flag', help, default: value };
}

export function checkNotZero(read: ReadKey, key: string): Fault | undefined {
  const isZero = read<number[] | undefined>(key)?.every((value) => value === 0);
  return isZero ? [key, `${key} cannot be all zeros`] : undefined;
}

export function checkApart(read: ReadKey, first: string, second: string): Fault | undefined {
  const start = read<number[]>(first);
  const same = read<number[] | undefined>(second)?.every((value, axis) => value === start[axis]);
  return same ? [second, `${first} and ${second} are the same point, which gives no direction`] : undefined;
}
