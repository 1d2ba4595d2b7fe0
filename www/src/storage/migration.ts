// Release 0.1 kept the arena's scripts, the marble's times and the functions to check in localStorage.
// Its scenes were in IndexedDB already, in records that are still read as they are.

import { ARENA, levelScene, withScript } from './script-text.js';
import type { WorkStore } from './store.js';
import { type Content, hashOf } from './work.js';

/** The place where the reader's code for one test of "Check my function" is kept. */
export const checkLab = (test: string): string => `check:${test}`;

const OLD_KEY = /^hitlab\.(arena|marble|check)\.(.+)$/;
const LAST_LEVEL_KEY = 'hitlab.arena.slot';

/** Moves it all to the store. Nothing leaves `old` until the store has it, and two tabs may do this at once. */
export async function migrateLocalStorage(old: Storage, store: WorkStore): Promise<void> {
  const keys = Array.from({ length: old.length }, (_, index) => old.key(index) ?? '').filter((key) =>
    OLD_KEY.test(key),
  );
  if (keys.length === 0) return;
  const add = (lab: string, content: Content) => {
    const id = `old-${hashOf(lab + content.text)}`;
    if (!store.get(id)) store.put({ ...content, id, lab, savedAt: store.now() });
    return id;
  };

  const levels = new Map<string, string>();
  for (const key of keys.filter((each) => each !== LAST_LEVEL_KEY)) {
    const [, owner, name] = OLD_KEY.exec(key) ?? [];
    const value = old.getItem(key) ?? '';
    if (owner === 'arena') levels.set(name, add(ARENA, { text: withScript(levelScene(name), value) }));
    if (owner === 'marble' && Number(value) > 0) store.offerTime(name, Number(value));
    if (owner === 'check' && value !== '') add(checkLab(name), { text: value });
  }
  const last = old.getItem(LAST_LEVEL_KEY);
  if (last) {
    const id = levels.get(last) ?? add(ARENA, { text: levelScene(last), given: 'other' });
    store.label(id, { usedAt: store.now() });
  }

  await store.settled();
  if (!store.isBlocked && store.state.value.kind !== 'failed') for (const key of keys) old.removeItem(key);
}
