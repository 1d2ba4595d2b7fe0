// The `raycast` methods that `accelerate` gives to meshes.

import { BatchedMesh, InstancedMesh, type Intersection, Matrix4, type Mesh, type Raycaster, SkinnedMesh } from 'three';
import { BatchTree, InstancedMeshTree } from './instance-trees.js';
import { acceleratedMethods, instancesOfBatch, startsOnTriangles, testsBatchSphere } from './kinds.js';
import { isOrdinaryMatrix } from './matrices.js';
import { meetsOwnSphere, nearestOf, raycastCopy, raycastWhole } from './raycast.js';
import { createRaycasterAdopter } from './raycaster-methods.js';
import { missesMesh } from './sphere-cull.js';
import { ALL_CORNERS, type Tree, Trees } from './trees.js';

declare module 'three' {
  interface Raycaster {
    /** After `accelerate`, each mesh gives only its nearest intersection. */
    firstHitOnly?: boolean;
  }
}

/** Three tests this many corners in less time than it takes to ask a tree. */
const FEW_CORNERS = 12;

/**
 * Three answers this many rays at new triangles before their tree is built, which takes about as long as those do. So
 * geometry that is replaced in every frame costs no more than it did.
 */
const RAYS_BEFORE_BUILD = 8;

/** A raycaster is given its own methods when it has walked past about this many meshes. */
const MISSES_BEFORE_ADOPTION = 64;

export const trees = new Trees();

const instancedMeshTrees = new WeakMap<InstancedMesh, InstancedMeshTree>();
const batchTrees = new WeakMap<BatchedMesh, BatchTree>();
const adoptRaycaster = createRaycasterAdopter(raycastMesh);
const matrix = new Matrix4();
let misses = 0;

export function acceleratedMethodFor(mesh: Mesh): Mesh['raycast'] {
  if (mesh instanceof InstancedMesh) return raycastInstances;
  if (mesh instanceof BatchedMesh) return raycastBatch;
  return mesh instanceof SkinnedMesh ? raycastSkin : raycastMesh;
}

for (const method of [raycastMesh, raycastSkin, raycastInstances, raycastBatch]) acceleratedMethods.add(method);

/** Three calls this for every mesh and nearly all are missed, so it is kept small enough to be compiled as one piece. */
function raycastMesh(this: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  if (!missesMesh(this, raycaster)) raycastNearMesh(this, raycaster, found);
  else if (++misses % MISSES_BEFORE_ADOPTION === 0) adoptRaycaster(raycaster);
}

function raycastNearMesh(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const before = found.length;
  if (hasFewCorners(mesh) && !mesh.morphTargetInfluences) raycastWhole(mesh, raycaster, found);
  else raycastTriangles(mesh, raycaster, found);
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function raycastSkin(this: SkinnedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  const before = found.length;
  if (meetsOwnSphere(this, this.matrixWorld, raycaster.ray)) raycastTriangles(this, raycaster, found);
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function hasFewCorners({ geometry }: Mesh): boolean {
  return !((geometry.index ?? geometry.attributes.position)?.count > FEW_CORNERS);
}

function raycastTriangles(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const tree = trees.get(mesh, ALL_CORNERS, RAYS_BEFORE_BUILD);
  if (canUse(tree, mesh, mesh.matrixWorld)) raycastCopy(mesh, undefined, mesh.matrixWorld, tree, raycaster, found);
  else Object.getPrototypeOf(mesh).raycast.call(mesh, raycaster, found);
}

/** Gives false if it has come upon something that three must test itself. */
type InstanceSearch<Kind> = (mesh: Kind, raycaster: Raycaster, found: Intersection[]) => boolean;

function raycastInstances(this: InstancedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  raycastBySearch(this, searchInstances, raycaster, found);
}

function raycastBatch(this: BatchedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null && testsBatchSphere()) this.computeBoundingSphere();
  raycastBySearch(this, searchBatch, raycaster, found);
}

function raycastBySearch<Kind extends Mesh>(
  mesh: Kind,
  search: InstanceSearch<Kind>,
  raycaster: Raycaster,
  found: Intersection[],
): void {
  if (!meetsOwnSphere(mesh, mesh.matrixWorld, raycaster.ray)) return;
  const before = found.length;
  if (!search(mesh, raycaster, found)) {
    found.length = before;
    Object.getPrototypeOf(mesh).raycast.call(mesh, raycaster, found);
  }
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function searchInstances(mesh: InstancedMesh, raycaster: Raycaster, found: Intersection[]): boolean {
  const tree = trees.get(mesh, ALL_CORNERS, RAYS_BEFORE_BUILD);
  if (!canUse(tree, mesh, mesh.matrixWorld)) return false;
  const instanceTree = instancedMeshTrees.get(mesh) ?? new InstancedMeshTree();
  instancedMeshTrees.set(mesh, instanceTree);
  const near = instanceTree.near(mesh, tree, raycaster.ray);
  return near?.every((id) => searchInstance(mesh, id, tree, raycaster, found)) ?? false;
}

function searchBatch(batch: BatchedMesh, raycaster: Raycaster, found: Intersection[]): boolean {
  if (!isOrdinaryMatrix(batch.matrixWorld.elements)) return false;
  const instances = instancesOfBatch(batch) ?? [];
  const batchTree = batchTrees.get(batch) ?? new BatchTree();
  batchTrees.set(batch, batchTree);
  const near = batchTree.near(batch, instances, raycaster.ray);
  const treeOf = (id: number) => trees.getOfBatch(batch, instances[id].geometryIndex);
  return near?.every((id) => searchInstance(batch, id, treeOf(id), raycaster, found)) ?? false;
}

function searchInstance(
  mesh: InstancedMesh | BatchedMesh,
  id: number,
  tree: Tree,
  raycaster: Raycaster,
  found: Intersection[],
): boolean {
  mesh.getMatrixAt(id, matrix);
  matrix.premultiply(mesh.matrixWorld);
  if (!canUse(tree, mesh, matrix)) return false;
  raycastCopy(mesh, id, matrix, tree, raycaster, found);
  return true;
}

function canUse(tree: Tree, mesh: Mesh, toWorld: Matrix4): boolean {
  return (
    tree.mesh !== undefined &&
    mesh.material !== undefined &&
    startsOnTriangles(mesh) &&
    isOrdinaryMatrix(toWorld.elements)
  );
}

function keepNearest(found: Intersection[], first: number): void {
  if (found.length > first + 1) found.push(nearestOf(found.splice(first)));
}
