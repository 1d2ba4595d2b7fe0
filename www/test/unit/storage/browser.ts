// One browser's storage and its tabs, on a fake IndexedDB. Messages between tabs arrive when a test says so.

import 'fake-indexeddb/auto';
import { readAll, remove } from '../../../src/storage/database.js';
import { Session } from '../../../src/storage/session.js';
import { WorkStore } from '../../../src/storage/store.js';

export function storageOf(entries: Record<string, string> = {}): Storage {
  const items = new Map(Object.entries(entries));
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
  };
}

export class Browser {
  private readonly inboxes = new Map<WorkStore, string[]>();

  static async empty(): Promise<Browser> {
    await remove((await readAll('')).map(([key]) => key));
    return new Browser();
  }

  /** Loads the page. A reload is another load with the same `memory`. */
  async load(memory = storageOf()): Promise<Session> {
    const store: WorkStore = new WorkStore((key) => {
      for (const [other, inbox] of this.inboxes) if (other !== store) inbox.push(key);
    });
    this.inboxes.set(store, []);
    await store.load();
    return new Session(store, () => memory);
  }

  /** Writes that have begun outlive the page. */
  async close({ store }: Session): Promise<void> {
    this.inboxes.delete(store);
    await store.settled();
  }

  /** Lets every write end and every message arrive. */
  async settle(): Promise<void> {
    for (let isBusy = true; isBusy; ) {
      for (const store of this.inboxes.keys()) await store.settled();
      isBusy = [...this.inboxes.values()].some((inbox) => inbox.length > 0);
      for (const [store, inbox] of this.inboxes)
        await Promise.all([...new Set(inbox.splice(0))].map((key) => store.refresh(key)));
    }
  }
}
