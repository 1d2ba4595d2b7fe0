import { type BufferGeometry, InstancedMesh, Mesh, type Object3D } from 'three';
import { HitlabError, initWorld } from '../core/index.js';
import { raycastWithTree } from './raycast.js';
import { Trees } from './trees.js';

/** What `accelerate` returns. */
export interface Acceleration {
  /** Gives the meshes their own `raycast` back and frees the trees, unless another acceleration covers them. Safe to repeat. */
  dispose(): void;
}

/** How many accelerations have each object as their root. React's StrictMode, for one, starts two on one scene. */
const roots = new WeakMap<Object3D, number>();
/** The roots, and all that is below them. */
const covered = new WeakSet<Object3D>();
const trees = new Trees();

/**
 * Makes every `Raycaster` fast against a scene, a group or one mesh, with the same results. Meshes that are added
 * later are included, and geometry that changes is followed. No prototype and no geometry is touched.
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
  for (const geometry of acceleratedGeometries(root)) trees.get(geometry);

  let isActive = true;
  return {
    dispose() {
      if (!isActive) return;
      isActive = false;
      const before = acceleratedGeometries(root);
      roots.set(root, (roots.get(root) ?? 1) - 1);
      follow(root);
      const stillUsed = acceleratedGeometries(topOf(root));
      for (const geometry of before) if (!stillUsed.has(geometry)) trees.drop(geometry);
    },
  };
}

function raycast(this: Mesh, ...query: Parameters<Mesh['raycast']>): void {
  const isDone = covered.has(this) && raycastWithTree(this, trees, ...query);
  if (!isDone) Object.getPrototypeOf(this).raycast.apply(this, query);
}

/** Adopts or releases an object and all below it. An object is accelerated while it or any ancestor is a root. */
function follow(top: Object3D): void {
  top.traverse((object) => {
    if (roots.get(object) || (object.parent && covered.has(object.parent))) adopt(object);
    else release(object);
  });
}

function followChild({ child }: { child: Object3D }): void {
  follow(child);
}

function adopt(object: Object3D): void {
  covered.add(object);
  object.addEventListener('childadded', followChild);
  object.addEventListener('childremoved', followChild);
  if (!isOrdinaryMesh(object)) return;
  Object.defineProperty(object, 'raycast', { value: raycast, writable: true, configurable: true });
}

function release(object: Object3D): void {
  covered.delete(object);
  object.removeEventListener('childadded', followChild);
  object.removeEventListener('childremoved', followChild);
  if (object.raycast === raycast) Reflect.deleteProperty(object, 'raycast');
}

function acceleratedGeometries(top: Object3D): Set<BufferGeometry> {
  const geometries = new Set<BufferGeometry>();
  top.traverse((object) => {
    if (object.raycast === raycast) geometries.add((object as Mesh).geometry);
  });
  return geometries;
}

function topOf(object: Object3D): Object3D {
  return object.parent ? topOf(object.parent) : object;
}

/** Whether three would test the geometry as it stands. Skinned meshes, and any with their own ideas, are left alone. */
function isOrdinaryMesh(object: Object3D): boolean {
  if (!(object instanceof Mesh) || Object.hasOwn(object, 'raycast')) return false;
  const base = object instanceof InstancedMesh ? InstancedMesh.prototype : Mesh.prototype;
  const methods = ['raycast', 'getVertexPosition', 'getVertexAttribute', '_computeIntersections'];
  return methods.every((method) => Reflect.get(object, method) === Reflect.get(base, method));
}
