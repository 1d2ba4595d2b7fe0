import { readGjkRun } from '../generated/extras-table.js';
import { isList, readCount, readObject, readOptions, readVector, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decode } from '../runtime/reader.js';
import type { Vec3, Vec3Like } from '../types.js';
import { packPlaced, readF32, readF32s } from './arguments.js';
import type { Wall } from './balls.js';

const MAX_ROUNDS = 10_000;
const MAX_POINTS = 10_000;

/** The convex hull of some points, padded by a radius. A box is its corners, and a sphere is its centre. */
export interface PaddedPoints {
  points: readonly Vec3Like[];
  /** Default 0. */
  radius?: number;
}

/** All the turns of the textbook's GJK. */
export interface GjkRun {
  /** For each, the distance so far, and the support point that it then found on each shape. */
  rounds: { distance: number; points: [Vec3, Vec3] }[];
  /** False if it was still going after `maxRounds`. */
  ended: boolean;
}

/** Whether two boxes overlap along the normals of all their faces. It is wrong where they pass edge to edge. */
export function boxBox(first: Wall, second: Wall): boolean {
  const packed = (box: Wall, name: string) => packPlaced({ halfExtents: readObject(box, name).halfExtents }, box, name);
  return extras().textbookBoxBox(packed(first, 'first'), packed(second, 'second'));
}

/** GJK that goes on until it finds a point that it already has. On a curved shape that may never happen. */
export function gjkDistance(first: PaddedPoints, second: PaddedPoints, maxRounds: number): GjkRun {
  if (readCount(maxRounds, 'maxRounds') > MAX_ROUNDS) refuse('maxRounds', `at most ${MAX_ROUNDS}`, maxRounds);
  const shapes = [...readShape(first, 'first'), ...readShape(second, 'second')] as const;
  return decode(extras().textbookGjkDistance(...shapes, maxRounds), readGjkRun);
}

function readShape(shape: PaddedPoints, name: string): [points: Float64Array, radius: number] {
  const { points, radius = 0 } = readOptions(shape, name, ['points', 'radius']);
  if (!isList(points) || points.length === 0 || points.length > MAX_POINTS) {
    refuse('points', `a list of 1 to ${MAX_POINTS} points`, points);
  }
  if (readF32(radius, 'radius') < 0) refuse('radius', '0 or more', radius);
  const numbers = Array.from(points).flatMap((point, index) => readVector(point, `points[${index}]`, 3));
  return [readF32s(numbers, 'points'), radius];
}
