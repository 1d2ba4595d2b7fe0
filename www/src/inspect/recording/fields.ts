// How the parts of a call go on the tape and come off it. The world has accepted each before it is written.

import { Camera, type Contact, type Hit, type Vec3, type Vec3Like } from '../../core/index.js';
import type { RecordedOptions, SharedCopy } from './calls.js';
import { bytesOfCopy, type Shared, type SharedCopies } from './shared-copies.js';
import type { Cursor, Tape } from './tape.js';

/** Gives the index after the vector. */
function putVector(out: Float64Array, at: number, vector: Vec3Like): number {
  const list = vector as Vec3;
  if (list.length === 3) return putVec3(out, at, list);
  const { x, y, z } = vector as { x: number; y: number; z: number };
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  return at + 3;
}

function putVec3(out: Float64Array, at: number, vector: Vec3): number {
  out[at] = vector[0];
  out[at + 1] = vector[1];
  out[at + 2] = vector[2];
  return at + 3;
}

export function writeVector(tape: Tape, vector: Vec3Like): void {
  tape.at = putVector(tape.numbers, tape.at, vector);
}

export const readVector = (from: Cursor): Vec3 => [from.number(), from.number(), from.number()];

/** With fewer numbers than this, a loop is quicker than `set`. */
const LONG_LIST = 32;

export function writeNumbers(tape: Tape, list: ArrayLike<number>): void {
  const count = list.length;
  tape.reserve(count);
  const { numbers, at } = tape;
  numbers[at] = count;
  if (count >= LONG_LIST) numbers.set(list, at + 1);
  else for (let index = 0; index < count; index++) numbers[at + 1 + index] = list[index];
  tape.at = at + 1 + count;
}

export const readNumbers = (from: Cursor): number[] => from.list(from.number());

export function writeEach<Item>(tape: Tape, items: readonly Item[], write: (tape: Tape, item: Item) => void): void {
  tape.number(items.length);
  for (const item of items) {
    tape.reserve(0);
    write(tape, item);
  }
}

export function readEach<Item>(from: Cursor, read: (from: Cursor) => Item): Item[] {
  return Array.from({ length: from.number() }, () => read(from));
}

/** In the order of the bits that say which were given. */
const NUMBER_OPTIONS = ['mask', 'minDistance', 'maxDistance', 'skin'] as const;
const FLAG_OPTIONS = ['sensors', 'backFaces', 'solid', 'contained'] as const;
const LIST_OPTIONS = ['exclude', 'refused'] as const;
const OPTIONS = [...NUMBER_OPTIONS, ...FLAG_OPTIONS, ...LIST_OPTIONS];

export function writeOptions(tape: Tape, options: RecordedOptions | undefined): void {
  if (options === undefined || options === null) tape.number(0);
  else writeGivenOptions(tape, options);
}

/** Spelt out, since a loop over the keys would take as long as a ray. */
function writeGivenOptions(tape: Tape, options: RecordedOptions): void {
  const { mask, minDistance, maxDistance, skin, sensors, backFaces, solid, contained, exclude, refused } = options;
  const { numbers, at: first } = tape;
  let at = first + 1;
  if (mask !== undefined) numbers[at++] = mask;
  if (minDistance !== undefined) numbers[at++] = minDistance;
  if (maxDistance !== undefined) numbers[at++] = maxDistance;
  if (skin !== undefined) numbers[at++] = skin;
  if (sensors !== undefined) numbers[at++] = sensors ? 1 : 0;
  if (backFaces !== undefined) numbers[at++] = backFaces ? 1 : 0;
  if (solid !== undefined) numbers[at++] = solid ? 1 : 0;
  if (contained !== undefined) numbers[at++] = contained ? 1 : 0;
  numbers[first] =
    (mask === undefined ? 0 : 1) |
    (minDistance === undefined ? 0 : 2) |
    (maxDistance === undefined ? 0 : 4) |
    (skin === undefined ? 0 : 8) |
    (sensors === undefined ? 0 : 16) |
    (backFaces === undefined ? 0 : 32) |
    (solid === undefined ? 0 : 64) |
    (contained === undefined ? 0 : 128) |
    (exclude === undefined ? 0 : 256) |
    (refused === undefined ? 0 : 512);
  tape.at = at;
  if (exclude !== undefined) writeNumbers(tape, exclude);
  if (refused !== undefined) writeNumbers(tape, refused);
}

/** To be spread into a call. */
export function readOptions(from: Cursor): { options?: RecordedOptions } {
  const given = from.number();
  if (given === 0) return {};
  const read = (bit: number) => {
    if (bit < NUMBER_OPTIONS.length) return from.number();
    return bit < NUMBER_OPTIONS.length + FLAG_OPTIONS.length ? from.number() !== 0 : readNumbers(from);
  };
  return { options: Object.fromEntries(OPTIONS.flatMap((key, bit) => ((given >> bit) & 1 ? [[key, read(bit)]] : []))) };
}

const IS_HIT = 1;
const IS_FRONT = 2;
const IS_INSIDE = 4;
const HAS_TRIANGLE = 8;

export function writeHit(tape: Tape, hit: Hit | null): void {
  const { numbers, at } = tape;
  if (hit === null) {
    numbers[at] = 0;
    tape.at = at + 1;
    return;
  }
  const { triangle } = hit;
  const sides = (hit.frontFace ? IS_FRONT : 0) | (hit.inside ? IS_INSIDE : 0);
  numbers[at] = IS_HIT | sides | (triangle === undefined ? 0 : HAS_TRIANGLE);
  numbers[at + 1] = hit.body;
  numbers[at + 2] = hit.distance;
  numbers[at + 3] = hit.depth;
  putVec3(numbers, at + 4, hit.point);
  tape.at = putVec3(numbers, at + 7, hit.normal);
  if (triangle === undefined) return;
  numbers[at + 10] = triangle;
  tape.at = putVec3(numbers, at + 11, hit.barycentric as Vec3);
}

export function readHit(from: Cursor): Hit | null {
  const flags = from.number();
  if (flags === 0) return null;
  const hit: Hit = {
    body: from.number(),
    distance: from.number(),
    depth: from.number(),
    point: readVector(from),
    normal: readVector(from),
    frontFace: (flags & IS_FRONT) !== 0,
    inside: (flags & IS_INSIDE) !== 0,
  };
  return flags & HAS_TRIANGLE ? { ...hit, triangle: from.number(), barycentric: readVector(from) } : hit;
}

export const NO_TRIANGLE = -1;

export function writeContact(tape: Tape, contact: Contact): void {
  const { numbers, at } = tape;
  numbers[at] = contact.body;
  numbers[at + 1] = contact.depth;
  putVec3(numbers, at + 2, contact.point);
  putVec3(numbers, at + 5, contact.normal);
  numbers[at + 8] = contact.triangle ?? NO_TRIANGLE;
  numbers[at + 9] = contact.ownTriangle ?? NO_TRIANGLE;
  tape.at = at + 10;
}

export function readContact(from: Cursor): Contact {
  const contact = { body: from.number(), depth: from.number(), point: readVector(from), normal: readVector(from) };
  return { ...contact, ...readTriangle(from, 'triangle'), ...readTriangle(from, 'ownTriangle') };
}

/** To be spread into a result. */
export function readTriangle<Key extends string>(from: Cursor, key: Key): Partial<Record<Key, number>> {
  const triangle = from.number();
  return triangle === NO_TRIANGLE ? {} : ({ [key]: triangle } as Record<Key, number>);
}

// The rarer parts are written by their structure, each value after one of these.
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
