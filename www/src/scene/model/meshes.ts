import { Mesh } from '../../core/index.js';
import { type BUILTIN_MESHES, readKey } from '../kinds.js';
import type { Item, SceneMesh } from '../types.js';
import { builtinMesh, type Triangles } from './builtin-meshes.js';

/** The indices that make every three vertices a triangle. */
export function createIndices(positions: Float32Array): Uint32Array {
  return Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
}

/** Builds the core's mesh, and keeps the triangles beside it for drawing. */
export function createSceneMesh(positions: Float32Array, indices?: Uint32Array): SceneMesh {
  const corners = indices ?? createIndices(positions);
  return { positions, indices: corners, mesh: new Mesh({ positions, indices: corners }) };
}

/** The meshes that a scene's own text describes. Lines that say the same share one. */
export class OwnMeshes {
  // Two keys, not one joined, because joining a long list's text would copy it on every frame of a drag.
  private readonly meshes = new Map<string, Map<string, SceneMesh>>();

  /** The mesh of a `meshdata` line, or of a `mesh` line without `src`. */
  get(item: Item): SceneMesh {
    const textOf = (key: string) => item.fields.find((field) => field.key === key)?.text;
    const builtin = readKey<(typeof BUILTIN_MESHES)[number]>(item, 'builtin');
    const detail = readKey<number>(item, 'detail');
    const listed = textOf('positions');
    const [first, second] = listed ? [listed, textOf('indices') ?? ''] : [builtin, String(detail)];

    const variants = this.meshes.get(first) ?? new Map<string, SceneMesh>();
    let mesh = variants.get(second);
    if (!mesh) {
      const { positions, indices }: Triangles = listed
        ? { positions: readKey(item, 'positions'), indices: readKey(item, 'indices') }
        : builtinMesh(builtin, detail);
      mesh = createSceneMesh(positions, indices);
      this.meshes.set(first, variants.set(second, mesh));
    }
    return mesh;
  }

  /** Disposes of every mesh but these. */
  keepOnly(used: ReadonlySet<Mesh>): void {
    for (const [first, variants] of this.meshes) {
      for (const [second, { mesh }] of variants) {
        if (used.has(mesh)) continue;
        mesh.dispose();
        variants.delete(second);
      }
      if (variants.size === 0) this.meshes.delete(first);
    }
  }
}
