// The vectors of drawing and of placing things. Hits and contacts are the core's work.

import type { Vec2, Vec3 } from '../core/index.js';

/** A place in the world. With two numbers, z is 0, which is all that a flat view needs. */
export type Point = readonly number[];

export const toVec2 = (p: Point): Vec2 => [p[0], p[1]];
export const toVec3 = (p: Point): Vec3 => [p[0], p[1], p[2] ?? 0];
export const add = (a: Point, b: Point): Vec3 => addScaled(a, b, 1);
export const subtract = (a: Point, b: Point): Vec3 => addScaled(a, b, -1);
export const scale = (a: Point, factor: number): Vec3 => [a[0] * factor, a[1] * factor, (a[2] ?? 0) * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + (a[2] ?? 0) * (b[2] ?? 0);
export const length = (a: Point): number => Math.sqrt(dot(a, a));
export const distance = (a: Point, b: Point): number => length(subtract(a, b));
export const mix = (a: Point, b: Point, t: number): Vec3 => addScaled(a, subtract(b, a), t);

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
