/** Euler angles and matrices, as the quaternions and axes that a scene takes. */

import type { Quat, Vec3 } from '../../../core/index.js';
import { toRadians } from '../../../math/angles.js';
import { toDigits } from '../../../math/numbers.js';
import { compose, rotationAbout } from '../../../math/rotation.js';
import { AXES, add, cross, dot, length, normalize, scale, toVec3 } from '../../../math/vector.js';

/** A matrix of a pose: where the x, y and z axes go, and then the origin. */
export type Frame = [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

/** The cosine between two axes that rounding to two decimals can explain. */
const MAX_SKEW = 0.03;

/** Turns about the body's own axes in an order such as `YXZ`. The angles are always listed as x, y, z. */
export function quatOfAngles(radians: readonly number[], order: string): Quat {
  const axes = [...order].map((letter) => 'XYZ'.indexOf(letter));
  return axes.map((axis) => rotationAbout(AXES[axis], radians[axis])).reduce((second, first) => compose(second, first));
}

/** Unreal's pitch and roll go against the sense of its quaternions. */
export function quatOfRotator([pitch, yaw, roll]: readonly number[]): Quat {
  return quatOfAngles([-roll, -pitch, yaw].map(toRadians), 'ZYX');
}

/** Takes off the last bits that arithmetic adds to short decimals. */
export const tidy = (vector: readonly number[]) => vector.map((value) => toDigits(value, 15) + 0);

export function transposed(matrix: readonly number[]): number[] {
  const side = Math.sqrt(matrix.length);
  return matrix.map((_, at) => matrix[side * (at % side) + Math.floor(at / side)]);
}

/** Whether 16 numbers, listed axis by axis, place a thing without perspective. */
export function isPose(matrix: readonly number[]): boolean {
  return [0, 0, 0, 1].every((wanted, axis) => Math.abs(matrix[4 * axis + 3] - wanted) < 1e-4);
}

/** From 16 numbers, or from 9 that only turn and scale. */
export function frameOf(matrix: readonly number[]): Frame {
  if (matrix.length === 9) return [...[0, 3, 6].map((start) => toVec3(matrix.slice(start))), [0, 0, 0]] as Frame;
  if (!isPose(matrix)) {
    throw new Error('Read that way, the matrix does not place a box: its last row is not 0, 0, 0, 1.');
  }
  return [0, 4, 8, 12].map((start) => toVec3(matrix.slice(start))) as Frame;
}

/** The sum of three vectors, each times its weight. */
export function combine(vectors: readonly Vec3[], weights: readonly number[]): Vec3 {
  return weights.map((weight, axis) => scale(vectors[axis], weight)).reduce(add);
}

/** The rotation of a frame's axes. A mirror is left out, since a box is its own mirror image. */
export function quatOfFrame(frame: Frame): Quat {
  if (frame.slice(0, 3).some((axis) => length(axis) === 0)) throw new Error('The matrix has an axis of no length.');
  const [x, y, third] = frame.map(normalize);
  if ([dot(x, y), dot(y, third), dot(third, x)].some((cosine) => Math.abs(cosine) > MAX_SKEW)) {
    throw new Error('The axes of the matrix are not at right angles, and a box cannot be sheared.');
  }
  const z = cross(x, y);
  // Each row is the quaternion times one of its own parts. The longest has lost the fewest digits.
  const multiples = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const [longest] = multiples.sort((a, b) => Math.hypot(...b) - Math.hypot(...a));
  return longest.map((part) => part / Math.hypot(...longest)) as Quat;
}
