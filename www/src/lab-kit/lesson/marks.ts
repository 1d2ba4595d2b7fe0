import type { Readout } from '../lab.js';

/** The style of a mark that shows through solids. */
export const THROUGH = { hidden: 'show' } as const;

/** What became of a lesson's body. */
export function verdictReadout(label: string, subject: { hit: unknown; verdict?: string } | undefined): Readout {
  return { id: 'verdict', label, value: subject?.verdict ?? 'nothing to test', color: subject?.hit ? 'hit' : 'miss' };
}
