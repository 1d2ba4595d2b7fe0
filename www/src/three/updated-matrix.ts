// It imports only types from three, since the inspector uses it in programs that have no three.

import type { Matrix4, Object3D } from 'three';
import { shallowCopy } from './shallow-copy.js';

/** What `updateMatrixWorld` would make an object's `matrixWorld`. */
export function updatedMatrixOf(object: Object3D): Matrix4 {
  if (!object.matrixWorldAutoUpdate) return object.matrixWorld;
  const matrix = object.matrix.clone();
  // Three composes the matrix itself, since some releases add a pivot.
  if (object.matrixAutoUpdate) shallowCopy(object, { matrix }).updateMatrix();
  return object.parent ? matrix.premultiply(updatedMatrixOf(object.parent)) : matrix;
}
