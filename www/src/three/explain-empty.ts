import { BatchedMesh, InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three';
import { floatsOf } from './attributes.js';
import { hasTriangles, instancesOfBatch } from './kinds.js';

/** Why neither an object nor any below it has a triangle in the world, as a clause. */
export function whyEmpty(target: Object3D, instanceId: number | undefined): string {
  let first: Mesh | undefined;
  target.traverse((object) => {
    if (hasTriangles(object)) first ??= object;
  });
  if (!first) return 'it has no mesh, line, point or sprite in it';
  const fault = faultOfInstance(first, instanceId) ?? faultOfMatrix(first.matrixWorld, 'matrixWorld');
  if (fault) return fault;
  const { attributes, drawRange } = first.geometry;
  if (!attributes.position?.array?.length) return 'its geometry has no positions';
  if (!floatsOf(attributes.position, 3).every(Number.isFinite)) return 'its positions have a NaN';
  if (drawRange.start > 0 || drawRange.count !== Infinity) return 'geometry.drawRange holds no triangle';
  return 'it is empty, or is scaled to nothing';
}

function faultOfInstance(mesh: Mesh, id = 0): string | undefined {
  if (mesh instanceof BatchedMesh) {
    const instance = instancesOfBatch(mesh)?.[id];
    if (!instance?.active) return `it has no instance ${id}`;
    if (!instance.visible) return `instance ${id} is hidden. Call setVisibleAt(${id}, true)`;
  } else if (!(mesh instanceof InstancedMesh)) {
    return id === 0 ? undefined : 'it has no instances';
  } else if (id >= mesh.count) {
    return `its count is ${mesh.count}, which leaves out instance ${id}. Raise it`;
  }
  const matrix = new Matrix4();
  mesh.getMatrixAt(id, matrix);
  return faultOfMatrix(matrix, `instance ${id}`);
}

function faultOfMatrix(matrix: Matrix4, name: string): string | undefined {
  const determinant = matrix.determinant();
  if (!matrix.elements.every(Number.isFinite)) return `its ${name} has a NaN`;
  return determinant === 0
    ? `its ${name} is scaled to nothing along an axis. Use a small scale in place of 0`
    : undefined;
}
