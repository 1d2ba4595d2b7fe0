import { readNumber, readOptions, readVector, refuse, writeVec3 } from '../runtime/arguments.js';
import type { BodyOptions, Vec3Like } from '../types.js';

/** Where a shape is. */
export type Placement = Pick<BodyOptions, 'position' | 'rotation'>;

/** A number that is still finite once it is rounded to 32 bits. */
export function readF32(value: unknown, name: string): number {
  const number = readNumber(value, name);
  return Number.isFinite(Math.fround(number)) ? number : refuse(name, 'small enough for a 32-bit float', value);
}

/** A copy of a list of such numbers. */
export function readF32s(list: ArrayLike<number>, name: string): Float64Array {
  const numbers = new Float64Array(list);
  const unfit = numbers.findIndex((number) => !Number.isFinite(Math.fround(number)));
  if (unfit >= 0) readF32(numbers[unfit], `${name}[${unfit}]`);
  return numbers;
}

/** Checks vectors, and lays them end to end with `spare` numbers of room after them. */
export function pack(vectors: Readonly<Record<string, Vec3Like>>, spare = 0): Float64Array {
  const names = Object.keys(vectors);
  const numbers = new Float64Array(3 * names.length + spare);
  for (const [index, name] of names.entries()) writeVec3(numbers, 3 * index, vectors[name], name);
  return numbers;
}

/** The vectors, then the shape's position and rotation. */
export function packPlaced(vectors: Readonly<Record<string, Vec3Like>>, shape: Placement, name: string): Float64Array {
  const { position = [0, 0, 0], rotation = [0, 0, 0, 1] } = readOptions(shape, name, [
    'position',
    'rotation',
    'halfExtents',
  ]);
  const quaternion = readVector(rotation, 'rotation', 4);
  if (quaternion.every((part) => part === 0)) refuse('rotation', 'a quaternion that is not zero', rotation);
  const numbers = pack({ ...vectors, position }, 4);
  numbers.set(quaternion, numbers.length - 4);
  return numbers;
}
