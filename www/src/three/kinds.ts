// Which objects three tests in the usual way, so that a tree can stand in for its search.

import {
  BatchedMesh,
  InstancedMesh,
  type Intersection,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PlaneGeometry,
  Raycaster,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';

/** The `raycast` methods that `accelerate` gives out. Their results are three's own. */
export const acceleratedMethods = new Set<unknown>();

/** Whether three would test the triangles as they stand. A mesh that overrides any of these methods is left alone. */
export function isOrdinaryMesh(object: Object3D): object is Mesh {
  if (!(object instanceof Mesh)) return false;
  const base = baseOf(object);
  if (object.raycast !== base.raycast && !acceleratedMethods.has(object.raycast)) return false;
  const methods = ['getVertexPosition', 'getVertexAttribute', 'applyBoneTransform', '_computeIntersections'];
  return methods.every((method) => Reflect.get(object, method) === Reflect.get(base, method));
}

function baseOf(mesh: Mesh): Mesh {
  const kind = [InstancedMesh, SkinnedMesh, BatchedMesh].find((each) => mesh instanceof each);
  return (kind ?? Mesh).prototype;
}

/** Whether an object is made of triangles. Three's wide lines are meshes only to the renderer. */
export function hasTriangles(object: Object3D): object is Mesh {
  return object instanceof Mesh && !('isLineSegments2' in object);
}

export function hasInstances(mesh: Mesh): mesh is InstancedMesh | BatchedMesh {
  return mesh instanceof InstancedMesh || mesh instanceof BatchedMesh;
}

/** Whether a skin or morph targets move the vertices. Three's rays ignore the morphs of instances. */
export function isDeformed(mesh: Mesh): boolean {
  if (mesh instanceof SkinnedMesh) return true;
  return mesh.morphTargetInfluences !== undefined && !hasInstances(mesh);
}

/** A range that starts part-way through a triangle makes other triangles than the tree holds. */
export function startsOnTriangles({ geometry, material }: Mesh): boolean {
  if (geometry.drawRange.start % 3 !== 0) return false;
  return !Array.isArray(material) || geometry.groups.every(({ start }) => start % 3 === 0);
}

export interface BatchInstance {
  active: boolean;
  visible: boolean;
  geometryIndex: number;
}

/** A batch's instances by id. It has no public list of them, and before r170 it has none like this. */
export function instancesOfBatch(batch: BatchedMesh): BatchInstance[] | undefined {
  return Reflect.get(batch, '_instanceInfo');
}

export function isOldBatch(object: Object3D): boolean {
  return object instanceof BatchedMesh && !instancesOfBatch(object);
}

/** The texture that holds the matrices of a batch's instances. `setMatrixAt` raises its version. */
export function matricesOfBatch(batch: BatchedMesh): { version: number; image: { data: Float32Array } } {
  return Reflect.get(batch, '_matricesTexture');
}

let isBatchSphereTested: boolean | undefined;

/** Whether three tests a ray against the sphere of a whole batch first. Only later releases do, so three is asked. */
export function testsBatchSphere(): boolean {
  if (isBatchSphereTested === undefined) {
    const batch = new BatchedMesh(1, 4, 6, new MeshBasicMaterial());
    batch.addInstance(batch.addGeometry(new PlaneGeometry()));
    batch.boundingSphere = new Sphere(new Vector3(9, 0, 0), 1);
    const found: Intersection[] = [];
    batch.raycast(new Raycaster(new Vector3(0.1, 0, 1), new Vector3(0, 0, -1)), found);
    isBatchSphereTested = found.length === 0;
  }
  return isBatchSphereTested;
}
