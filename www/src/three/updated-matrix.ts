import { Matrix4, Object3D } from 'three';

/** What `updateMatrixWorld` would make an object's `matrixWorld`. */
export function updatedMatrixOf(object: Object3D): Matrix4 {
  if (!object.matrixWorldAutoUpdate) return object.matrixWorld;
  const { parent } = object;
  // Three composes the matrix, on a double, since some releases add a pivot.
  const double: Object3D = Object.create(object, { matrix: { value: new Matrix4() } });
  if (object.matrixAutoUpdate) Object3D.prototype.updateMatrix.call(double);
  else double.matrix.copy(object.matrix);
  return parent ? double.matrix.premultiply(updatedMatrixOf(parent)) : double.matrix;
}
