// Scenes in Node, with their meshes read from the disk.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { init } from '../core/index.js';
import { type LoadedMesh, loadMesh, MeshFileError } from '../formats/index.js';
import type { Lab } from '../lab-kit/lab.js';
import { LABS } from '../labs/index.js';
import { meshSources } from '../scene/embed.js';
import {
  createLiveScene,
  createSceneMesh,
  didYouMean,
  type LiveScene,
  loadAllKinds,
  parseScene,
  type Scene,
  SceneError,
  type SceneMesh,
  writtenKey,
} from '../scene/index.js';
import { readText, reasonOf } from './files.js';

/** A figure's attributes, by name. `text`, `src` or `lab` gives the scene. */
export type Attributes = Readonly<Record<string, string | undefined>>;

/** A scene whose world is built. `live.missing` lists the meshes that are not files here. */
export interface OpenScene {
  live: LiveScene;
  lab: Lab | undefined;
  /** What the readers said of the mesh files. */
  warnings: Error[];
  /** An error that says where a thing, or one of its keys, is written. */
  errorAt(reason: string, name: string, key?: string): Error;
}

/** A URL, or a path from the root of a site. Only a browser can follow either, and nothing here uses the network. */
export const isOnTheWeb = (src: string): boolean => /^([a-z][a-z\d+.-]+:|\/)/i.test(src) && !src.startsWith('data:');

/** A figure reads `src` as an address: `%20` is a space, `\` is `/`, and `?v=2` is no part of the name. */
function pathOf(src: string, folder: string): string {
  if (existsSync(resolve(folder, src))) return resolve(folder, src);
  const path = src.replace(/[?#].*/, '').replaceAll('\\', '/');
  try {
    return resolve(folder, decodeURIComponent(path));
  } catch {
    return resolve(folder, path);
  }
}

async function readMeshFile(src: string, folder: string): Promise<LoadedMesh> {
  if (src.startsWith('data:')) return loadMesh(await (await fetch(src)).arrayBuffer(), { name: 'data' });
  const path = pathOf(src, folder);
  const bytes = await readFile(path);
  try {
    return await loadMesh(bytes, { name: src });
  } catch (error) {
    if (!(error instanceof MeshFileError) || error.missingFiles.length === 0) throw error;
    const files = new Map<string, Uint8Array>();
    for (const name of error.missingFiles) files.set(name, await readFile(pathOf(name, dirname(path))));
    return loadMesh(bytes, { name: src, files });
  }
}

/** Adds to `meshes` as it goes, so that the caller can free them whatever happens. Resolves to the warnings. */
async function readMeshes(scene: Scene, folder: string, meshes: Map<string, SceneMesh>): Promise<SceneError[]> {
  const found: SceneError[] = [];
  for (const src of meshSources(scene)) {
    if (scene.get(src)?.kind === 'meshdata' || isOnTheWeb(src)) continue;
    const user = scene.items.find((item) => writtenKey(item, 'src') === src);
    const errorOf = (reason: string) => new SceneError(reason, scene.locate(user?.name ?? '', 'src'));
    try {
      const { positions, indices, warnings } = await readMeshFile(src, folder);
      meshes.set(src, createSceneMesh(positions, indices));
      found.push(...warnings.map((warning) => errorOf(`${src.startsWith('data:') ? 'data' : src}: ${warning}`)));
    } catch (error) {
      throw errorOf(reasonOf(error));
    }
  }
  return found;
}

async function loadLab(id: string): Promise<Lab> {
  const entry = LABS.find((each) => each.id === id);
  const ids = LABS.map((each) => each.id);
  if (!entry) throw new Error(`there is no lab named "${id}"${didYouMean(id, ids)}`);
  return (await entry.load()).default;
}

/**
 * Builds a figure's scene, passes it to `use`, and frees it. Files are looked for in `folder`. A fault in `text` is
 * thrown as a `SceneError`; any other says where it is in its message.
 */
export async function withScene<Result>(
  { text, src, lab: labId }: Attributes,
  folder: string,
  use: (scene: OpenScene) => Result | Promise<Result>,
): Promise<Result> {
  const lab = labId === undefined ? undefined : await loadLab(labId);
  const path = src && pathOf(src, folder);
  const source = path ? await readText(path) : (text ?? lab?.scene ?? '');
  const placed = (error: SceneError) => (src ? new Error(`${src}, ${error.message}`, { cause: error }) : error);
  await init();
  await loadAllKinds();
  const meshes = new Map<string, SceneMesh>();
  const live = createLiveScene((name) => meshes.get(name));
  try {
    let warnings: SceneError[];
    try {
      const scene = parseScene(source);
      warnings = await readMeshes(scene, path ? dirname(path) : folder, meshes);
      live.update(scene);
    } catch (error) {
      throw error instanceof SceneError ? placed(error) : error;
    }
    const errorAt: OpenScene['errorAt'] = (reason, name, key) =>
      placed(new SceneError(reason, live.scene.locate(name, key)));
    return await use({ live, lab, warnings: warnings.map(placed), errorAt });
  } finally {
    live.dispose();
    for (const { mesh } of meshes.values()) mesh.dispose();
  }
}
