// The `raycast` methods that `accelerate` gives to meshes.

import { BatchedMesh, InstancedMesh, type Intersection, Matrix4, type Mesh, type Raycaster, SkinnedMesh } from 'three';
import { BatchTree, InstancedMeshTree } from './instance-trees.js';
import { acceleratedMethods, instancesOfBatch, startsOnTriangles, testsBatchSphere } from './kinds.js';
import { passesBy } from './passed-by.js';
import { nearestOf, passesOwnSphere, raycastCopy, raycastWhole } from './raycast.js';
import { createRaycasterAdopter } from './raycaster-methods.js';
import { ALL_CORNERS, type Tree, Trees } from './trees.js';

declare module 'three' {
  interface Raycaster {
    /** After `accelerate`, each mesh gives only its nearest intersection. */
    firstHitOnly?: boolean;
  }
}

/** Three tests this many corners in less time than it takes to ask a tree. */
const FEW_CORNERS = 12;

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

/** Three's own walk calls this for every mesh and nearly all are missed, so a miss reads as little as it can. */
function raycastMesh(this: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const before = found.length;
  if (hasFewCorners(this) && !this.morphTargetInfluences) raycastWhole(this, raycaster, found);
  else if (!passesBy(this, raycaster.ray)) raycastTriangles(this, raycaster, found);
  if (raycaster.firstHitOnly) keepNearest(found, before);
  if (found.length > before || ++misses < MISSES_BEFORE_ADOPTION) return;
  misses = 0;
  adoptRaycaster(raycaster);
}

function raycastSkin(this: SkinnedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  const before = found.length;
  if (passesOwnSphere(this, this.matrixWorld, raycaster.ray)) raycastTriangles(this, raycaster, found);
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function hasFewCorners({ geometry }: Mesh): boolean {
  return !((geometry.index ?? geometry.attributes.position)?.count > FEW_CORNERS);
}

function raycastTriangles(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const tree = trees.get(mesh, ALL_CORNERS);
  if (canUse(tree, mesh)) raycastCopy(mesh, undefined, mesh.matrixWorld, tree, raycaster, found);
  else Object.getPrototypeOf(mesh).raycast.call(mesh, raycaster, found);
}

function raycastInstances(this: InstancedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  if (!passesOwnSphere(this, this.matrixWorld, raycaster.ray)) return;
  const before = found.length;
  const tree = trees.get(this, ALL_CORNERS);
  if (canUse(tree, this)) {
    const instances = instancedMeshTrees.get(this) ?? new InstancedMeshTree();
    instancedMeshTrees.set(this, instances);
    for (const id of instances.near(this, tree, raycaster.ray)) {
      this.getMatrixAt(id, matrix);
      raycastCopy(this, id, matrix.premultiply(this.matrixWorld), tree, raycaster, found);
    }
  } else {
    InstancedMesh.prototype.raycast.call(this, raycaster, found);
  }
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function raycastBatch(this: BatchedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null && testsBatchSphere()) this.computeBoundingSphere();
  if (!passesOwnSphere(this, this.matrixWorld, raycaster.ray)) return;
  const before = found.length;
  const instances = instancesOfBatch(this) ?? [];
  const batchTree = batchTrees.get(this) ?? new BatchTree();
  batchTrees.set(this, batchTree);
  for (const id of batchTree.near(this, instances, raycaster.ray)) {
    const tree = trees.getOfBatch(this, instances[id].geometryIndex);
    if (!canUse(tree, this)) {
      found.length = before;
      BatchedMesh.prototype.raycast.call(this, raycaster, found);
      break;
    }
    raycastCopy(this, id, this.getMatrixAt(id, matrix).premultiply(this.matrixWorld), tree, raycaster, found);
  }
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function canUse(tree: Tree, mesh: Mesh): boolean {
  return tree.mesh !== undefined && mesh.material !== undefined && startsOnTriangles(mesh);
}

function keepNearest(found: Intersection[], first: number): void {
  if (found.length > first + 1) found.push(nearestOf(found.splice(first)));
}
