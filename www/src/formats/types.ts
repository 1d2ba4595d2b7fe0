/** A file's contents. A string is taken as the text of a text format. */
export type FileBytes = ArrayBufferLike | ArrayBufferView | Blob | string;

/** The formats that `loadMesh` reads. `gltf` includes GLB. */
export type MeshFormat = 'obj' | 'stl' | 'ply' | 'gltf';

/** What `loadMesh` takes beside the bytes. */
export interface LoadOptions {
  /** The file's name, for messages. The format is told from the bytes, so the extension may be wrong or missing. */
  name?: string;
  /** Companion files, such as a glTF's `.bin`, by path or by bare name. Those that are not needed are ignored. */
  files?: Readonly<Record<string, FileBytes>> | ReadonlyMap<string, FileBytes>;
  /** Called with a rising fraction, which ends at 1. */
  onProgress?: (fraction: number) => void;
  /** Stops the work. The promise then rejects with a `HitlabError` whose code is `cancelled`. */
  signal?: AbortSignal;
}

/** The triangles of one of a file's objects. */
export interface MeshPart {
  /** Empty if the file gives none. Names may repeat. */
  name: string;
  firstTriangle: number;
  triangleCount: number;
}

/** A file's triangles, ready for `new Mesh`. */
export interface LoadedMesh {
  /** `x, y, z` for each vertex that a triangle uses, in the file's own units and axes. */
  positions: Float32Array<ArrayBuffer>;
  /** Three for each triangle, in the file's order. */
  indices: Uint32Array<ArrayBuffer>;
  /** The file's objects, in order. Each triangle is in exactly one. */
  parts: MeshPart[];
  /** Sentences about what was left out or guessed. */
  warnings: string[];
  format: MeshFormat;
}
