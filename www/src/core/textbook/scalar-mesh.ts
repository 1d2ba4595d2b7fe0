import { readRays } from '../batch.js';
import type { RawScalarMesh } from '../generated/extras.js';
import { type MeshData, readMeshData } from '../mesh.js';
import { extras } from '../runtime/instances.js';
import { Resource, rawOf } from '../runtime/resource.js';

/**
 * The tree that `Mesh` builds, searched without SIMD, to race against. Its answers are right. Both methods take six
 * numbers a ray, and give each ray's nearest distance, or `Infinity`.
 */
export class ScalarMesh extends Resource {
  constructor(data: MeshData) {
    const { positions, indices } = readMeshData(data, 'ScalarMesh');
    const corners = indices ? new Uint32Array(indices) : undefined;
    super('ScalarMesh', extras().RawScalarMesh.build(new Float32Array(positions), corners));
  }

  /** Tests every triangle. */
  bruteForce(rays: ArrayLike<number>): Float64Array {
    return this.#cast(rays, false);
  }

  /** Walks the tree, one box and one triangle at a time. */
  walk(rays: ArrayLike<number>): Float64Array {
    return this.#cast(rays, true);
  }

  #cast(rays: ArrayLike<number>, usesTree: boolean): Float64Array {
    const typed = readRays(rays);
    const numbers = typed instanceof Float64Array ? typed : new Float64Array(typed);
    return rawOf<RawScalarMesh>(this).cast(numbers, usesTree);
  }
}
