// A figure downloads only the kinds of line that its scene has. The playground and Node load them all at the start.

import { authoringSlot, MARK_WORDS, VALUE_WORDS } from './authoring-slot.js';
import { UNLOADED_KINDS } from './kinds.js';
import { rareKeys } from './model/rare-keys-loading.js';
import { planarAnswers } from './planar-loading.js';

authoringSlot.load = async () => (await import('./authoring/index.js')).installAuthoring();
for (const word of [...MARK_WORDS, ...VALUE_WORDS]) UNLOADED_KINDS.set(word, authoringSlot.load);

/** After this, `KINDS` is complete, and no scene throws a `NotLoaded`. */
export async function loadAllKinds(): Promise<void> {
  // One at a time, so that the kinds are always listed in the same order.
  for (const load of UNLOADED_KINDS.values()) await load();
  await rareKeys.load();
  await planarAnswers.load();
}
