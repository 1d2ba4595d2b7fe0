import type { Ray } from 'three';
import { HitlabError } from '../core/index.js';
import type { Tree } from './trees.js';

const NO_TRIANGLES: readonly number[] = [];
const localRay = { origin: [0, 0, 0], direction: [0, 0, 0] };

/**
 * The triangles of a tree that a ray comes near, when it is placed by the matrix that starts at `m[at]`. Most rays that
 * get here pass the mesh by, and three's classes would take longer to say so than the core does.
 */
export function trianglesNear(tree: Tree, m: readonly number[], at: number, ray: Ray): readonly number[] {
  // The rows of the inverse, times the determinant.
  const xx = m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9];
  const xy = m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10];
  const xz = m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8];
  const yx = m[at + 9] * m[at + 2] - m[at + 10] * m[at + 1];
  const yy = m[at + 10] * m[at] - m[at + 8] * m[at + 2];
  const yz = m[at + 8] * m[at + 1] - m[at + 9] * m[at];
  const zx = m[at + 1] * m[at + 6] - m[at + 2] * m[at + 5];
  const zy = m[at + 2] * m[at + 4] - m[at] * m[at + 6];
  const zz = m[at] * m[at + 5] - m[at + 1] * m[at + 4];
  const determinant = m[at] * xx + m[at + 1] * xy + m[at + 2] * xz;
  // A flattened object has no inverse, and three never hits it.
  if (determinant === 0) return NO_TRIANGLES;

  const share = 1 / determinant;
  const { origin, direction } = ray;
  const awayX = (origin.x - m[at + 12]) * share;
  const awayY = (origin.y - m[at + 13]) * share;
  const awayZ = (origin.z - m[at + 14]) * share;
  const fromX = xx * awayX + xy * awayY + xz * awayZ;
  const fromY = yx * awayX + yy * awayY + yz * awayZ;
  const fromZ = zx * awayX + zy * awayY + zz * awayZ;
  const alongX = (xx * direction.x + xy * direction.y + xz * direction.z) * share;
  const alongY = (yx * direction.x + yy * direction.y + yz * direction.z) * share;
  const alongZ = (zx * direction.x + zy * direction.y + zz * direction.z) * share;

  // The ray's moment about the middle of the mesh tells whether its line meets the sphere, and the box.
  const { extent } = tree;
  const momentX = (fromY - extent[1]) * alongZ - (fromZ - extent[2]) * alongY;
  const momentY = (fromZ - extent[2]) * alongX - (fromX - extent[0]) * alongZ;
  const momentZ = (fromX - extent[0]) * alongY - (fromY - extent[1]) * alongX;
  const radius = extent[6];
  const momentSquared = momentX * momentX + momentY * momentY + momentZ * momentZ;
  if (!(momentSquared <= radius * radius * (alongX * alongX + alongY * alongY + alongZ * alongZ))) return NO_TRIANGLES;
  const halfX = extent[3];
  const halfY = extent[4];
  const halfZ = extent[5];
  if (Math.abs(momentX) > halfY * Math.abs(alongZ) + halfZ * Math.abs(alongY)) return NO_TRIANGLES;
  if (Math.abs(momentY) > halfZ * Math.abs(alongX) + halfX * Math.abs(alongZ)) return NO_TRIANGLES;
  if (Math.abs(momentZ) > halfX * Math.abs(alongY) + halfY * Math.abs(alongX)) return NO_TRIANGLES;

  localRay.origin[0] = fromX;
  localRay.origin[1] = fromY;
  localRay.origin[2] = fromZ;
  localRay.direction[0] = alongX;
  localRay.direction[1] = alongY;
  localRay.direction[2] = alongZ;
  return askCore(tree);
}

function askCore({ mesh }: Tree): readonly number[] {
  try {
    return mesh?.trianglesNearRay(localRay) ?? NO_TRIANGLES;
  } catch (error) {
    // The core refuses a ray with no direction, with which three hits nothing.
    if (error instanceof HitlabError && error.code === 'invalid-argument') return NO_TRIANGLES;
    throw error;
  }
}
