import { EXAMPLES } from './examples.js';

const STORAGE_PREFIX = 'hitlab.arena.';

/** An example, or a script of the reader's own. */
export type Slot = keyof typeof EXAMPLES | 'own';

export const SLOT_TITLES = {
  ...Object.fromEntries(Object.entries(EXAMPLES).map(([slot, { title }]) => [slot, title])),
  own: 'Mine',
} as Record<Slot, string>;

const BLANK = `# A level of your own. Open a file, or start here.

arena.add(Cone(12, 0))
arena.add(Goal(30, 0))
`;

/** The reader's edits to each script. They are kept in the browser where that is allowed, and in memory always. */
export class Shelf {
  readonly #kept = new Map<string, string>();

  /** The slot that was open last time. */
  get lastSlot(): Slot {
    const slot = this.#read('slot') ?? '';
    return Object.hasOwn(SLOT_TITLES, slot) ? (slot as Slot) : 'free-driving';
  }

  set lastSlot(slot: Slot) {
    this.#write('slot', slot);
  }

  original(slot: Slot): string {
    return slot === 'own' ? BLANK : EXAMPLES[slot].source;
  }

  source(slot: Slot): string {
    return this.#read(slot) ?? this.original(slot);
  }

  /** False if the browser would not store it. */
  keep(slot: Slot, source: string): boolean {
    return this.#write(slot, source);
  }

  #read(key: string): string | null {
    try {
      return this.#kept.get(key) ?? localStorage.getItem(STORAGE_PREFIX + key);
    } catch {
      return null;
    }
  }

  #write(key: string, value: string): boolean {
    this.#kept.set(key, value);
    try {
      localStorage.setItem(STORAGE_PREFIX + key, value);
      return true;
    } catch {
      return false;
    }
  }
}
