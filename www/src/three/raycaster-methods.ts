// The `intersectObject` and `intersectObjects` that `accelerate` gives to raycasters. They are three's walk with the test
// of each mesh's sphere written into the loop, which is up to half as quick again as a call to each mesh. A method on
// the scene could not do that, because three does not tell it whether the children are wanted.

import { type Intersection, type Mesh, Object3D, Raycaster } from 'three';
import { acceleratedMethods } from './kinds.js';
import { missesMesh } from './sphere-cull.js';

const three = Raycaster.prototype;
const NO_RAYCAST = Object3D.prototype.raycast;

/** Makes the function that gives a raycaster the methods. `meshMethod` finds nothing where `missesMesh` is true. */
export function createRaycasterAdopter(meshMethod: Mesh['raycast']): (raycaster: Raycaster) => void {
  function walk(raycaster: Raycaster, objects: readonly Object3D[], recursive: boolean, found: Intersection[]): void {
    for (let at = 0; at < objects.length; at++) {
      const object = objects[at];
      const { raycast, children } = object;
      const goesDown = recursive && children.length > 0;
      if (goesDown && raycast !== NO_RAYCAST && !acceleratedMethods.has(raycast)) {
        // From some release on, a `raycast` that returns false keeps three from the children. So three decides.
        three.intersectObject.call(raycaster, object, true, found);
        continue;
      }
      const isMissed = raycast === meshMethod && missesMesh(object as Mesh, raycaster);
      if (!isMissed && object.layers.test(raycaster.layers)) object.raycast(raycaster, found);
      if (goesDown) walk(raycaster, children, true, found);
    }
  }

  function intersectObjects(this: Raycaster, objects: Object3D[], recursive = true, found: Intersection[] = []) {
    walk(this, objects, recursive === true, found);
    return found.length > 1 ? found.sort(nearerFirst) : found;
  }

  function intersectObject(this: Raycaster, object: Object3D, recursive = true, found: Intersection[] = []) {
    return intersectObjects.call(this, [object], recursive, found);
  }

  return (raycaster) => {
    if (raycaster.intersectObject !== three.intersectObject) return;
    if (raycaster.intersectObjects !== three.intersectObjects) return;
    for (const [name, value] of Object.entries({ intersectObject, intersectObjects })) {
      Reflect.defineProperty(raycaster, name, { value, writable: true, configurable: true });
    }
  };
}

function nearerFirst(a: Intersection, b: Intersection): number {
  return a.distance - b.distance;
}
