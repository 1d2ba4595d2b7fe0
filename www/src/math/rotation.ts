import type { Quat, Vec3 } from '../core/index.js';

export const DEGREES_PER_RADIAN = 180 / Math.PI;

/** The rotation that `rotate (x, y, z)` means: degrees about the fixed x, then y, then z axis. */
export function quatFromDegrees(degrees: Readonly<Vec3>): Quat {
  const halves = degrees.map((angle) => (angle % 720) / DEGREES_PER_RADIAN / 2);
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
  const [tx, ty, tz] = [2 * (y * pz - z * py), 2 * (z * px - x * pz), 2 * (x * py - y * px)];
  return [px + w * tx + y * tz - z * ty, py + w * ty + z * tx - x * tz, pz + w * tz + x * ty - y * tx];
}
