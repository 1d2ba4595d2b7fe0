// The arithmetic of drawing and of placing things. Hits and contacts are the core's work.

import type { Quat, Vec2, Vec3 } from '../core/index.js';
import { rotatePoint } from './rotation.js';

/** A place in the world. With two numbers, z is 0, which is all that a flat view needs. */
export type Point = readonly number[];

/** A shape is scaled, then sheared, then rotated, then moved. */
export interface Pose {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
  /** How far x moves with y, x with z, and y with z. Only a `matrix` gives any. */
  readonly shear?: Readonly<Vec3>;
}

export const toVec2 = (p: Point): Vec2 => [p[0], p[1]];
export const toVec3 = (p: Point): Vec3 => [p[0], p[1], p[2] ?? 0];
export const add = (a: Point, b: Point): Vec3 => addScaled(a, b, 1);
export const subtract = (a: Point, b: Point): Vec3 => addScaled(a, b, -1);
export const scale = (a: Point, factor: number): Vec3 => [a[0] * factor, a[1] * factor, (a[2] ?? 0) * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + (a[2] ?? 0) * (b[2] ?? 0);
export const length = (a: Point): number => Math.sqrt(dot(a, a));
export const distance = (a: Point, b: Point): number => length(subtract(a, b));
export const mix = (a: Point, b: Point, t: number): Vec3 => addScaled(a, subtract(b, a), t);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** `a + b * factor`. */
export function addScaled(a: Point, b: Point, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, (a[2] ?? 0) + (b[2] ?? 0) * factor];
}

export function cross(a: Point, b: Point): Vec3 {
  const az = a[2] ?? 0;
  const bz = b[2] ?? 0;
  return [a[1] * bz - az * b[1], az * b[0] - a[0] * bz, a[0] * b[1] - a[1] * b[0]];
}

/** In radians, from 0 to π. NaN if either has no length. */
export function angleBetween(a: Point, b: Point): number {
  return length(a) > 0 && length(b) > 0 ? Math.atan2(length(cross(a, b)), dot(a, b)) : Number.NaN;
}

export function centroid(points: readonly Point[]): Vec3 {
  return points.reduce<Vec3>((sum, point) => addScaled(sum, point, 1 / points.length), [0, 0, 0]);
}

/** A zero vector stays zero. */
export function normalize(a: Point): Vec3 {
  return scale(a, 1 / (length(a) || 1));
}

/** Two unit vectors at right angles to each other and to `axis`; the first crossed with the second gives the axis. */
export function perpendiculars(axis: Point): [Vec3, Vec3] {
  const unit = normalize(axis);
  const first = normalize(cross(Math.abs(unit[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0], unit));
  return [first, cross(unit, first)];
}

export const AXES: readonly Readonly<Vec3>[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const NO_SHEAR: Readonly<Vec3> = [0, 0, 0];
export const IDENTITY_POSE: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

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

/** Where a point of a shape's own space is in the world. */
export function toWorld(pose: Pose, local: Point): Vec3 {
  const [xy, xz, yz] = pose.shear ?? NO_SHEAR;
  const y = local[1] * pose.scale[1];
  const z = (local[2] ?? 0) * pose.scale[2];
  return add(pose.position, rotate(pose.rotation, [local[0] * pose.scale[0] + xy * y + xz * z, y + yz * z, z]));
}

export function toLocal(pose: Pose, point: Point): Vec3 {
  const [x, y, z] = rotate(inverse(pose.rotation), subtract(point, pose.position));
  const [xy, xz, yz] = pose.shear ?? NO_SHEAR;
  const unshearedY = y - yz * z;
  return [(x - xy * unshearedY - xz * z) / pose.scale[0], unshearedY / pose.scale[1], z / pose.scale[2]];
}

/** Points round a circle, or along an arc of it, where `u` and `v` are its radii at 0° and 90°. */
export function arcPoints(center: Point, u: Point, v: Point, sweep = 2 * Math.PI, steps = 64): Vec3[] {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (sweep * step) / steps;
    return addScaled(addScaled(center, u, Math.cos(angle)), v, Math.sin(angle));
  });
}
