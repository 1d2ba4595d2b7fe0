import { createStore, del, get, promisifyRequest } from 'idb-keyval';
import type { Triangles } from '../../scene/index.js';
import type { Revision } from '../state/history.js';
import type { LibraryMesh } from './mesh-library.js';

const RECORD_VERSION = 1;
const SCENE = 'scene:';
const MESH = 'mesh:';

/** One autosaved scene. www/test/browser/fixtures/autosave-1.json is an example that must always open. */
export interface SavedScene extends Revision {
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** Each imported `src`, and the id that its triangles are stored under. */
  readonly meshes: readonly (readonly [src: string, id: string])[];
}

/** A record that is damaged, or from a newer hitlab. It stays until the reader deletes it. */
export interface UnreadableScene {
  readonly id: string;
  readonly problem: string;
  /** Whatever text could be got from it. */
  readonly salvage: string;
}

export const isReadable = (record: SavedScene | UnreadableScene): record is SavedScene => !('problem' in record);

const store = createStore('hitlab', 'autosave');

/** Every autosaved scene, newest first, and then the unreadable ones. */
export async function listScenes(): Promise<(SavedScene | UnreadableScene)[]> {
  const [keys, values] = await store('readonly', (objects) => {
    const range = startingWith(SCENE);
    return Promise.all([promisifyRequest(objects.getAllKeys(range)), promisifyRequest(objects.getAll(range))]);
  });
  const records = keys.map((key, index) => readRecord(String(key).slice(SCENE.length), values[index]));
  const savedAt = (record: SavedScene | UnreadableScene) => (isReadable(record) ? record.savedAt : 0);
  return records.sort((a, b) => savedAt(b) - savedAt(a));
}

function readRecord(id: string, value: unknown): SavedScene | UnreadableScene {
  const { version, text, draft, savedAt, meshes } = Object(value) as Record<string, unknown>;
  const salvage = typeof text === 'string' ? text : String(typeof value === 'string' ? value : JSON.stringify(value));
  if (typeof version === 'number' && version > RECORD_VERSION)
    return { id, salvage, problem: 'it was saved by a newer hitlab' };

  const isPair = (entry: unknown) =>
    Array.isArray(entry) && entry.length === 2 && entry.every((part) => typeof part === 'string');
  const isWhole =
    version === RECORD_VERSION && Number.isFinite(savedAt) && Array.isArray(meshes) && meshes.every(isPair);
  if (!isWhole || typeof text !== 'string') return { id, salvage, problem: 'it is damaged' };
  return { id, text, draft: typeof draft === 'string' ? draft : undefined, savedAt: Number(savedAt), meshes };
}

export function writeScene({ id, ...record }: SavedScene): Promise<unknown> {
  return store('readwrite', (objects) => {
    objects.put({ version: RECORD_VERSION, ...record }, SCENE + id);
    // Committing at once, with nothing read first, lets the write outlive a page that is reloaded straight away.
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
}

export function deleteScene(id: string): Promise<void> {
  return del(SCENE + id, store);
}

/** Deletes a scene that a newer one has continued, unless another tab has saved over it since. */
export function deleteIfUnchanged({ id, savedAt }: SavedScene): Promise<unknown> {
  return store('readwrite', (objects) => {
    const request = objects.get(SCENE + id);
    request.onsuccess = () => {
      if (request.result?.savedAt === savedAt) objects.delete(SCENE + id);
    };
    return promisifyRequest(objects.transaction);
  });
}

/** Writes those that are not there already. */
export function writeMeshes(meshes: readonly LibraryMesh[]): Promise<unknown> {
  return store('readwrite', (objects) => {
    for (const { id, positions, indices } of meshes) {
      const request = objects.getKey(MESH + id);
      request.onsuccess = () => {
        if (request.result === undefined) objects.put({ positions, indices }, MESH + id);
      };
    }
    return promisifyRequest(objects.transaction);
  });
}

/** `undefined` when it is missing or damaged. */
export async function readMesh(id: string): Promise<Triangles | undefined> {
  const { positions, indices } = Object(await get(MESH + id, store));
  if (!(positions instanceof Float32Array && indices instanceof Uint32Array)) return undefined;
  const inRange = indices.every((index) => 3 * index + 2 < positions.length);
  return inRange && indices.length % 3 === 0 && positions.every(Number.isFinite) ? { positions, indices } : undefined;
}

/** Deletes the meshes that no saved scene uses. A tab that still needs one writes it again when it next saves. */
export function sweepMeshes(): Promise<unknown> {
  return store('readwrite', (objects) => {
    const scenes = objects.getAll(startingWith(SCENE));
    const meshKeys = objects.getAllKeys(startingWith(MESH));
    meshKeys.onsuccess = () => {
      // An unreadable scene may use any of them.
      if (!scenes.result.every((scene) => scene?.version === RECORD_VERSION && Array.isArray(scene.meshes))) return;
      const used = new Set(scenes.result.flatMap(({ meshes }: SavedScene) => meshes.map((pair) => MESH + pair?.[1])));
      for (const key of meshKeys.result) if (!used.has(String(key))) objects.delete(key);
    };
    return promisifyRequest(objects.transaction);
  });
}

const startingWith = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
