import type { Readout } from '../lab.js';

/** What became of a lesson's body. */
export function verdictReadout(label: string, subject: { hit: unknown; verdict?: string } | undefined): Readout {
  return { id: 'verdict', label, value: subject?.verdict ?? 'nothing to test', color: subject?.hit ? 'hit' : 'miss' };
}
