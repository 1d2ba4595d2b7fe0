// Three tells nobody when a matrix changes, and to read thousands takes a third as long as to test their meshes. So in a
// large scene each mesh gets a `matrixWorld` with the very same `elements`, which notes when those are reached for.

import { Matrix4, type Object3D } from 'three';

/** Objects whose ids are this far apart share an entry, which costs only a needless look. */
const ENTRIES = 1 << 15;
/** The entry of whatever is not watched. It has always just been touched. */
export const UNWATCHED = ENTRIES;

const ORIGINAL = Symbol('original');
const NUMBERS = Symbol('numbers');
const ENTRY = Symbol('entry');

interface WatchedMatrix extends Matrix4 {
  [ORIGINAL]: Matrix4;
  [NUMBERS]: Matrix4['elements'];
  [ENTRY]: number;
}

/** When each entry was last touched. */
export const touchTimes = new Float64Array(ENTRIES + 1);
touchTimes[UNWATCHED] = Infinity;
const clock = { time: 0 };

/** Gives a time that is after every touch so far, and not after any that is to come. */
export function advanceTime(): number {
  return ++clock.time;
}

export function touch(object: Object3D): void {
  touchTimes[object.id % ENTRIES] = clock.time;
}

/** An accessor on three's own matrix would put it in V8's dictionary mode, and slow down every frame. */
const ELEMENTS = {
  enumerable: true,
  configurable: true,
  get(this: WatchedMatrix) {
    touchTimes[this[ENTRY]] = clock.time;
    return this[NUMBERS];
  },
  set(this: WatchedMatrix, numbers: Matrix4['elements']) {
    touchTimes[this[ENTRY]] = clock.time;
    this[NUMBERS] = numbers;
    this[ORIGINAL].elements = numbers;
  },
};

/** Watches an object's `matrixWorld`, and gives its entry. */
export function watchMatrix(object: Object3D): number {
  const original = object.matrixWorld as WatchedMatrix;
  const entry = object.id % ENTRIES;
  if (original[NUMBERS]) return original[ENTRY] === entry ? entry : UNWATCHED;
  if (Object.getPrototypeOf(original) !== Matrix4.prototype) return UNWATCHED;
  const watched = Object.create(Matrix4.prototype, {
    elements: ELEMENTS,
    [NUMBERS]: { value: original.elements, writable: true },
    [ENTRY]: { value: entry },
    [ORIGINAL]: { value: original },
  });
  return Reflect.set(object, 'matrixWorld', watched) ? entry : UNWATCHED;
}

export function unwatchMatrix(object: Object3D): void {
  const original = (object.matrixWorld as WatchedMatrix)[ORIGINAL];
  if (original) object.matrixWorld = original;
}

/** A matrix's elements, without touching it. */
export function numbersOf(matrix: Matrix4): number[] {
  return (matrix as WatchedMatrix)[NUMBERS] ?? matrix.elements;
}
