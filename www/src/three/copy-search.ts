import type { Intersection, Object3D, Raycaster } from 'three';
import { BoxTree, NO_ITEM } from './box-tree.js';
import type { Copy } from './copies.js';
import { nearestOf, passesOwnSphere, raycastCopy } from './raycast.js';

/** An object that three must test itself, and how many of the searched copies come before it in three's walk. */
export interface Unsearched {
  object: Object3D;
  copiesBefore: number;
}

/** Finds three's nearest intersection among copies that have trees, and objects that three must test itself. */
export class CopySearch {
  private readonly boxes: BoxTree;

  /** Both lists are in three's order, which settles a tie. */
  constructor(
    private readonly copies: Copy[],
    private readonly others: Unsearched[],
  ) {
    this.boxes = new BoxTree(copies.length);
    for (const [item, copy] of copies.entries()) {
      copy.item = item;
      this.move(copy);
    }
  }

  /** Follows a copy that has moved or bent. Gives false if it is not one of those that are searched. */
  move(copy: Copy): boolean {
    const isSearched = this.copies[copy.item] === copy;
    if (isSearched) this.boxes.place(copy.item, copy.tree.box, copy.toWorld);
    return isSearched;
  }

  nearest(raycaster: Raycaster): Intersection | null {
    const { boxes, copies } = this;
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
      const { mesh, instanceId, toWorld, tree } = copies[item];
      if (!mesh.layers.test(layers)) continue;
      raycastCopy(mesh, instanceId, toWorld, tree, raycaster, found);
      if (found.length === 0) continue;
      const hit = nearestOf(found);
      found = [];
      if (best && (hit.distance > best.distance || (hit.distance === best.distance && item > bestTurn))) continue;
      if (isBelowAny(mesh, closed) || !passesOwnSphere(mesh, mesh.matrixWorld, ray)) continue;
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
