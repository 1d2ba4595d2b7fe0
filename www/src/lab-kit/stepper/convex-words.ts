/** The words for the tests that any convex shape takes: shape casts, overlaps and distances. */

import { formatNumber as show } from '../../render/numbers.js';
import { rangeAnswer, type StepFacts, type StepTexts, startAnswer } from './step-text.js';

const SIMPLEX_NAMES = ['a point', 'a segment', 'a triangle', 'a tetrahedron'];

function advanceAnswer({ numbers: { gap, closingSpeed, distance }, passed, body }: StepFacts): string {
  if (!passed) {
    return closingSpeed > 0
      ? `A plane with all of ${body} behind it is ${show(gap)} away, and the range ends before the shape gets there.`
      : `A plane with all of ${body} behind it is ${show(gap)} away, and the shape never nears it. That is a miss.`;
  }
  const step = gap / closingSpeed;
  return step > 1e-9 * distance && gap > 0
    ? `All of ${body} is behind a plane ${show(gap)} away, so the shape can safely go on to ${show(distance + step)}.`
    : `At ${show(distance)} this plane gives no more room, so the search looks for a better one.`;
}

function axisAnswer({ numbers: { low, high, speed }, passed }: StepFacts): string {
  if (speed < 1e-9) return `It does not move along this axis, and the shadows ${passed ? 'always' : 'never'} overlap.`;
  const stretch = `From ${show(low / speed)} to ${show(high / speed)}`;
  return passed
    ? `${stretch}, which agrees with the axes so far.`
    : `${stretch}. That leaves no time in range that suits every axis, so it misses.`;
}

function overlapAnswer({ passed, verdict, body }: StepFacts): string {
  if (passed) return verdict?.hit?.depth ? `Yes. It is ${show(verdict.hit.depth)} into ${body}.` : 'Yes.';
  return verdict?.margin ? `No. The two are ${show(verdict.margin)} apart.` : `No. Part of ${body} is outside it.`;
}

function supportAnswer({ numbers: { gap, distance }, passed }: StepFacts): string {
  if (!passed) return `Their planes are ${show(gap)} apart, as the best pair is. No pair can be nearer, so it stops.`;
  return gap > 0
    ? `Their planes are ${show(gap)} apart, so the distance is between that and ${show(distance)}.`
    : `They reach ${show(-gap)} past each other, so this direction does not part them.`;
}

export const CONVEX_STEP_TEXTS: StepTexts = {
  'cast.advance': ['How far can the shape safely go?', advanceAnswer],
  'cast.graze': [
    'Does its path cut into the body?',
    ({ numbers: { distance }, passed }) =>
      passed ? `Yes, so the touch at ${show(distance)} counts.` : 'No. It only grazes it, and is let by.',
  ],
  'cast.start': ['Is it touching as it starts?', startAnswer],
  'cast.plane': [
    'When does its lowest point reach the plane?',
    ({ numbers: { height, descent }, passed }) => {
      if (height <= 0) return 'It is there already.';
      return passed
        ? `It is ${show(height)} above it, and loses ${show(descent)} for each unit of travel: at ${show(height / descent)}.`
        : `Never. It is ${show(height)} above it, and does not come down.`;
    },
  ],
  'cast.axis': ["When do the box's and the triangle's shadows on this axis overlap?", axisAnswer],
  'cast.corner': [
    "Does the capsule's side touch this corner?",
    ({ numbers: { distance }, passed }) => (passed ? `Yes, at ${show(distance)}.` : 'No. The corner passes it by.'),
  ],
  'cast.edge': [
    "Does the capsule's side touch this edge?",
    ({ numbers: { distance }, passed }) =>
      passed ? `Yes, at ${show(distance)}.` : 'No. Their lines meet beyond the end of one of them.',
  ],
  'cast.range': ['Is it in range, and the nearest so far?', rangeAnswer],
  'overlap.bounds': [
    'Which bodies are near enough to test?',
    ({ step }) =>
      step.points.min
        ? 'Only those whose boxes touch this one. The tree of bodies skips the rest.'
        : 'All of them, since a plane has no box round it.',
  ],
  'overlap.body': ['Does this body count?', overlapAnswer],
  'distance.plane': [
    'How far above the plane is the lowest point?',
    ({ numbers: { distance } }) => (distance > 0 ? `${show(distance)}.` : 'Not at all: the two touch.'),
  ],
  'gjk.start': [
    'Where does the search begin?',
    ({ numbers: { distance } }) => `At any pair of points, one from each shape. These are ${show(distance)} apart.`,
  ],
  'gjk.support': ['How far does each shape reach toward the other?', supportAnswer],
  'gjk.simplex': [
    'What is the nearest pair between the points so far?',
    ({ numbers: { count, distance }, passed }) =>
      passed
        ? `It is ${show(distance)} apart, and lies on ${SIMPLEX_NAMES[count - 1]} of them. The others are dropped.`
        : 'No nearer than before, so only rounding is left, and it stops.',
  ],
  'gjk.end': [
    'How far apart are they?',
    ({ numbers: { distance } }) =>
      distance > 0
        ? `${show(distance)}, less the radius of any sphere or capsule, which the search leaves out.`
        : 'Not at all: they share this point.',
  ],
};
