import { BatchedMesh, type Mesh, type Object3D } from 'three';
import { HitlabError, initWorld } from '../core/index.js';
import { acceleratedMethodFor, trees } from './accelerated-raycast.js';
import { acceleratedMethods, isOldBatch, isOrdinaryMesh } from './kinds.js';
import { ALL_CORNERS, treeOwnersOf } from './trees.js';

/** What `accelerate` returns. */
export interface Acceleration {
  /** Gives the meshes their own `raycast` back and frees the trees, unless another acceleration covers them. Safe to repeat. */
  dispose(): void;
}

/** How many accelerations have each object as their root. React's StrictMode, for one, starts two on one scene. */
const roots = new WeakMap<Object3D, number>();
/** The objects that are accelerated: the roots, and all that is below them. */
const coveredObjects = new WeakSet<Object3D>();

/**
 * Makes every `Raycaster` fast against a scene, a group or one mesh, with the same results. Meshes that are added
 * later are included, and geometry that changes is followed. Each mesh gets its own `raycast`; no prototype is touched.
 *
 * @example
 * import { accelerate } from 'hitlab/three';
 * await accelerate(scene);
 */
export async function accelerate(root: Object3D): Promise<Acceleration> {
  if (!root?.isObject3D) throw new HitlabError('invalid-argument', 'root must be a three.js scene, group or mesh');
  await initWorld();
  roots.set(root, (roots.get(root) ?? 0) + 1);
  follow(root);
  // Built now, so that the first click does not wait for them.
  for (const mesh of acceleratedMeshes(root)) {
    if (mesh instanceof BatchedMesh) trees.buildBatch(mesh);
    else trees.get(mesh, ALL_CORNERS);
  }

  let isActive = true;
  return {
    dispose() {
      if (!isActive) return;
      isActive = false;
      const before = acceleratedMeshes(root).flatMap(treeOwnersOf);
      roots.set(root, (roots.get(root) ?? 1) - 1);
      follow(root);
      const stillUsed = new Set(acceleratedMeshes(topOf(root)).flatMap(treeOwnersOf));
      for (const owner of before) if (!stillUsed.has(owner)) trees.drop(owner);
    },
  };
}

/** Adopts or releases an object and all below it. An object is accelerated while it or any ancestor is a root. */
function follow(top: Object3D): void {
  top.traverse((object) => {
    if (roots.get(object) || (object.parent && coveredObjects.has(object.parent))) adopt(object);
    else release(object);
  });
}

function followChild({ child }: { child: Object3D }): void {
  follow(child);
}

function adopt(object: Object3D): void {
  coveredObjects.add(object);
  object.addEventListener('childadded', followChild);
  object.addEventListener('childremoved', followChild);
  if (Object.hasOwn(object, 'raycast') || !isOrdinaryMesh(object) || isOldBatch(object)) return;
  Object.defineProperty(object, 'raycast', { value: acceleratedMethodFor(object), writable: true, configurable: true });
}

function release(object: Object3D): void {
  coveredObjects.delete(object);
  object.removeEventListener('childadded', followChild);
  object.removeEventListener('childremoved', followChild);
  if (acceleratedMethods.has(object.raycast)) Reflect.deleteProperty(object, 'raycast');
}

function acceleratedMeshes(top: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  top.traverse((object) => {
    if (acceleratedMethods.has(object.raycast)) meshes.push(object as Mesh);
  });
  return meshes;
}

function topOf(object: Object3D): Object3D {
  return object.parent ? topOf(object.parent) : object;
}
