import type { Mesh, Ray, Sphere } from 'three';
import { EVERYWHERE } from './raycast.js';
import { numbersOf } from './watched-matrix.js';

/** An object with this many children has a crowd below it. */
const CROWD = 8;

/** Whether a ray's line surely passes a mesh's sphere by. No matrix stretches by more than the root of its sum of squares. */
export function passesBy(mesh: Mesh, { origin, direction }: Ray): boolean {
  const { center, radius } = mesh.geometry.boundingSphere ?? sphereOfUndrawn(mesh);
  const m = numbersOf(mesh.matrixWorld);
  const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12] - origin.x;
  const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13] - origin.y;
  const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14] - origin.z;
  const crossX = y * direction.z - z * direction.y;
  const crossY = z * direction.x - x * direction.z;
  const crossZ = x * direction.y - y * direction.x;
  const stretchX = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const stretchY = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  const stretchZ = m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
  const reachSquared = radius * radius * (stretchX + stretchY + stretchZ);
  return crossX * crossX + crossY * crossY + crossZ * crossZ > reachSquared * direction.lengthSq();
}

/** Three gives a geometry its sphere at the first ray. That is done here too, but only in a crowd, where it pays. */
function sphereOfUndrawn(mesh: Mesh): Sphere {
  for (let above = mesh.parent; above; above = above.parent) {
    if (above.children.length < CROWD) continue;
    mesh.geometry.computeBoundingSphere();
    break;
  }
  return mesh.geometry.boundingSphere ?? EVERYWHERE;
}
