import type { Quat, Vec2, Vec3 } from '../core/index.js';
import { toDegrees, toRadians } from './angles.js';
import { add, addScaled, cross, dot, normalize, type Point, scale, toVec3 } from './vector.js';

/** The rotation that `rotate (x, y, z)` means: degrees about the fixed x, then y, then z axis. */
export function quatFromDegrees(degrees: Readonly<Vec3>): Quat {
  const halves = degrees.map((angle) => toRadians(angle % 720) / 2);
  const [sx, sy, sz] = halves.map(Math.sin);
  const [cx, cy, cz] = halves.map(Math.cos);
  return [
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

/** The same direction or rotation, with length 1. */
export function unit<T extends readonly number[]>(numbers: T): T {
  const length = Math.hypot(...numbers);
  return numbers.map((value) => value / length) as readonly number[] as T;
}

/** `point` turned by a unit quaternion. */
export function rotatePoint([x, y, z, w]: Readonly<Quat>, [px, py, pz]: Readonly<Vec3>): Vec3 {
  const tx = 2 * (y * pz - z * py);
  const ty = 2 * (z * px - x * pz);
  const tz = 2 * (x * py - y * px);
  return [px + w * tx + y * tz - z * ty, py + w * ty + z * tx - x * tz, pz + w * tz + x * ty - y * tx];
}

/** The inverse of `quatFromDegrees`, for a unit quaternion. y is within ±90; at either end, z is 0. */
export function degreesFromQuat([x, y, z, w]: Readonly<Quat>): Vec3 {
  // Half the sum and half the difference of the x and z angles, which stay accurate where y nears ±90.
  const sum = Math.atan2(x + z, w - y);
  const difference = Math.atan2(x - z, w + y);
  const above = Math.hypot(w + y, x - z);
  const below = Math.hypot(w - y, x + z);
  const pitch = 2 * Math.atan2(above, below) - Math.PI / 2;

  let angles = [sum + difference, pitch, sum - difference];
  if (below < 1e-9) angles = [2 * difference, pitch, 0];
  if (above < 1e-9) angles = [2 * sum, pitch, 0];
  return angles.map((angle) => toDegrees(Math.atan2(Math.sin(angle), Math.cos(angle)))) as Vec3;
}

/** Turns a vector by a unit quaternion. */
export function rotate(rotation: Readonly<Quat>, vector: Point): Vec3 {
  return rotatePoint(rotation, toVec3(vector));
}

/** Turns a vector of the xy plane counter-clockwise. */
export function rotate2d([x, y]: Point, radians: number): Vec2 {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  return [x * cos - y * sin, x * sin + y * cos];
}

export function inverse([x, y, z, w]: Readonly<Quat>): Quat {
  return [-x, -y, -z, w];
}

/** The rotation that does `first`, and then `second`. */
export function compose(second: Readonly<Quat>, first: Readonly<Quat>): Quat {
  const axis = add(addScaled(scale(first, second[3]), second, first[3]), cross(second, first));
  return [...axis, second[3] * first[3] - dot(second, first)];
}

export function rotationAbout(axis: Point, radians: number): Quat {
  return [...scale(normalize(axis), Math.sin(radians / 2)), Math.cos(radians / 2)];
}
