import { readPlaneTouch } from '../generated/extras-table.js';
import { readCount, readNumber, readObject, readOptions, readVector, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decodeOrNull } from '../runtime/reader.js';
import type { Contact, Vec3Like } from '../types.js';
import { type Placement, packPlaced } from './arguments.js';

const MAX_FRAMES = 1_000_000;

/** A rectangle that faces its own +y, as a `quad` does. */
export interface BoundedPlane extends Placement {
  halfExtents: readonly [x: number, z: number];
}

/** A box, for a ball or another box to run into. */
export interface Wall extends Placement {
  halfExtents: Vec3Like;
}

/** Moving the sphere by `normal * depth` frees it. */
export type PlaneTouch = Pick<Contact, 'point' | 'normal' | 'depth'>;

/** Where a sphere touches a bounded plane, looking only straight down from its centre. It misses the edges. */
export function sphereBoundedPlane(center: Vec3Like, radius: number, plane: BoundedPlane): PlaneTouch | null {
  const numbers = packPlaced({ center }, plane, 'plane');
  const halfExtents = readVector(plane.halfExtents, 'halfExtents', 2, ['x', 'z']);
  const touch = extras().textbookSphereBoundedPlane(numbers, readNumber(radius, 'radius'), ...halfExtents);
  return decodeOrNull(touch, readPlaneTouch);
}

/** The first frame, from 0 to `frames`, in which a ball that moves by `stride` overlaps a wall. It can step over one. */
export function stepBall(
  ball: { start: Vec3Like; stride: Vec3Like; radius: number },
  frames: number,
  wall: Wall,
): number | null {
  const { start, stride, radius } = readOptions(ball, 'ball', ['start', 'stride', 'radius']);
  if (readCount(frames, 'frames') > MAX_FRAMES) refuse('frames', `at most ${MAX_FRAMES}`, frames);
  const numbers = packPlaced({ start, stride, halfExtents: readObject(wall, 'wall').halfExtents }, wall, 'wall');
  return extras().textbookStepBall(numbers, frames, readNumber(radius, 'radius')) ?? null;
}
