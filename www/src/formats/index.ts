import { HitlabError } from '../core/errors.js';
import { bytesOf, isBytes } from '../platform/bytes.js';
import { loadDracoWasm } from './gltf/load-draco-wasm.js';
import { readMesh } from './read.js';
import { decodeText as decodeBytes } from './text.js';
import type { FileBytes, LoadedMesh, LoadOptions } from './types.js';

export { MeshFileError } from './errors.js';
export { LIMITS } from './limits.js';
export type { FileBytes, LoadedMesh, LoadOptions, MeshFormat, MeshPart } from './types.js';
export { HitlabError };

/**
 * Reads an OBJ, STL, PLY, glTF or GLB file as one triangle mesh. It needs no `init()`, touches no DOM, fetches
 * nothing, and leaves `bytes` as they are. A file that cannot be read rejects with a `MeshFileError`.
 *
 * @example
 * const { positions, indices, warnings } = await loadMesh(bytes, { name: 'part.stl' });
 */
export function loadMesh(bytes: FileBytes, options: LoadOptions = {}): Promise<LoadedMesh> {
  return readMesh(bytes, options, loadDracoWasm);
}

/**
 * Decodes text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, and otherwise Latin-1
 * (as Windows writes it, with curly quotes and dashes). The mark is dropped; line ends are left as they are.
 */
export function decodeText(bytes: ArrayBufferLike | ArrayBufferView): string {
  if (!isBytes(bytes)) throw new HitlabError('invalid-argument', 'bytes must be an ArrayBuffer or a typed array');
  return decodeBytes(bytesOf(bytes));
}
