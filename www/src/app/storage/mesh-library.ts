import type { MeshArrays } from '../../element/api.js';

/** An imported mesh. Its id is its key in storage, where two scenes may mean different meshes by one `src`. */
export interface LibraryMesh extends MeshArrays {
  id: string;
}

/** An id that no other tab will make. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}

/** A smaller mesh is built in less time than a worker takes to start. */
const BACKGROUND_TRIANGLES = 50_000;

const sameNumbers = (a: Float32Array | Uint32Array, b: Float32Array | Uint32Array) =>
  a.length === b.length && a.every((value, index) => value === b[index]);

/** The meshes imported since the page loaded, by `src`. None is ever replaced, since undo may bring its body back. */
export class MeshLibrary {
  private readonly meshes = new Map<string, LibraryMesh>();

  readonly get = (src: string): LibraryMesh | undefined => this.meshes.get(src);

  /** For the figure, which would build a large mesh on the page's thread if it came without its tree. */
  readonly provide = async (src: string): Promise<MeshArrays | undefined> => {
    const known = this.get(src);
    const isBuilt = known?.mesh && !known.mesh.disposed;
    if (!known || isBuilt || known.indices.length < 3 * BACKGROUND_TRIANGLES) return known;
    const { buildMeshInBackground } = await import('../../formats/background-build.js');
    return { ...known, mesh: await buildMeshInBackground(known.positions, known.indices) };
  };

  /** Returns the mesh's `src`: `name`, or `name (2)` and so on where a different mesh has that. */
  add(name: string, { positions, indices, mesh }: MeshArrays, id = randomId()): string {
    for (let number = 1; ; number++) {
      const src = number === 1 ? name : name.replace(/(\.\w+)?$/, ` (${number})$1`);
      const known = this.meshes.get(src);
      if (known && !(sameNumbers(known.positions, positions) && sameNumbers(known.indices, indices))) continue;
      this.meshes.set(src, { ...(known ?? { id, positions, indices }), mesh });
      return src;
    }
  }
}
