import { createSceneMesh, type LiveScene, readKey, type SceneMesh } from '../../scene/index.js';
import type { MeshArrays } from '../api.js';

/** Meshes that no line names any more are kept, this many, so that an undo need not build them again. */
const SPARE_MESHES = 3;

interface Entry {
  mesh?: SceneMesh;
  error?: unknown;
  warnings?: readonly string[];
  loading: AbortController | null;
}

/** The meshes that a figure's `src` keys name: on their way, here, or failed. */
export class MeshStore {
  private readonly entries = new Map<string, Entry>();

  private isSettling = false;

  constructor(
    private readonly load: (src: string, signal: AbortSignal) => Promise<MeshArrays>,
    /** A mesh arrived or failed. */
    private readonly settled: (error?: unknown) => void,
  ) {}

  readonly get = (src: string): SceneMesh | undefined => this.entries.get(src)?.mesh;

  isLoading({ missing }: LiveScene): boolean {
    return missing.some((src) => this.entries.get(src)?.loading);
  }

  /** Why one of the scene's meshes is missing, if one failed. */
  failure({ missing }: LiveScene): unknown {
    return missing.map((src) => this.entries.get(src)?.error).find(Boolean);
  }

  /** What the readers said of the files that the scene uses. */
  warnings({ scene }: LiveScene): string[] {
    return [...this.entries].flatMap(([src, { warnings = [] }]) => {
      const isUsed = warnings.length > 0 && scene.items.some((item) => readKey(item, 'src') === src);
      return isUsed ? warnings.map((warning) => `${src.replace(/^data:.*/s, 'data')}: ${warning}`) : [];
    });
  }

  /** Starts on what the scene lacks, and lets go of what it has long stopped using. */
  follow(live: LiveScene): void {
    for (const src of live.missing) if (!this.entries.has(src)) void this.fetch(src);
    if (this.entries.size <= SPARE_MESHES) return;
    const named = new Set(live.scene.items.map((item) => item.kind === 'mesh' && readKey(item, 'src')));
    const unused = [...this.entries.keys()].filter((src) => !named.has(src));
    for (const src of unused.slice(0, -SPARE_MESHES)) this.forget(src);
  }

  forget(src: string): void {
    this.entries.get(src)?.loading?.abort();
    this.entries.get(src)?.mesh?.mesh.dispose();
    this.entries.delete(src);
  }

  clear(): void {
    for (const src of [...this.entries.keys()]) this.forget(src);
  }

  private async fetch(src: string): Promise<void> {
    const loading = new AbortController();
    const entry: Entry = { loading };
    this.entries.set(src, entry);
    try {
      const { positions, indices, mesh, warnings } = await this.load(src, loading.signal);
      entry.warnings = warnings;
      if (!loading.signal.aborted) {
        entry.mesh = mesh && !mesh.disposed ? { positions, indices, mesh } : createSceneMesh(positions, indices);
      }
    } catch (error) {
      entry.error = error;
    }
    entry.loading = null;
    if (loading.signal.aborted) return;
    if (entry.error) this.settled(entry.error);
    else this.settleSoon();
  }

  /** Each settling goes through the whole scene, so the hundreds of meshes of a level must share one. */
  private settleSoon(): void {
    if (this.isSettling) return;
    this.isSettling = true;
    queueMicrotask(() => {
      this.isSettling = false;
      if (this.entries.size > 0) this.settled();
    });
  }
}
