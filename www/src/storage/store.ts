import { computed, signal } from '@preact/signals';
import type { Triangles } from '../scene/index.js';
import * as browserDatabase from './database.js';
import { lastUse, readRecord, recordOf, type UnreadableWork, versionOf, type Work } from './work.js';

const { WORK, TIME } = browserDatabase;

type Database = Omit<typeof browserDatabase, 'WORK' | 'TIME' | 'readMesh'>;

const nothing = async () => undefined;

/** For a store whose work lasts only as long as the page. */
export const NO_DATABASE: Database = {
  readAll: async () => [],
  read: nothing,
  remove: nothing,
  write: nothing,
  update: nothing,
  writeMeshes: nothing,
  sweepMeshes: nothing,
};

/** `'idle'` until the first change. */
export type SaveState = { kind: 'idle' | 'saving' | 'saved' } | { kind: 'failed'; error: unknown };

/** What can change about work without making another version of it. */
export type Label = Pick<Work, 'name' | 'picture' | 'usedAt'>;

/** Storage that has not answered by now is taken to be blocked. Nothing in it is overwritten. */
const OPEN_TIMEOUT_MS = 10_000;
/** A version that a newer one has replaced stays this long, for a sleeping tab that may still be showing it. */
const REPLACED_KEPT_MS = 14 * 24 * 60 * 60 * 1000;
/** How many to keep of the scenes that a lab offered and the reader never changed. */
const GIVEN_KEPT = 50;

/** All the work in this browser. It is read from a copy in memory, which follows the other tabs. */
export class WorkStore {
  readonly state = signal<SaveState>({ kind: 'idle' });
  /** Whether storage could not be read. Work then lasts until the page is closed. */
  isBlocked = false;

  private readonly records = signal<ReadonlyMap<string, Work | UnreadableWork>>(new Map());
  private readonly all = computed(() => [...this.records.value.values()].filter((record) => 'text' in record));
  private readonly replaced = computed(() => new Set(this.all.value.map(({ replaces }) => replaces)));
  private readonly times = new Map<string, number>();
  /** Writes that failed, by key. They are tried again with the next change. */
  private readonly failures = new Map<string, () => Promise<unknown>>();
  private readonly latestWrites = new Map<string, () => Promise<unknown>>();
  private readonly pending = new Set<Promise<void>>();

  /** The newest version of everything, the most recently used first. */
  readonly works = computed(() =>
    this.all.value.filter((work) => !this.isReplaced(work)).sort((a, b) => lastUse(b) - lastUse(a)),
  );
  readonly unreadable = computed(() => [...this.records.value.values()].filter((record) => 'problem' in record));

  /** `announce` must have every other tab call `refresh` with the key. */
  constructor(
    private readonly announce: (key: string) => void,
    private readonly database: Database = browserDatabase,
  ) {}

  async load(): Promise<void> {
    const silence = new Promise<never>((_, reject) =>
      AbortSignal.timeout(OPEN_TIMEOUT_MS).addEventListener('abort', reject),
    );
    const reading = async () => Promise.all([this.database.readAll(WORK), this.database.readAll(TIME)]);
    try {
      const [works, times] = await Promise.race([reading(), silence]);
      const records = works.map(([key, value]) => readRecord(key.slice(WORK.length), value));
      this.records.value = new Map(records.map((record) => [record.id, record]));
      for (const [key, value] of times) this.noteTime(key, value);
    } catch {
      this.isBlocked = true;
    }
  }

  /** Reads again what another tab has changed. */
  async refresh(key: string): Promise<void> {
    const value = await this.database.read(key);
    if (key.startsWith(TIME)) return this.noteTime(key, value);
    const id = key.slice(WORK.length);
    const known = this.get(id);
    const stored = value === undefined ? undefined : readRecord(id, value);
    // This tab has written again since the read began.
    const isBehind = known && stored && 'text' in stored && stored.savedAt < known.savedAt;
    this.remember(id, isBehind ? { ...known, name: stored.name } : stored);
  }

  get(id: string): Work | undefined {
    const record = this.records.value.get(id);
    return record && 'text' in record ? record : undefined;
  }

  /** Sets aside work that turns out not to be a scene. */
  reject({ id, text }: Work, problem: string): void {
    this.remember(id, { id, problem, salvage: text });
  }

  isReplaced(work: Work): boolean {
    return this.replaced.value.has(versionOf(work));
  }

