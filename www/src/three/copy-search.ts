import { type Intersection, Matrix4, type Object3D, type Raycaster } from 'three';
import { BoxTree, NO_ITEM } from './box-tree.js';
import type { Copy } from './copies.js';
import { meetsOwnSphere, nearestOf, raycastTrianglesOf } from './raycast.js';
import type { Tree } from './trees.js';
import { trianglesNear } from './triangles-near.js';

const toWorld = new Matrix4();

/** An object that three must test itself, and how many of the searched copies come before it in three's walk. */
export interface Unsearched {
  object: Object3D;
  copiesBefore: number;
}

/** Finds three's nearest intersection among copies that have trees, and objects that three must test itself. */
export class CopySearch {
  private readonly boxes: BoxTree;
  /** The copies' matrices and trees, side by side. To fetch a `Copy` from memory would cost more than to reject it. */
  private readonly matrices: number[];
  private readonly trees: Tree[];

  /** Both lists are in three's order, which settles a tie. */
  constructor(
    private readonly copies: Copy[],
    private readonly others: Unsearched[],
  ) {
    this.boxes = new BoxTree(copies.length);
    // NaN is a float, so the engine stores this as an array of floats from the start.
    this.matrices = new Array(16 * copies.length).fill(Number.NaN);
    this.trees = copies.map(({ tree }) => tree);
    for (const [item, copy] of copies.entries()) {
      copy.item = item;
      this.move(copy, copy.source.readMatrix(copy.instanceId, toWorld));
    }
  }

  /** Follows a copy that has moved or bent. Gives false if it is not one of those that are searched. */
  move(copy: Copy, matrix: Matrix4): boolean {
    const { item, tree } = copy;
    if (this.copies[item] !== copy) return false;
    const { elements } = matrix;
    for (let at = 0; at < 16; at++) this.matrices[16 * item + at] = elements[at];
    // Storing an object costs a write barrier, even if it is the same one.
    if (this.trees[item] !== tree) this.trees[item] = tree;
    this.boxes.place(item, tree.extent, matrix);
    return true;
  }

  nearest(raycaster: Raycaster): Intersection | null {
    const { boxes, copies, matrices, trees } = this;
    const { ray, layers } = raycaster;
    let best: Intersection | null = null;
    let bestTurn = 0;
    let found: Intersection[] = [];

    // A `raycast` that returns false keeps three from the object's children.
    const closed: Object3D[] = [];
    for (const { object, copiesBefore } of this.others) {
      if (!object.layers.test(layers) || isBelowAny(object, closed)) continue;
      if ((object.raycast(raycaster, found) as unknown) === false) closed.push(object);
      if (found.length === 0) continue;
      const hit = nearestOf(found);
      found = [];
      if (best && hit.distance >= best.distance) continue;
      best = hit;
      bestTurn = copiesBefore - 0.5;
    }

    let reach = Math.min(raycaster.far, best?.distance ?? Infinity);
    boxes.start(ray);
    for (let item = boxes.next(reach); item !== NO_ITEM; item = boxes.next(reach)) {
      const triangles = trianglesNear(trees[item], matrices, 16 * item, ray);
      if (triangles.length === 0) continue;
      const { mesh, instanceId } = copies[item];
      if (!mesh.layers.test(layers)) continue;
      raycastTrianglesOf(
        mesh,
        instanceId,
        toWorld.fromArray(matrices, 16 * item),
        trees[item],
        triangles,
        raycaster,
        found,
      );
      if (found.length === 0) continue;
      const hit = nearestOf(found);
      found = [];
      if (best && (hit.distance > best.distance || (hit.distance === best.distance && item > bestTurn))) continue;
      if (isBelowAny(mesh, closed) || !meetsOwnSphere(mesh, mesh.matrixWorld, ray)) continue;
      best = hit;
      bestTurn = item;
      reach = hit.distance;
    }
    return best;
  }
}

function isBelowAny(object: Object3D, tops: Object3D[]): boolean {
  for (const top of tops) if (isWithin(object.parent, top)) return true;
  return false;
}

/** Whether an object is `top`, or lies below it. */
export function isWithin(object: Object3D | null, top: Object3D): boolean {
  return object !== null && (object === top || isWithin(object.parent, top));
}
