import { BatchedMesh, type Intersection, type Object3D, type Raycaster } from 'three';
import { BoxTree } from './box-tree.js';
import type { Copy } from './copies.js';
import { nearestOf, passesOwnSphere, raycastCopy } from './raycast.js';

/** Something in the scene, and its turn in three's walk, which settles a tie. */
export interface InTurn<Thing> {
  thing: Thing;
  turn: number;
}

/** Finds three's nearest intersection among copies that have trees, and objects that three must test itself. */
export class CopySearch {
  private readonly boxes: BoxTree;
  private readonly items = new Map<Copy, number>();

  /** Both lists are in three's order. */
  constructor(
    private readonly copies: InTurn<Copy>[],
    private readonly others: InTurn<Object3D>[],
  ) {
    this.boxes = new BoxTree(copies.length);
    for (const [item, { thing }] of copies.entries()) {
      this.items.set(thing, item);
      this.boxes.place(item, thing.tree.box, thing.toWorld);
    }
  }

  /** Follows a copy that has moved or bent. Gives false if it is not one of those that are searched. */
  move(copy: Copy): boolean {
    const item = this.items.get(copy);
    if (item !== undefined) this.boxes.place(item, copy.tree.box, copy.toWorld);
    return item !== undefined;
  }

  nearest(raycaster: Raycaster): Intersection | null {
    let best: Intersection | null = null;
    let bestTurn = 0;
    let reach = raycaster.far;
    let found: Intersection[] = [];
    const keepIfNearer = (turn: number) => {
      const hit = nearestOf(found);
      found = [];
      if (!best || hit.distance < best.distance || (hit.distance === best.distance && turn < bestTurn)) {
        best = hit;
        bestTurn = turn;
        reach = Math.min(reach, hit.distance);
      }
      return hit;
    };

    // A `raycast` that returns false keeps three from the object's children.
    const closed: Object3D[] = [];
    const isSeen = (object: Object3D) =>
      object.layers.test(raycaster.layers) && !closed.some((ancestor) => isWithin(object.parent, ancestor));
    for (const { thing, turn } of this.others) {
      if (!isSeen(thing)) continue;
      if ((thing.raycast(raycaster, found) as unknown) === false) closed.push(thing);
      if (found.length > 0) keepIfNearer(turn);
    }

    this.boxes.alongRay(raycaster.ray, reach, (item) => {
      const { thing, turn } = this.copies[item];
      const { mesh, instanceId } = thing;
      if (!isSeen(mesh) || !passesOwnSphere(mesh, mesh.matrixWorld, raycaster.ray)) return reach;
      raycastCopy(mesh, thing.toWorld, thing.tree, raycaster, found);
      if (found.length === 0) return reach;
      const hit = keepIfNearer(turn);
      if (instanceId !== undefined) hit[mesh instanceof BatchedMesh ? 'batchId' : 'instanceId'] = instanceId;
      return reach;
    });
    return best;
  }
}

/** Whether an object is `top`, or lies below it. */
export function isWithin(object: Object3D | null, top: Object3D): boolean {
  return object !== null && (object === top || isWithin(object.parent, top));
}
