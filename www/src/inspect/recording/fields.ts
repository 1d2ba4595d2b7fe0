// How the parts of a call go on the tape and come off it. The world has accepted each before it is written.

import type { Contact, Hit, Quat, QuatLike, Vec3, Vec3Like } from '../../core/index.js';
import type { BodyFields, RecordedOptions } from './calls.js';
import type { Cursor, Tape } from './tape.js';

type Components = { x: number; y: number; z: number; w: number };

export function writeVector(tape: Tape, vector: Vec3Like): void {
  const list = vector as Vec3;
  const isListed = list.length === 3;
  const { numbers, at } = tape;
  numbers[at] = isListed ? list[0] : (vector as Components).x;
  numbers[at + 1] = isListed ? list[1] : (vector as Components).y;
  numbers[at + 2] = isListed ? list[2] : (vector as Components).z;
  tape.at = at + 3;
}

/** Begins a cast, with its two vectors and its options. Calling `writeVector` twice would add 5% to a ray. */
export function beginCast(tape: Tape, code: number, first: Vec3Like, second: Vec3Like, options: unknown): void {
  tape.begin(code);
  const { numbers, at } = tape;
  const origin = first as Vec3;
  const direction = second as Vec3;
  if (origin.length === 3 && direction.length === 3) {
    numbers[at] = origin[0];
    numbers[at + 1] = origin[1];
    numbers[at + 2] = origin[2];
    numbers[at + 3] = direction[0];
    numbers[at + 4] = direction[1];
    numbers[at + 5] = direction[2];
    tape.at = at + 6;
  } else {
    writeVector(tape, first);
    writeVector(tape, second);
  }
  writeOptions(tape, options as RecordedOptions | undefined);
}

export function writeRotation(tape: Tape, rotation: QuatLike): void {
  const list = rotation as Quat;
  const isListed = list.length === 4;
  const { numbers, at } = tape;
  const parts = rotation as Components;
  numbers[at] = isListed ? list[0] : parts.x;
  numbers[at + 1] = isListed ? list[1] : parts.y;
  numbers[at + 2] = isListed ? list[2] : parts.z;
  numbers[at + 3] = isListed ? list[3] : parts.w;
  tape.at = at + 4;
}

const HAS_POSITION = 1 << 0;
const HAS_ROTATION = 1 << 1;
const HAS_SCALE = 1 << 2;

/** Writes those of the three that are given. */
export function writePose(tape: Tape, position?: Vec3Like, rotation?: QuatLike, scale?: Vec3Like): void {
  tape.number((position ? HAS_POSITION : 0) | (rotation ? HAS_ROTATION : 0) | (scale ? HAS_SCALE : 0));
  if (position) writeVector(tape, position);
  if (rotation) writeRotation(tape, rotation);
  if (scale) writeVector(tape, scale);
}

