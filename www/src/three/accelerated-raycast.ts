// The `raycast` methods that `accelerate` gives to meshes.

import {
  InstancedMesh,
  type Intersection,
  Matrix4,
  type Mesh,
  Ray,
  type Raycaster,
  SkinnedMesh,
  type Sphere,
} from 'three';
import { AttributeWatch } from './attributes.js';
import { BoxTree } from './box-tree.js';
import { acceleratedMethods, startsOnTriangles } from './kinds.js';
import { nearestOf, passesOwnSphere, raycastCopy } from './raycast.js';
import { ALL_CORNERS, type Tree, Trees } from './trees.js';

declare module 'three' {
  interface Raycaster {
    /** After `accelerate`, each mesh gives only its nearest intersection. */
    firstHitOnly?: boolean;
  }
}

/** Three tests this many corners in less time than it takes to ask a tree. */
const FEW_CORNERS = 12;

export const trees = new Trees();

/** The boxes of a mesh's instances in its own space, and what they were made from. */
interface Instances {
  boxes: BoxTree;
  matrixWatch: AttributeWatch;
  tree: Tree;
  treeVersion: number;
}

const instancesByMesh = new WeakMap<InstancedMesh, Instances>();
const matrix = new Matrix4();
const localRay = new Ray();

export function acceleratedMethodFor(mesh: Mesh): Mesh['raycast'] {
  if (mesh instanceof InstancedMesh) return raycastInstances;
  return mesh instanceof SkinnedMesh ? raycastSkin : raycastMesh;
}

for (const method of [raycastMesh, raycastSkin, raycastInstances]) acceleratedMethods.add(method);

/** Three calls this for every mesh of the scene and nearly all are missed, so a miss reads as little as it can. */
function raycastMesh(this: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const { boundingSphere } = this.geometry;
  if (boundingSphere && missesSphere(raycaster.ray, boundingSphere, this.matrixWorld)) return;
  raycastTriangles(this, raycaster, found);
}

function raycastSkin(this: SkinnedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  if (passesOwnSphere(this, this.matrixWorld, raycaster.ray)) raycastTriangles(this, raycaster, found);
}

function raycastTriangles(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const { index, attributes } = mesh.geometry;
  const before = found.length;
  const tree = (index ?? attributes.position)?.count > FEW_CORNERS ? trees.get(mesh, ALL_CORNERS) : undefined;
  if (tree?.mesh && missesSphere(raycaster.ray, tree.sphere, mesh.matrixWorld)) return;
  if (tree && canUse(tree, mesh)) raycastCopy(mesh, mesh.matrixWorld, tree, raycaster, found);
  else Object.getPrototypeOf(mesh).raycast.call(mesh, raycaster, found);
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function raycastInstances(this: InstancedMesh, raycaster: Raycaster, found: Intersection[]): void {
  if (this.boundingSphere === null) this.computeBoundingSphere();
  if (!passesOwnSphere(this, this.matrixWorld, raycaster.ray)) return;
  const before = found.length;
  const tree = trees.get(this, ALL_CORNERS);
  if (canUse(tree, this)) {
    for (const instanceId of instancesNear(this, tree, raycaster.ray)) {
      const first = found.length;
      this.getMatrixAt(instanceId, matrix);
      raycastCopy(this, matrix.premultiply(this.matrixWorld), tree, raycaster, found);
      for (let hit = first; hit < found.length; hit++) found[hit].instanceId = instanceId;
    }
  } else {
    InstancedMesh.prototype.raycast.call(this, raycaster, found);
  }
  if (raycaster.firstHitOnly) keepNearest(found, before);
}

function canUse(tree: Tree, mesh: Mesh): boolean {
  return tree.mesh !== undefined && mesh.material !== undefined && startsOnTriangles(mesh);
}

function keepNearest(found: Intersection[], first: number): void {
  if (found.length > first + 1) found.push(nearestOf(found.splice(first)));
}

/** The instances whose boxes a ray enters, in three's order. */
function instancesNear(mesh: InstancedMesh, tree: Tree, ray: Ray): number[] {
  const boxes = instanceBoxesOf(mesh, tree);
  const near: number[] = [];
  localRay.copy(ray).applyMatrix4(matrix.copy(mesh.matrixWorld).invert());
  boxes.alongRay(localRay, Number.POSITIVE_INFINITY, (instanceId) => {
    near.push(instanceId);
    return Number.POSITIVE_INFINITY;
  });
  return near.sort((a, b) => a - b);
}

function instanceBoxesOf(mesh: InstancedMesh, tree: Tree): BoxTree {
  const count = Math.min(mesh.count, mesh.instanceMatrix.count);
  let known = instancesByMesh.get(mesh);
  if (known?.boxes.count !== count || known.tree !== tree) {
    known = { boxes: new BoxTree(count), matrixWatch: new AttributeWatch(), tree, treeVersion: tree.version };
    instancesByMesh.set(mesh, known);
  }
  if (known.matrixWatch.hasChanged(mesh.instanceMatrix) || known.treeVersion !== tree.version) {
    known.treeVersion = tree.version;
    for (let instanceId = 0; instanceId < count; instanceId++) {
      mesh.getMatrixAt(instanceId, matrix);
      known.boxes.place(instanceId, tree.box, matrix);
    }
  }
  return known.boxes;
}

/** Whether a ray's line surely passes a sphere by. No matrix stretches by more than the root of its sum of squares. */
function missesSphere({ origin, direction }: Ray, { center, radius }: Sphere, { elements: m }: Matrix4): boolean {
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
