import type { Outcome } from '../../core/index.js';
import type { ExplainedQuery } from '../../scene/explain.js';

export const CAST_WORDS: Record<Outcome, string> = {
  hit: 'Hit',
  missed: 'Missed',
  behind: 'Behind',
  'beyond-range': 'Too far',
  'back-face': 'Back face',
  masked: 'Masked',
  excluded: 'Excluded',
  sensor: 'Sensor',
  occluded: 'Blocked',
};

/** Overlaps and other queries without a direction have their own words for a hit and a miss. */
const OWN_WORDS: Partial<Record<ExplainedQuery['kind'], Partial<typeof CAST_WORDS>>> = {
  overlap: { hit: 'Counts', missed: 'Outside' },
  distance: { hit: 'Touching', missed: 'Apart' },
  move: { hit: 'Met', missed: 'Clear', excluded: 'Left out' },
};

export function outcomeWord({ kind }: Pick<ExplainedQuery, 'kind'>, outcome: Outcome): string {
  return OWN_WORDS[kind]?.[outcome] ?? CAST_WORDS[outcome];
}