export function readPose(from: Cursor): BodyFields {
  const given = from.number();
  const pose: BodyFields = {};
  if (given & HAS_POSITION) pose.position = readVector(from);
  if (given & HAS_ROTATION) pose.rotation = from.list(4) as Quat;
  if (given & HAS_SCALE) pose.scale = readVector(from);
  return pose;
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

// Options begin with one number, whose bits say which were given. Their numbers and lists follow, in this order.
const HAS_MASK = 1 << 0;
const HAS_MIN_DISTANCE = 1 << 1;
const HAS_MAX_DISTANCE = 1 << 2;
const HAS_SKIN = 1 << 3;
const HAS_EXCLUDE = 1 << 4;
const HAS_REFUSED = 1 << 5;
// A flag has two bits, at one of these places: the lower says that it was given, and the higher that it is true.
const SENSORS_AT = 6;
const BACK_FACES_AT = 8;
const SOLID_AT = 10;
const CONTAINED_AT = 12;
const FLAG_PLACES = [
  ['sensors', SENSORS_AT],
  ['backFaces', BACK_FACES_AT],
  ['solid', SOLID_AT],
  ['contained', CONTAINED_AT],
] as const;
const FLAG_FALSE = 0b01;
const FLAG_TRUE = 0b11;

function flagBits(flag: boolean | undefined, place: number): number {
  if (flag === undefined) return 0;
  return (flag ? FLAG_TRUE : FLAG_FALSE) << place;
}

export function writeOptions(tape: Tape, options: RecordedOptions | undefined): void {
  if (options === undefined || options === null) tape.number(0);
  else writeGivenOptions(tape, options);
}

/** Spelt out, since a loop over the keys would take as long as a ray. */
function writeGivenOptions(tape: Tape, options: RecordedOptions): void {
  const { mask, minDistance, maxDistance, skin, sensors, backFaces, solid, contained, exclude, refused } = options;
  const { numbers, at: first } = tape;
  let at = first + 1;
  let given = (exclude === undefined ? 0 : HAS_EXCLUDE) | (refused === undefined ? 0 : HAS_REFUSED);
  if (mask !== undefined) {
    given |= HAS_MASK;
    numbers[at++] = mask;
  }
  if (minDistance !== undefined) {
    given |= HAS_MIN_DISTANCE;
    numbers[at++] = minDistance;
  }
  if (maxDistance !== undefined) {
    given |= HAS_MAX_DISTANCE;
    numbers[at++] = maxDistance;
  }
  if (skin !== undefined) {
    given |= HAS_SKIN;
    numbers[at++] = skin;
  }
  given |= flagBits(sensors, SENSORS_AT) | flagBits(backFaces, BACK_FACES_AT);
  given |= flagBits(solid, SOLID_AT) | flagBits(contained, CONTAINED_AT);
  numbers[first] = given;
  tape.at = at;
  if (exclude !== undefined) writeNumbers(tape, exclude);
  if (refused !== undefined) writeNumbers(tape, refused);
}

/** To be spread into a call. */
export function readOptions(from: Cursor): { options?: RecordedOptions } {
  const given = from.number();
  if (given === 0) return {};
  const options: RecordedOptions = {};
  if (given & HAS_MASK) options.mask = from.number();
  if (given & HAS_MIN_DISTANCE) options.minDistance = from.number();
  if (given & HAS_MAX_DISTANCE) options.maxDistance = from.number();
  if (given & HAS_SKIN) options.skin = from.number();
  for (const [key, place] of FLAG_PLACES) {
    const bits = (given >> place) & FLAG_TRUE;
    if (bits !== 0) options[key] = bits === FLAG_TRUE;
  }
  if (given & HAS_EXCLUDE) options.exclude = readNumbers(from);
  if (given & HAS_REFUSED) options.refused = readNumbers(from);
  return { options };
}

const IS_HIT = 1 << 0;
const IS_FRONT = 1 << 1;
const IS_INSIDE = 1 << 2;
const HAS_TRIANGLE = 1 << 3;

/** Each number goes to a fixed place, since a call for each would show in the cost of a ray. */
export function writeHit(tape: Tape, hit: Hit | null): void {
  const { numbers, at } = tape;
  if (hit === null) {
    numbers[at] = 0;
    tape.at = at + 1;
    return;
  }
  const { point, normal, triangle, barycentric } = hit;
  const sides = (hit.frontFace ? IS_FRONT : 0) | (hit.inside ? IS_INSIDE : 0);
  numbers[at] = IS_HIT | sides | (triangle === undefined ? 0 : HAS_TRIANGLE);
  numbers[at + 1] = hit.body;
  numbers[at + 2] = hit.distance;
  numbers[at + 3] = hit.depth;
  numbers[at + 4] = point[0];
  numbers[at + 5] = point[1];
  numbers[at + 6] = point[2];
  numbers[at + 7] = normal[0];
  numbers[at + 8] = normal[1];
  numbers[at + 9] = normal[2];
  tape.at = at + 10;
  if (triangle === undefined || barycentric === undefined) return;
  numbers[at + 10] = triangle;
  numbers[at + 11] = barycentric[0];
  numbers[at + 12] = barycentric[1];
  numbers[at + 13] = barycentric[2];
  tape.at = at + 14;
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
  tape.number(contact.body);
  tape.number(contact.depth);
  writeVector(tape, contact.point);
  writeVector(tape, contact.normal);
  tape.number(contact.triangle ?? NO_TRIANGLE);
  tape.number(contact.ownTriangle ?? NO_TRIANGLE);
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
