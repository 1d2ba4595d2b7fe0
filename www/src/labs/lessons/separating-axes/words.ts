import type { StepStory } from '../../../lab-kit/stepper/step-card.js';
import { formatNumber } from '../../../render/numbers.js';
import type { AxisTest, Candidate } from './axes.js';

export const NO_BOXES = 'Add two boxes to test.';

export function describeGap(gap: number): string {
  return gap > 0 ? `a gap of ${formatNumber(gap)}` : `an overlap of ${formatNumber(-gap)}`;
}

export function describeSource({ boxes }: AxisTest, from: Candidate['from']): string {
  return from === 'edges' ? 'an edge of each box' : `a face of ${boxes[from].name}`;
}

export function storyOf(test: AxisTest | undefined, index: number): StepStory {
  if (!test) return { question: NO_BOXES };
  const { candidates, best } = test;
  const candidate = candidates.at(index);
  if (candidate) {
    const { gap, from } = candidate;
    const meaning = gap > 0 ? 'The boxes are apart, and it goes on only for the widest gap.' : 'That proves nothing.';
    return {
      subject: `axis ${index + 1} of ${candidates.length}`,
      outcome: gap > 0 ? '✕ parts them' : '✓ goes on',
      question: 'Do the shadows part on this axis?',
      answer: `It is square to ${describeSource(test, from)}, and has ${describeGap(gap)}. ${meaning}`,
    };
  }
  const isApart = best.gap > 0;
  return {
    subject: `all ${candidates.length} axes`,
    outcome: isApart ? '✕ apart' : undefined,
    question: 'Which axis left the most room?',
    answer: `This one, with ${describeGap(best.gap)}.`,
    closing: isApart ? 'So the boxes are apart.' : 'So the boxes touch, and this is the shortest way to part them.',
  };
}
