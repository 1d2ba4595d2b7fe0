// The `intersectObject` and `intersectObjects` that `accelerate` gives to raycasters. A method on the scene could not
// take the place of three's walk, because three does not tell it whether the children are wanted.

import { type Intersection, type Object3D, Raycaster } from 'three';
import { coveredObjects } from './kinds.js';
import { ObjectTree } from './object-tree.js';
import { decidesForChildren } from './scene-outline.js';

/** This many objects are tested in less time than it takes to ask a tree. */
const FEW_OBJECTS = 8;

const three = Raycaster.prototype;
/** By the object or the list that was cast at. A list has `null` after one ray, since many are never used again. */
let objectTrees = new WeakMap<object, ObjectTree | null>();

export function forgetObjectTrees(): void {
  objectTrees = new WeakMap();
}

/** Makes the function that gives a raycaster the methods. `boxedMethod` is as for an `ObjectTree`. */
export function createRaycasterAdopter(boxedMethod: unknown): (raycaster: Raycaster) => void {
  function treeOf(key: object): ObjectTree {
    let tree = objectTrees.get(key);
    if (!tree) {
      tree = new ObjectTree(boxedMethod);
      objectTrees.set(key, tree);
    }
    return tree;
  }

  function intersectObject(this: Raycaster, object: Object3D, recursive = true, found: Intersection[] = []) {
    if (recursive !== true) return three.intersectObject.call(this, object, recursive, found);
    if (countUpTo(object.children, true) <= FEW_OBJECTS) {
      intersectAllOf(this, object, found);
      return sorted(found);
    }
    if (!coveredObjects.has(object)) return three.intersectObject.call(this, object, true, found);
    return intersectEach(this, treeOf(object).near(this.ray, [object], true), true, found);
  }

  function intersectObjects(this: Raycaster, objects: Object3D[], recursive = true, found: Intersection[] = []) {
    const isDeep = recursive === true;
    if (countUpTo(objects, isDeep) > FEW_OBJECTS && coveredObjects.has(objects[0])) {
      if (objectTrees.has(objects)) {
        return intersectEach(this, treeOf(objects).near(this.ray, objects, isDeep), isDeep, found);
      }
      objectTrees.set(objects, null);
    }
    return three.intersectObjects.call(this, objects, recursive, found);
  }

  return (raycaster) => {
    if (raycaster.intersectObject !== three.intersectObject) return;
    if (raycaster.intersectObjects !== three.intersectObjects) return;
    Reflect.defineProperty(raycaster, 'intersectObject', {
      value: intersectObject,
      writable: true,
      configurable: true,
    });
    Reflect.defineProperty(raycaster, 'intersectObjects', {
      value: intersectObjects,
      writable: true,
      configurable: true,
    });
  };
}

function intersectEach(raycaster: Raycaster, objects: Object3D[], recursive: boolean, found: Intersection[]) {
  for (const object of objects) intersectOne(raycaster, object, recursive, found);
  return sorted(found);
}

function intersectAllOf(raycaster: Raycaster, object: Object3D, found: Intersection[]): void {
  if (intersectOne(raycaster, object, true, found)) return;
  for (const child of object.children) intersectAllOf(raycaster, child, found);
}

/** Gives true if that has dealt with the object's children too. */
function intersectOne(raycaster: Raycaster, object: Object3D, recursive: boolean, found: Intersection[]): boolean {
  const isWhole = recursive && decidesForChildren(object);
  if (isWhole) three.intersectObject.call(raycaster, object, true, found);
  else if (object.layers.test(raycaster.layers)) object.raycast(raycaster, found);
  return isWhole;
}

function sorted(found: Intersection[]): Intersection[] {
  return found.length > 1 ? found.sort(nearerFirst) : found;
}

function nearerFirst(a: Intersection, b: Intersection): number {
  return a.distance - b.distance;
}

/** Stops counting once there are more than a few. */
function countUpTo(objects: readonly Object3D[], recursive: boolean): number {
  let count = objects.length;
  for (let at = 0; recursive && at < objects.length && count <= FEW_OBJECTS; at++) {
    count += countUpTo(objects[at].children, true);
  }
  return count;
}
