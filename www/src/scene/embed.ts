import { toBase64 } from '../platform/bytes.js';
import type { Triangles } from '../shapes/kind.js';
import { appendLines } from './append.js';
import { readKey, writtenKey } from './kinds.js';
import { createIndices } from './model/meshes.js';
import { parseScene } from './scene.js';
import { lineText } from './text/edit-line.js';
import { writeWord } from './text/tokens.js';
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
  const sources = meshSources(scene);
  const taken = new Set(sources);
  const renames = new Map<string, string>();
  const lines = sources.flatMap((src) => {
    const triangles = scene.get(src)?.kind === 'meshdata' ? undefined : find(src);
    if (!triangles) return [];
    let name = scene.freeName(src);
    while (name !== src && taken.has(name)) name = scene.freeName(`${name}_`);
    taken.add(name);
    if (name !== src) renames.set(src, name);
    const { positions, indices } = triangles;
    return `meshdata ${writeWord(name)} positions "${toBase64(positions)}" indices "${toBase64(indices)}"`;
  });
  return lines.length === 0 ? scene : appendLines(replaceSources(scene, renames), lines);
}

/** The reverse of `embedMeshes`: the scene without its `meshdata` lines, and their triangles by name. */
export function extractMeshes(whole: Scene): { scene: Scene; meshes: Map<string, Triangles> } {
  const meshes = new Map<string, Triangles>();
  for (const name of meshSources(whole)) {
    const item = whole.get(name);
    if (item?.kind !== 'meshdata') continue;
    const positions = readKey<Float32Array>(item, 'positions');
    meshes.set(name, {
      positions,
      indices: readKey<Uint32Array | undefined>(item, 'indices') ?? createIndices(positions),
    });
  }
  return { scene: meshes.size > 0 ? parseScene(textWithout(whole, meshes)) : whole, meshes };
}

/** The comments above a line stay, as they do after `remove`. */
function textWithout({ text, items }: Scene, names: ReadonlyMap<string, unknown>): string {
  let kept = '';
  let done = 0;
  for (const item of items) {
    const line = lineText(item) + item.tail;
    const start = text.indexOf(item.before + line, done) + item.before.length;
    kept += text.slice(done, start) + (names.has(item.name) ? '' : line);
    done = start + line.length;
  }
  return kept + text.slice(done);
}