  /** The time, later than every one that is stored, whatever the clock has done. */
  now(): number {
    return this.all.value.reduce((time, work) => Math.max(time, lastUse(work) + 1), Date.now());
  }

  /** Only the page that made a record may write it, so no tab can overwrite another's work. */
  put(work: Work): void {
    this.remember(work.id, work);
    this.write(WORK + work.id, () => this.database.write(WORK + work.id, recordOf(this.get(work.id) ?? work)));
  }

  /** Any tab may do this. */
  label(id: string, label: Label): void {
    const known = this.get(id);
    if (!known) return;
    this.remember(id, { ...known, ...label });
    const change = (stored: unknown) => stored && { ...Object(stored), ...label };
    const writing = async () => {
      await this.database.update(WORK + id, change);
      this.announce(WORK + id);
    };
    // Where storage fails, the work itself fails to be saved, and that is reported.
    this.track(writing().catch(() => undefined));
  }

  /** Deletes work for good, with the versions that it carried on from. */
  delete(ids: readonly string[]): void {
    const doomed = new Set(ids);
    for (const id of doomed) {
      const earlier = this.all.value.find((work) => versionOf(work) === this.get(id)?.replaces);
      if (earlier) doomed.add(earlier.id);
    }
    for (const id of doomed) {
      this.remember(id, undefined);
      this.write(WORK + id, () => this.database.remove([WORK + id]));
    }
  }

  putMeshes(meshes: readonly (Triangles & { id: string })[]): void {
    for (const mesh of meshes) this.write(mesh.id, () => this.database.writeMeshes([mesh]), { isAnnounced: false });
  }

  bestTime(course: string): number | undefined {
    return this.times.get(TIME + course);
  }

  /** Keeps a time if it is the best in any tab, and says whether it was. */
  offerTime(course: string, seconds: number): boolean {
    const key = TIME + course;
    const isBest = seconds < (this.bestTime(course) ?? Infinity);
    if (!isBest) return false;
    this.times.set(key, seconds);
    this.write(key, () =>
      this.database.update(key, (stored) => (isTime(stored) && stored < seconds ? stored : seconds)),
    );
    return true;
  }

  /** Resolves when every write so far has ended, well or not. */
  async settled(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }

  /** Frees the room of what nobody can come back to. */
  async sweep(): Promise<void> {
    const isOld = (work: Work) => work.savedAt < Date.now() - REPLACED_KEPT_MS;
    const longReplaced = new Set(this.all.value.filter(isOld).map(({ replaces }) => replaces));
    const given = this.works.value.filter((work) => work.given);
    const labs = new Set(given.map(({ lab }) => lab));
    const spare = [
      ...this.all.value.filter((work) => longReplaced.has(versionOf(work))),
      ...[...labs].flatMap((lab) => given.filter((work) => work.lab === lab).slice(GIVEN_KEPT)),
    ];
    this.delete(spare.map(({ id }) => id));
    await this.database.sweepMeshes();
  }

  private remember(id: string, record: Work | UnreadableWork | undefined): void {
    const records = new Map(this.records.value);
    if (record) records.set(id, record);
    else records.delete(id);
    this.records.value = records;
  }

  private noteTime(key: string, value: unknown): void {
    if (isTime(value)) this.times.set(key, Math.min(value, this.times.get(key) ?? Infinity));
  }

  private write(key: string, change: () => Promise<unknown>, { isAnnounced = true } = {}): void {
    const attempt = async () => {
      await change();
      if (isAnnounced) this.announce(key);
    };
    const due = new Map(this.failures).set(key, attempt);
    this.failures.clear();
    if (this.state.value.kind !== 'failed') this.state.value = { kind: 'saving' };
    for (const entry of due) this.track(this.attempt(...entry));
  }

  private async attempt(key: string, change: () => Promise<unknown>): Promise<void> {
    this.latestWrites.set(key, change);
    const failure = await change().then(
      () => undefined,
      (error: unknown) => ({ kind: 'failed', error }) as const,
    );
    if (this.latestWrites.get(key) !== change) return;
    this.latestWrites.delete(key);
    if (failure) {
      this.failures.set(key, change);
      if (this.state.value.kind !== 'failed') this.state.value = failure;
    } else if (this.latestWrites.size + this.failures.size === 0) this.state.value = { kind: 'saved' };
  }

  private track(writing: Promise<void>): void {
    this.pending.add(writing);
    void writing.then(() => this.pending.delete(writing));
  }
}

const isTime = (value: unknown): value is number => typeof value === 'number' && value > 0;
