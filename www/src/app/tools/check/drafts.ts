/** The reader's code for each test. It is kept in the browser, or for this visit where storage is blocked. */

import { STARTERS } from './starters.js';
import type { TestId } from './tests.js';

const drafts = new Map<TestId, string>();
const keyOf = (id: TestId) => `hitlab.check.${id}`;

/** An editor that was left empty gets the starter again. */
export function draftOf(id: TestId): string {
  try {
    return drafts.get(id) ?? (localStorage.getItem(keyOf(id)) || STARTERS[id]);
  } catch {
    return STARTERS[id];
  }
}

export function keepDraft(id: TestId, text: string): void {
  drafts.set(id, text);
  try {
    localStorage.setItem(keyOf(id), text);
  } catch {
    // It is still in `drafts`.
  }
}
