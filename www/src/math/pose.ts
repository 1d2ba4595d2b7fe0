import type { Quat, Vec3 } from '../core/index.js';
import { inverse, rotate } from './rotation.js';
import { add, type Point, subtract } from './vector.js';

/** A shape is scaled, then sheared, then rotated, then moved. */
export interface Pose {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
  /** How far x moves with y, x with z, and y with z. Only a `matrix` gives any. */
  readonly shear?: Readonly<Vec3>;
}

export const NO_SHEAR: Readonly<Vec3> = [0, 0, 0];
export const IDENTITY_POSE: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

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
