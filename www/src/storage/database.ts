// The browser's IndexedDB, as keys and values. A key's prefix says what it holds.

import { createStore, delMany, get, promisifyRequest } from 'idb-keyval';
import type { Triangles } from '../scene/index.js';
import { RECORD_VERSION, type Work } from './work.js';

export const WORK = 'scene:';
export const TIME = 'time:';
const MESH = 'mesh:';

const store = createStore('hitlab', 'autosave');

const startingWith = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export async function readAll(prefix: string): Promise<[key: string, value: unknown][]> {
  const [keys, values] = await store('readonly', (objects) => {
    const range = startingWith(prefix);
    return Promise.all([promisifyRequest(objects.getAllKeys(range)), promisifyRequest(objects.getAll(range))]);
  });
  return keys.map((key, index) => [String(key), values[index]]);
}

export const read = (key: string): Promise<unknown> => get(key, store);

export const remove = (keys: string[]): Promise<void> => delMany(keys, store);

export function write(key: string, value: unknown): Promise<unknown> {
  return store('readwrite', (objects) => {
    objects.put(value, key);
    // Committing at once, with nothing read first, lets the write outlive a page that is reloaded straight away.
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
}

/** Reads and writes in one transaction, so that no other tab comes between. `undefined` writes nothing. */
export function update(key: string, change: (stored: unknown) => unknown): Promise<unknown> {
  return store('readwrite', (objects) => {
    const request = objects.get(key);
    request.onsuccess = () => {
      const value = change(request.result);
      if (value !== undefined) objects.put(value, key);
    };
    return promisifyRequest(objects.transaction);
  });
}

/** Writes those that are not there already. */
export function writeMeshes(meshes: readonly (Triangles & { id: string })[]): Promise<unknown> {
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
  const { positions, indices } = Object(await read(MESH + id));
  if (!(positions instanceof Float32Array && indices instanceof Uint32Array)) return undefined;
  const inRange = indices.every((index) => 3 * index + 2 < positions.length);
  return inRange && indices.length % 3 === 0 && positions.every(Number.isFinite) ? { positions, indices } : undefined;
}

/** Deletes the meshes that no work uses. A tab that still needs one writes it again when it next saves. */
export function sweepMeshes(): Promise<unknown> {
  return store('readwrite', (objects) => {
    const records = objects.getAll(startingWith(WORK));
    const meshKeys = objects.getAllKeys(startingWith(MESH));
    meshKeys.onsuccess = () => {
      // An unreadable record may use any of them.
      if (!records.result.every((record) => record?.version === RECORD_VERSION && Array.isArray(record.meshes))) return;
      const pairs = records.result.flatMap(({ meshes = [] }: Work) => meshes);
      const used = new Set(pairs.map((pair) => MESH + pair?.[1]));
      for (const key of meshKeys.result) if (!used.has(String(key))) objects.delete(key);
    };
    return promisifyRequest(objects.transaction);
  });
}
