import type { Verdict } from '../../core/index.js';

/** A body that was never tested, and is not in the way either, has no margin to go by. */
function groupOf({ outcome, hit }: Verdict): number {
  if (outcome === 'hit') return 0;
  if (outcome === 'behind') return 2;
  return !hit && ['excluded', 'masked', 'sensor'].includes(outcome) ? 3 : 1;
}

/** The hits, nearest first, and then the other bodies by how nearly they were hit. */
export function byNearness(a: Verdict, b: Verdict): number {
  return groupOf(a) - groupOf(b) || a.margin - b.margin || (a.hit?.distance ?? 0) - (b.hit?.distance ?? 0);
}
