import type { WorkStore } from './store.js';
import { type Content, lastUse, type Place, randomId, versionOf, type Work } from './work.js';

const TAB_KEY = 'hitlab-tab';
const TAB_MEMORY = 200;

/** Where a tab remembers what it had open: `sessionStorage`, which may throw. */
export type TabMemory = () => Pick<Storage, 'getItem' | 'setItem'>;

/** One piece of work, as this tab has it. */
export class OpenWork {
  /** Whether this tab has changed it, before a reload too. */
  isAuthored = false;
  /** Whether this load of the page made its record, and so may write it. */
  ownsRecord = false;
  /** What was offered, so that an undo of every edit leaves it counted as unchanged. */
  offer: Pick<Content, 'text' | 'given'> | undefined;

  constructor(public work: Work) {
    this.offer = work.given && work;
  }
}

/**
 * One tab's view of the store.
 *
 * A page never writes a record that it did not make. It carries on in a new record, which replaces the old one in the
 * list. If the tab that made the old one still has it open, that tab saves it again, and both stay.
 */
export class Session {
  /** What this tab has used, the latest first. */
  private recent: OpenWork[] = [];
  private readonly known = new Set<OpenWork>();

  constructor(
    readonly store: WorkStore,
    private readonly memory: TabMemory,
  ) {
    for (const [id, isAuthored] of this.recall()) {
      const work = store.get(id);
      if (work) this.recent.push(Object.assign(this.open(work), { isAuthored }));
    }
    // Saving changes the store, which must first finish reporting this change.
    store.works.subscribe(() => queueMicrotask(() => this.keepOwnVersions()));
    this.keepOwnVersions();
  }

  /** What this tab last used of the work that matches, or else what any tab did. */
  find(matches: (work: Work) => boolean): OpenWork | undefined {
    const own = this.recent.find((open) => matches(open.work) && (open.isAuthored || !this.isStale(open)));
    const stored = this.store.works.value.filter(matches);
    if (!own) return stored[0] && this.open(stored[0]);
    if (!own.work.given) return own;
    // Nothing was made here, so what another tab has made since comes first.
    const usedAt = lastUse(this.store.get(own.work.id) ?? own.work);
    const made = stored.find((work) => !work.given && lastUse(work) > usedAt);
    return made ? this.open(made) : own;
  }

  open(work: Work): OpenWork {
    const open = [...this.known].find((each) => versionOf(each.work) === versionOf(work)) ?? new OpenWork(work);
    this.known.add(open);
    return open;
  }

  /** New work, which is stored when it is first chosen or changed. */
  create(place: Place, content: Content): OpenWork {
    const numbers = this.store.works.value.map(({ number = 0 }) => number);
    const number = place.lab === undefined ? Math.max(0, ...numbers) + 1 : undefined;
    return this.open({ ...content, lab: place.lab, link: place.link, number, id: randomId(), savedAt: 0 });
  }

  /** This tab comes back to it after a reload. */
  use(open: OpenWork): void {
    this.recent = [open, ...this.recent.filter(({ work }) => work.id !== open.work.id)];
    this.memorize();
  }

  /** The reader turned to it, so a new tab opens on it too. */
  choose(open: OpenWork): void {
    const stored = this.store.get(open.work.id);
    if (stored && !this.isStale(open)) this.store.label(stored.id, { usedAt: this.store.now() });
    else this.write(open, {}, this.store.now());
    this.use(open);
  }

  save(open: OpenWork, changes: Partial<Content & Place>): void {
    this.write(open, changes, this.store.now());
    this.use(open);
  }

  /** The work that this tab is showing. */
  get latest(): Work | undefined {
    return this.recent[0]?.work;
  }

  reject(open: OpenWork, problem: string): void {
    this.recent = this.recent.filter((each) => each !== open);
    this.store.reject(open.work, problem);
  }

  delete(ids: readonly string[]): void {
    this.recent = this.recent.filter(({ work }) => !ids.includes(work.id));
    this.store.delete(ids);
    this.memorize();
  }

  private write(open: OpenWork, changes: Partial<Content & Place>, savedAt: number): void {
    const { work } = open;
    const { name, picture, usedAt } = this.store.get(work.id) ?? work;
    const record = open.ownsRecord ? {} : { id: randomId(), replaces: versionOf(work) };
    open.work = { ...work, name, picture, usedAt, ...changes, ...record, savedAt };
    open.ownsRecord = true;
    open.isAuthored = true;
    this.store.put(open.work);
  }

  /** Whether another tab has gone on with it. */
  private isStale({ work }: OpenWork): boolean {
    return this.store.isReplaced(work) || (this.store.get(work.id) ?? work).savedAt !== work.savedAt;
  }

  private keepOwnVersions(): void {
    const taken = this.recent.filter(
      ({ work, isAuthored }) => isAuthored && !work.given && this.store.isReplaced(work),
    );
    // A millisecond later is another version, and leaves the other tab's as the newest.
    for (const open of taken) this.write(open, {}, open.work.savedAt + 1);
    if (taken.length > 0) this.memorize();
  }

  private recall(): [id: string, isAuthored: boolean][] {
    try {
      return [...new Map<string, boolean>(JSON.parse(this.memory().getItem(TAB_KEY) ?? '[]'))];
    } catch {
      return [];
    }
  }

  private memorize(): void {
    const entries = this.recent.slice(0, TAB_MEMORY).map(({ work, isAuthored }) => [work.id, isAuthored]);
    try {
      this.memory().setItem(TAB_KEY, JSON.stringify(entries));
    } catch {
      // After a reload, this tab opens the newest work, as a new tab does.
    }
  }
}
