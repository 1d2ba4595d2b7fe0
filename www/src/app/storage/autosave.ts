import { signal } from '@preact/signals';
import type { Revision } from '../state/history.js';
import { type MeshLibrary, randomId } from './mesh-library.js';
import {
  deleteIfUnchanged,
  isReadable,
  listScenes,
  type SavedScene,
  type UnreadableScene,
  writeMeshes,
  writeScene,
} from './scene-database.js';

/** `'idle'` until the first change. */
export type SaveState = { kind: 'idle' | 'saving' | 'saved' } | { kind: 'failed'; error: unknown };

const TAB_KEY = 'hitlab-scene';

/** The id of the scene that this tab had before it was reloaded. */
function tabMemory(id?: string): string | null {
  try {
    if (id) sessionStorage.setItem(TAB_KEY, id);
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

/** The scene to open with: this tab's own after a reload, and otherwise the newest. */
export async function findLastScene(): Promise<{ saved?: SavedScene; unreadable?: UnreadableScene }> {
  const records = await listScenes();
  const own = records.find(({ id }) => id === tabMemory());
  if (own && isReadable(own)) return { saved: own };
  const unreadable = own ?? records.find((record): record is UnreadableScene => !isReadable(record));
  return { saved: records.find(isReadable), unreadable };
}

/**
 * Saves the reader's scene at every change. Each load of the page writes a record of its own, and then deletes the
 * one that it continues, unless that has changed meanwhile. So two tabs can never overwrite each other.
 */
export class Autosave {
  readonly state = signal<SaveState>({ kind: 'idle' });
  /** Called when another tab saves a scene that began from the same one as this tab's. */
  onRival: (() => void) | undefined;

  private readonly library: MeshLibrary;
  private readonly channel = new BroadcastChannel('hitlab-autosave');
  private id = randomId();
  private continued: SavedScene | undefined;
  private hasSaved = false;
  private writes = 0;

  constructor(library: MeshLibrary) {
    this.library = library;
    this.channel.onmessage = ({ data: origin }) => {
      if (origin === (this.continued?.id ?? '') || origin === this.id) this.onRival?.();
    };
  }

  /** Whether this record is the scene that is being worked on. */
  isCurrent(id: string): boolean {
    return id === (this.hasSaved ? this.id : this.continued?.id);
  }

  /** Leaves the scene saved so far as it is, and saves from now on as a new one, or as the sequel to `continued`. */
  begin(continued?: SavedScene): void {
    this.id = randomId();
    this.continued = continued;
    this.hasSaved = false;
    if (continued) tabMemory(continued.id);
  }

  /** `sources` are the scene's `src` values. */
  async save(revision: Revision, sources: readonly string[]): Promise<void> {
    const { id, continued } = this;
    const isFirst = !this.hasSaved;
    const meshes = sources.flatMap((src) => {
      const mesh = this.library.get(src);
      return mesh ? [[src, mesh] as const] : [];
    });
    this.hasSaved = true;
    const write = ++this.writes;
    if (this.state.value.kind !== 'failed') this.state.value = { kind: 'saving' };
    tabMemory(id);

    try {
      const record = {
        ...revision,
        id,
        savedAt: Date.now(),
        meshes: meshes.map(([src, mesh]) => [src, mesh.id] as const),
      };
      await Promise.all([writeScene(record), writeMeshes(meshes.map(([, mesh]) => mesh))]);
      if (continued) await deleteIfUnchanged(continued);
      if (isFirst) this.channel.postMessage(continued?.id ?? '');
      if (write === this.writes) this.state.value = { kind: 'saved' };
    } catch (error) {
      if (write === this.writes && this.state.value.kind !== 'failed') this.state.value = { kind: 'failed', error };
    }
  }
}
