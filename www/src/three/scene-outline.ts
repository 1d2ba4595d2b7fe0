import { Object3D } from 'three';
import { acceleratedMethods } from './kinds.js';

const NO_RAYCAST = Object3D.prototype.raycast;

/** Anything but a plain mesh with no children, as the last walk found it. */
interface Branch {
  object: Object3D;
  method: unknown;
  childCount: number;
}

/** Hears of each object with a `raycast`, in three's order. It `isAutomatic` if each ancestor `isComputed`. */
type Visitor = (object: Object3D, isAutomatic: boolean) => void;

/** Which object is below which. To check that in one flat loop is several times quicker than to walk them again. */
export class SceneOutline {
  private tops: Object3D[] = [];
  private recursive = true;
  private branches: Branch[] = [];
  /** The children of each branch in turn. */
  private members: Object3D[] = [];

  /** A mesh that has `leafMethod` and no children is left for the caller to check. */
  constructor(private readonly leafMethod: unknown) {}

  matches(tops: readonly Object3D[], recursive: boolean): boolean {
    const { branches, members } = this;
    if (recursive !== this.recursive || tops.length !== this.tops.length) return false;
    for (let at = 0; at < tops.length; at++) if (tops[at] !== this.tops[at]) return false;
    let member = 0;
    for (let at = 0; at < branches.length; at++) {
      const branch = branches[at];
      const { object, childCount } = branch;
      const { children } = object;
      if (object.raycast !== branch.method || children.length !== childCount) return false;
      for (let child = 0; child < childCount; child++) if (children[child] !== members[member++]) return false;
    }
    return true;
  }

  read(tops: readonly Object3D[], recursive: boolean, visit: Visitor): void {
    this.tops = [...tops];
    this.recursive = recursive;
    this.branches = [];
    this.members = [];
    for (const top of tops) this.walk(top, true, visit);
  }

  private walk(object: Object3D, isAutomatic: boolean, visit: Visitor): void {
    const { raycast, children } = object;
    if (raycast !== NO_RAYCAST) visit(object, isAutomatic);
    if (raycast === this.leafMethod && children.length === 0) return;
    this.branches.push({ object, method: raycast, childCount: children.length });
    for (const child of children) this.members.push(child);
    if (!this.recursive || decidesForChildren(object)) return;
    for (const child of children) this.walk(child, isAutomatic && isComputed(object), visit);
  }
}

/** Whether three computes an object's `matrixWorld` in every frame. */
export function isComputed(object: Object3D): boolean {
  return object.matrixAutoUpdate && object.matrixWorldAutoUpdate;
}

/** A `raycast` method that is not ours may keep three from an object's children. */
export function decidesForChildren({ raycast, children }: Object3D): boolean {
  return children.length > 0 && raycast !== NO_RAYCAST && !acceleratedMethods.has(raycast);
}
