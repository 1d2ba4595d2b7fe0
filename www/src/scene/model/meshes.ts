import { Mesh } from '../../core/index.js';
import type { ShapeLine } from '../../shapes/kind.js';
import type { BUILTIN_MESHES } from '../../shapes/mesh.js';
import type { SceneMesh } from '../types.js';
import { builtinMesh } from './builtin-meshes.js';

/** For the mesh of a line with `triangles`, the mesh that it is a part of. */
export const wholeMeshes = new WeakMap<Mesh, SceneMesh>();

/** The indices that make every three vertices a triangle. */
export function createIndices(positions: Float32Array): Uint32Array {
  return Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
}

/** Builds the core's mesh, and keeps the triangles beside it for drawing. */
export function createSceneMesh(positions: Float32Array, indices?: Uint32Array): SceneMesh {
  const corners = indices ?? createIndices(positions);
  return { positions, indices: corners, mesh: new Mesh({ positions, indices: corners }) };
}

/** The mesh of a `meshdata` line, or of a line without `src`. Lines that say the same share one. */
export function ownMesh({ read, shared }: Omit<ShapeLine, 'mesh'>): SceneMesh {
  const listed = read<Float32Array | undefined>('positions');
  const make = () => {
    if (listed) return createSceneMesh(listed, read<Uint32Array | undefined>('indices'));
    const { positions, indices } = builtinMesh(read<(typeof BUILTIN_MESHES)[number]>('builtin'), read('detail'));
    return createSceneMesh(positions, indices);
  };
  return shared(listed ? ['positions', 'indices'] : ['builtin', 'detail'], make, ({ mesh }) => mesh);
}
