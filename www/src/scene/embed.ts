import { toBase64 } from '../platform/bytes.js';
import type { Triangles } from '../shapes/kind.js';
import { readKey, writtenKey } from './kinds.js';
import { createIndices } from './model/meshes.js';
import type { Scene } from './types.js';

/** Every `src` in the scene, once each. */
export function meshSources(scene: Scene): string[] {
  return [...new Set(scene.items.flatMap((item) => (writtenKey(item, 'src') as string | undefined) ?? []))];
}

/** The scene with each `src` that is a key of `renames` changed to its value. */
export function replaceSources(scene: Scene, renames: ReadonlyMap<string, string>): Scene {
  return scene.items.reduce((edited, item) => {
    const src = renames.get(writtenKey(item, 'src') as string);
    return src === undefined ? edited : edited.set(item.name, { src });
  }, scene);
}

/** Adds a `meshdata` line for each `src` that `find` knows, so that the text opens whole anywhere. */
export function embedMeshes(scene: Scene, find: (src: string) => Triangles | undefined): Scene {
  let whole = scene;
  for (const src of meshSources(scene)) {
    const triangles = scene.get(src)?.kind === 'meshdata' ? undefined : find(src);
    if (!triangles) continue;
    const name = whole.freeName(src);
    const values = { positions: toBase64(triangles.positions), indices: toBase64(triangles.indices) };
    whole = replaceSources(whole, new Map([[src, name]])).add('meshdata', name, values);
  }
  return whole;
}

/** The reverse of `embedMeshes`: the scene without its `meshdata` lines, and their triangles by name. */
export function extractMeshes(whole: Scene): { scene: Scene; meshes: Map<string, Triangles> } {
  const meshes = new Map<string, Triangles>();
  let scene = whole;
  for (const name of meshSources(whole)) {
    const item = whole.get(name);
    if (item?.kind !== 'meshdata') continue;
    const positions = readKey<Float32Array>(item, 'positions');
    meshes.set(name, {
      positions,
      indices: readKey<Uint32Array | undefined>(item, 'indices') ?? createIndices(positions),
    });
    scene = scene.remove(name);
  }
  return { scene, meshes };
}
