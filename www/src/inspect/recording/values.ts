// The rarer parts of a call are written by walking their fields, which needs no code for each kind, but is slower.

import { Camera, type Vec3Like } from '../../core/index.js';
import type { SharedCopy } from './calls.js';
import { readEach, readNumbers, writeNumbers, writeVector } from './fields.js';
import { bytesOfCopy, type Shared, type SharedCopies } from './shared-copies.js';
import type { Cursor, Tape } from './tape.js';

// Each value comes after one of these.
const NUMBER = 0;
const KEPT = 1;
const NUMBERS = 2;
const VECTOR = 3;
const LIST = 4;
const OBJECT = 5;
const SHARED = 6;

type Fields = Readonly<Record<string, unknown>>;

/** What a body or a shape may carry that is no part of the query. */
const isLeftOut = (key: string) => key === 'userData' || key === 'into' || key === 'positions' || key === 'indices';

export function writeValue(tape: Tape, value: unknown, copies: SharedCopies): void {
  tape.reserve(0);
  if (typeof value === 'number') {
    tape.number(NUMBER);
    tape.number(value);
  } else if (typeof value !== 'object' || value === null) {
    tape.number(KEPT);
    tape.keep(value, typeof value === 'string' ? value.length : 0);
  } else if (typeof (value as Fields).length === 'number') {
    writeList(tape, value as ArrayLike<unknown>, copies);
  } else if ('x' in value) {
    tape.number(VECTOR);
    writeVector(tape, value as Vec3Like);
    tape.number((value as Fields).w as number);
  } else if ('elements' in value) {
    writeList(tape, value.elements as number[], copies);
  } else {
    writeObject(tape, (value instanceof Camera ? value.settings : value) as Fields, copies);
  }
}

function writeList(tape: Tape, list: ArrayLike<unknown>, copies: SharedCopies): void {
  if (typeof list[0] === 'number') {
    tape.number(NUMBERS);
    writeNumbers(tape, list as ArrayLike<number>);
    return;
  }
  tape.number(LIST);
  tape.number(list.length);
  for (let index = 0; index < list.length; index++) writeValue(tape, list[index], copies);
}

function writeObject(tape: Tape, object: Fields, copies: SharedCopies): void {
  tape.number(OBJECT);
  for (const key in object) {
    const value = object[key];
    if (value === undefined || typeof value === 'function' || isLeftOut(key)) continue;
    if (key === 'mesh' || key === 'hull' || key === 'heightfield') {
      writeShared(tape, value as Shared, copies);
    } else {
      tape.keep(key);
      writeValue(tape, value, copies);
    }
  }
  tape.keep(undefined);
}

function writeShared(tape: Tape, shared: Shared, copies: SharedCopies): void {
  const known = copies.known(shared);
  const copy = known ?? copies.add(shared);
  tape.keep('shared');
  tape.number(SHARED);
  tape.keep(copy, known ? 0 : bytesOfCopy(copy));
}

/** Gives the copy that a reader should have in place of the recorder's own. */
export type Resolve = <Copy extends SharedCopy>(copy: Copy) => Copy;

/** `key` is the field that the value is in, which says how many components a vector has. */
export function readValue<Value>(from: Cursor, resolve: Resolve, key = ''): Value {
  return readTagged(from, resolve, key) as Value;
}

function readTagged(from: Cursor, resolve: Resolve, key: string): unknown {
  switch (from.number()) {
    case NUMBER:
      return from.number();
    case KEPT:
      return from.kept();
    case NUMBERS:
      return readNumbers(from);
    case VECTOR:
      return from.list(4).slice(0, { rotation: 4, outline: 2 }[key] ?? 3);
    case LIST:
      return readEach(from, () => readTagged(from, resolve, key));
    case SHARED:
      return resolve(from.kept());
    default:
      return readObject(from, resolve);
  }
}

function readObject(from: Cursor, resolve: Resolve): unknown {
  const object: Record<string, unknown> = {};
  for (let key = from.kept<string>(); key !== undefined; key = from.kept())
    object[key] = readTagged(from, resolve, key);
  // What `world.body` gives has the type of its shape again.
  if ('shape' in object) delete object.type;
  const extents = object.halfExtents as number[];
  if (object.type === 'quad' && extents.length === 3) object.halfExtents = [extents[0], extents[2]];
  return object;
}
