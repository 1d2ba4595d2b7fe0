import type { RawMesh } from './generated/world.js';
import { Mesh } from './mesh.js';
import { refuse } from './runtime/arguments.js';
import { memory, wholeBindings } from './runtime/instances.js';
import { rawOf } from './runtime/resource.js';

/** A copy of the arrays that would build a mesh again. A vertex that no triangle uses comes back as 0. */
export function trianglesOf(mesh: Mesh): { positions: Float32Array; indices: Uint32Array } {
  wholeBindings('trianglesOf');
  if (!(mesh instanceof Mesh)) refuse('mesh', 'a Mesh', mesh);
  const { vertexCount, triangleCount } = mesh;
  const words = rawOf<RawMesh>(mesh).arrays();
  try {
    const { buffer } = memory();
    const positions = new Float32Array(buffer, words.address(), 3 * vertexCount).slice();
    const indices = new Uint32Array(buffer, words.address() + positions.byteLength, 3 * triangleCount).slice();
    return { positions, indices };
  } finally {
    words.free();
  }
}
