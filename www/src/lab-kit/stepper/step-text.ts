/** How a step is put into words. */

import type { Step, Verdict } from '../../core/index.js';
import { formatNumber as show } from '../../render/numbers.js';

export interface StepFacts {
  numbers: Step['numbers'];
  /** The step did not rule anything out. */
  passed: boolean;
  step: Step;
  /** The body's name. */
  body: string;
  /** What became of that body in the end. */
  verdict: Verdict | undefined;
}

export type StepTexts = Readonly<Record<string, [question: string, answer: (facts: StepFacts) => string]>>;

export function rangeAnswer({ numbers: { distance, from = 0, limit }, passed }: StepFacts): string {
  if (passed) return `Yes. At ${show(distance)}, this is a hit.`;
  if (distance > limit) return `No. It is at ${show(distance)}, and nothing past ${show(limit)} counts any more.`;
  if (distance < from) return `No. It is at ${show(distance)}, which is before the start.`;
  return 'No. It only touches, or meets a side that does not count.';
}

export function startAnswer({ numbers: { gap }, passed }: StepFacts): string {
  if (!passed) return 'It is clear or moving away, so the touch lies behind it.';
  return gap < 0 ? `Yes, it overlaps by ${show(-gap)}.` : 'Yes, and it moves inward.';
}
