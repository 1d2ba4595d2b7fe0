// Three tells nobody when a matrix changes, so nothing is kept between rays: each reads the matrix as it is now.

import type { Mesh, Ray, Raycaster, Sphere } from 'three';
import { isAffine } from './matrices.js';
import { INFINITE_SPHERE } from './raycast.js';

/** Covers the difference between this test's rounding and three's, as a share of a squared length. */
const SLOP = 1e-6;
/** A geometry is given a missing sphere only if its mesh has an ancestor with this many children. */
const MANY_CHILDREN = 8;

/** Whether three's test of a mesh's bounding sphere would surely reject the ray. */
export function missesMesh(mesh: Mesh, { ray, far }: Raycaster): boolean {
  return missesSphere(mesh.geometry.boundingSphere ?? sphereOfUndrawn(mesh), mesh.matrixWorld.elements, ray, far);
}

/**
 * The same, for a sphere that is placed by the matrix `m`. It runs for every mesh and every ray, so it uses plain
 * numbers, and takes no root unless the ray's line meets the sphere. A NaN rejects nothing.
 */
export function missesSphere({ center, radius }: Sphere, m: readonly number[], ray: Ray, far: number): boolean {
  if (!isAffine(m)) return false;
  const { origin, direction } = ray;
  const lengthSquared = direction.x * direction.x + direction.y * direction.y + direction.z * direction.z;
  // With a direction that is too long, three's test lets through rays that miss the sphere.
  if (lengthSquared > 1 + SLOP) return false;

  const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12] - origin.x;
  const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13] - origin.y;
  const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14] - origin.z;
  const crossX = y * direction.z - z * direction.y;
  const crossY = z * direction.x - x * direction.z;
  const crossZ = x * direction.y - y * direction.x;
  const gapSquared = crossX * crossX + crossY * crossY + crossZ * crossZ;
  const scaleX = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const scaleY = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  const scaleZ = m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
  const unitRadiusSquared = radius * radius * lengthSquared * (1 + SLOP);
  // Three takes the largest scale. The sum is no smaller and needs no branch, so it goes first.
  if (gapSquared > unitRadiusSquared * (scaleX + scaleY + scaleZ)) return true;
  const radiusSquared = unitRadiusSquared * Math.max(scaleX, scaleY, scaleZ);
  if (gapSquared > radiusSquared) return true;

  const along = x * direction.x + y * direction.y + z * direction.z;
  const reach = Math.sqrt(radiusSquared);
  return along < -reach || along - reach > far;
}

/** Three computes a missing sphere at the first ray. That is done here only among many objects, where it pays. */
function sphereOfUndrawn(mesh: Mesh): Sphere {
  for (let above = mesh.parent; above; above = above.parent) {
    if (above.children.length < MANY_CHILDREN) continue;
    mesh.geometry.computeBoundingSphere();
    break;
  }
  return mesh.geometry.boundingSphere ?? INFINITE_SPHERE;
}
