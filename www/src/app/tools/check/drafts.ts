/** The reader's code for each test, which is kept like any other work. */

import { checkLab } from '../../../storage/migration.js';
import type { OpenWork, Session } from '../../../storage/session.js';
import type { Work } from '../../../storage/work.js';
import { STARTERS } from './starters.js';
import type { TestId } from './tests.js';

let session: Session;

/** What the dialog opens on. Closing it to look at a case loses nothing. */
export const kept = { id: 'raySphere' as TestId, backFaces: true };

export function openDrafts(opened: Session): void {
  session = opened;
}

/** The test that this work is code for, if it is. */
export function testOf({ lab }: Work): TestId | undefined {
  return (Object.keys(STARTERS) as TestId[]).find((id) => lab === checkLab(id));
}

/** The code that the editor shows, which stays so even if another tab goes on with it. */
const shown = new Map<TestId, OpenWork>();

function openDraft(id: TestId): OpenWork {
  const lab = checkLab(id);
  const known = shown.get(id) ?? session.find((work) => work.lab === lab);
  const open = known ?? session.create({ lab }, { text: STARTERS[id], given: 'first' });
  shown.set(id, open);
  return open;
}

/** An editor that was left empty gets the starter again. */
export function draftOf(id: TestId): string {
  return openDraft(id).work.text || STARTERS[id];
}

export function keepDraft(id: TestId, text: string): void {
  session.save(openDraft(id), { text, given: text === '' || text === STARTERS[id] ? 'other' : undefined });
}

/** Makes saved code the one that the dialog opens on. */
export function resumeDraft(id: TestId, work: Work): void {
  const open = session.open(work);
  shown.set(id, open);
  session.choose(open);
  kept.id = id;
}
