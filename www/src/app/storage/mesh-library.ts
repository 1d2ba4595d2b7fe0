import type { MeshArrays } from '../../element/api.js';
import { meshSources, replaceSources } from '../../scene/embed.js';
import { parseScene, type Scene, SceneError, type Triangles } from '../../scene/index.js';
import { readMesh } from '../../storage/database.js';
import type { OpenWork, Session } from '../../storage/session.js';
import type { Revision } from '../../storage/work.js';

/** An imported mesh. Its id is its key in storage, where two scenes may mean different meshes by one `src`. */
export interface LibraryMesh extends MeshArrays {
  id: string;
}

/** A smaller mesh is built in less time than a worker takes to start. */
const BACKGROUND_TRIANGLES = 50_000;

const sameNumbers = (a: Float32Array | Uint32Array, b: Float32Array | Uint32Array) =>
  a.length === b.length && a.every((value, index) => value === b[index]);

/** A 64-bit hash of the triangles, so that a mesh that is opened twice is stored once. */
function idOf({ positions, indices }: Triangles): string {
  let high = positions.length;
  let low = indices.length;
  for (const words of [new Uint32Array(positions.buffer, positions.byteOffset, positions.length), indices]) {
    for (let index = 0; index < words.length; index++) {
      high = Math.imul(high ^ words[index], 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ words[index], 0x85ebca6b) + high;
      low ^= low >>> 13;
    }
  }
  return `${(high >>> 0).toString(36)}-${(low >>> 0).toString(36)}`;
}

/** The meshes imported since the page loaded, by `src`. None is ever replaced, since undo may bring its body back. */
export class MeshLibrary {
  private readonly meshes = new Map<string, LibraryMesh>();
  /** Ends when the meshes that are being read from storage are here. */
  private reading: Promise<unknown> = Promise.resolve();

  constructor(readonly session: Session) {}

  readonly get = (src: string): LibraryMesh | undefined => this.meshes.get(src);

  /** For the figure, which would build a large mesh on the page's thread if it came without its tree. */
  readonly provide = async (src: string): Promise<MeshArrays | undefined> => {
    // A lab shows its scene just before the playground starts reading the meshes, so let that start first.
    await Promise.resolve();
    await this.reading;
    const known = this.get(src);
    const isBuilt = known?.mesh && !known.mesh.disposed;
    if (!known || isBuilt || known.indices.length < 3 * BACKGROUND_TRIANGLES) return known;
    const { buildMeshInBackground } = await import('../../formats/background-build.js');
    return { ...known, mesh: await buildMeshInBackground(known.positions, known.indices) };
  };

  /** Returns the mesh's `src`: `name`, or `name (2)` and so on where a different mesh has that. */
  add(name: string, { positions, indices, mesh }: MeshArrays, id?: string): string {
    for (let number = 1; ; number++) {
      const src = number === 1 ? name : name.replace(/(\.\w+)?$/, ` (${number})$1`);
      const known = this.meshes.get(src);
      if (known && !(sameNumbers(known.positions, positions) && sameNumbers(known.indices, indices))) continue;
      this.meshes.set(src, { ...(known ?? { id: id ?? idOf({ positions, indices }), positions, indices }), mesh });
      return src;
    }
  }

  /** Adds a scene's meshes, and changes each `src` that means another mesh here. */
  addAll(scene: Scene, meshes: Iterable<readonly [src: string, triangles: MeshArrays, id?: string]>): Scene {
    return replaceSources(
      scene,
      new Map([...meshes].map(([src, triangles, id]) => [src, this.add(src, triangles, id)])),
    );
  }

  store(src: string): Promise<void> {
    this.session.store.putMeshes([this.get(src) ?? []].flat());
    return this.session.store.settled();
  }

  /** Stores the imported meshes that a scene uses, and lists them. */
  keep(scene: Scene): Revision['meshes'] {
    const used = meshSources(scene).flatMap((src) => {
      const mesh = this.get(src);
      return mesh ? [{ src, ...mesh }] : [];
    });
    this.session.store.putMeshes(used);
    return used.map(({ src, id }) => [src, id]);
  }

  holds({ meshes = [] }: Revision): boolean {
    return meshes.every(([src, id]) => this.get(src)?.id === id);
  }

  /** Reads the meshes of stored work. Rejects with a `SceneError` if its text is not a scene. */
  async loadMeshes(open: OpenWork): Promise<void> {
    const { text, meshes = [] } = open.work;
    const scene = parseScene(text);
    if (this.holds(open.work)) return;
    const read = async () => {
      const found: [string, Triangles, string][] = [];
      for (const [src, id] of meshes) {
        const triangles = await readMesh(id).catch(() => undefined);
        if (triangles) found.push([src, triangles, id]);
      }
      const renamed = this.addAll(scene, found);
      if (renamed.text !== text) open.work = { ...open.work, text: renamed.text, meshes: this.keep(renamed) };
    };
    this.reading = Promise.allSettled([this.reading, read()]);
    await this.reading;
  }
}

/** Gets the work that `find` gives ready to show. Any that is not a scene is set aside, and the next is tried. */
export async function prepareWork(library: MeshLibrary, find: () => OpenWork | undefined): Promise<void> {
  for (let open = find(); open; open = find()) {
    try {
      return await library.loadMeshes(open);
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
      library.session.reject(open, error.message);
    }
  }
}
