/** Says what happens at each step, with that step's numbers. */

import type { Step } from '../../core/index.js';
import { formatNumber as show } from '../../render/numbers.js';
import { isCast, queryKind } from '../../scene/index.js';
import { CONVEX_STEP_TEXTS } from './convex-words.js';
import { rangeAnswer, type StepFacts, type StepTexts, startAnswer } from './step-text.js';
import { type Trace, verdictOf } from './trace.js';

const axisOf = ({ axis }: Step['numbers']) => 'xyz'[axis];

function lanesOf({ lanes = [] }: Step): [passed: number, all: number] {
  return [lanes.filter((lane) => lane.passed).length, lanes.length];
}

function siftAnswer({ step }: StepFacts): string {
  const [passed, all] = lanesOf(step);
  const left = step.lanes?.filter((lane) => lane.passed).map((lane) => lane.triangle);
  return passed === 0
    ? `A quick test rules out ${all > 1 ? `all ${all} at once` : 'the only one'}.`
    : `A quick test rules out ${all - passed} of ${all}. The exact test is left for triangle ${left?.join(' and ')}.`;
}

function edgesAnswer({ numbers, passed }: StepFacts): string {
  if (passed) return 'The three numbers agree in sign, so the ray is on the same side of every edge: inside.';
  const { bc, ca, ab } = numbers;
  const edges = Object.entries({ 'b–c': bc, 'c–a': ca, 'a–b': ab });
  const outside = edges.filter(([, side]) => side * (bc + ca + ab) < 0).map(([name]) => name);
  return `The signs differ, so the ray passes outside ${outside.length > 0 ? `the edge ${outside.join(' and ')}` : 'it'}.`;
}

function faceAnswer({ numbers: { height, descent }, passed }: StepFacts): string {
  const crossing = height / descent;
  if (!(Math.abs(descent) > 1e-9)) return `The line runs level with it, so ${passed ? 'all' : 'none'} of it.`;
  const part = `All that is ${descent > 0 ? 'after' : 'before'} ${show(crossing)}.`;
  return passed ? part : `${part} The other faces have ruled that part out, so it misses.`;
}

const STEP_TEXTS: StepTexts = {
  ...CONVEX_STEP_TEXTS,
  'body.filter': [
    'Does the query see this body?',
    ({ passed, body }) =>
      passed
        ? `Yes. The mask lets ${body} through, so its shape is tested next.`
        : `No. ${body} is masked or excluded.`,
  ],
  'tree.node': [
    'Which boxes does the query enter?',
    ({ step }) => {
      const [passed, all] = lanesOf(step);
      if (all === 1) return passed ? 'There is only one, and it is entered.' : 'There is only one, and it is missed.';
      if (passed === 0) return `None of these ${all}, so all that is in them is skipped.`;
      const order = passed > 1 ? ' The nearest is opened first.' : '';
      return `${passed === all && all > 2 ? 'All' : `${passed} of these`} ${all}.${order}${passed < all ? ' Whatever is in the rest is skipped.' : ''}`;
    },
  ],
  'leaf.edges': ['Which of these triangles could it hit?', siftAnswer],
  'leaf.boxes': ['Which of these triangles are in reach?', siftAnswer],
  'mesh.bounds': [
    'Does it cross the box round the mesh?',
    ({ numbers: { enter, exit }, passed }) =>
      passed ? `Yes, from ${show(enter)} to ${show(exit)}.` : 'No, so none of its triangles needs testing.',
  ],
  'sphere.closest': [
    'Where is the line nearest to the centre?',
    ({ numbers: { along } }) =>
      `${show(Math.abs(along))} ${along < 0 ? 'behind the start' : 'along it'}, where the centre is straight to the side.`,
  ],
  'sphere.gap': [
    'Is that within the radius?',
    ({ numbers: { gap, radius }, passed }) =>
      passed
        ? `Yes. The gap is ${show(gap)} and the radius is ${show(radius)}, so the line goes through.`
        : `No. The gap is ${show(gap)}, which is ${show(gap - radius)} more than the radius.`,
  ],
  'sphere.chord': [
    'Where does the line go in and come out?',
    ({ numbers: { halfChord, enter, exit } }) =>
      `${show(halfChord)} to either side of the nearest point: in at ${show(enter)}, and out at ${show(exit)}.`,
  ],
  'plane.height': [
    'How far from the plane does it start?',
    ({ numbers: { height } }) => `${show(Math.abs(height))} ${height < 0 ? 'under' : 'above'} it.`,
  ],
  'plane.descent': [
    'How fast does it come down?',
    ({ numbers: { descent }, passed }) =>
      passed
        ? `Each unit of travel ${descent < 0 ? 'gains' : 'loses'} ${show(Math.abs(descent))} of height.`
        : 'Not at all. It runs level with the plane, and never meets it.',
  ],
  'plane.cross': [
    'When has the height run out?',
    ({ numbers: { distance } }) => `At ${show(distance)}: the height divided by the descent.`,
  ],
  'box.parallel': [
    'Is it between these two faces?',
    ({ numbers, passed }) =>
      `It runs along the ${axisOf(numbers)} faces, ${passed ? 'and is always between them' : 'outside them, so it misses'}.`,
  ],
  'box.slab': [
    'When is it between these two faces?',
    ({ numbers }) => `It is between the ${axisOf(numbers)} faces from ${show(numbers.near)} to ${show(numbers.far)}.`,
  ],
  'box.overlap': [
    'Is it ever between all three pairs at once?',
    ({ numbers: { enter, exit }, passed }) =>
      passed
        ? `Yes, from ${show(enter)} to ${show(exit)}.`
        : `No. It leaves one pair at ${show(exit)}, before it enters another at ${show(enter)}.`,
  ],
  'cylinder.gap': [
    'Does it come within a radius of this line?',
    ({ numbers: { gap, radius }, passed }) =>
      `${passed ? 'Yes' : 'No'}. It passes ${show(gap)} from the line, and the radius is ${show(radius)}.`,
  ],
  'cylinder.ends': [
    'Is that between the two ends?',
    ({ numbers: { fraction }, passed }) =>
      `${passed ? 'Yes' : 'No'}. It is at ${show(fraction)}, where one end is 0 and the other is 1.`,
  ],
  'cylinder.wall': [
    'Does the line come within a radius of the axis?',
    ({ numbers: { gap, radius }, passed }) =>
      `${passed ? 'Yes' : 'No'}. It passes ${show(gap)} from the axis, and the radius is ${show(radius)}.`,
  ],
  'cylinder.caps': [
    'Is it within the side while it is between the two ends?',
    ({ numbers: { enter, exit }, passed }) =>
      passed
        ? `Yes, from ${show(enter)} to ${show(exit)}.`
        : 'No. It is only within the side above the top, or below the base.',
  ],
  'cone.slope': [
    'Does the line enter the cone, if that went on for ever?',
    ({ numbers: { gap }, passed }) =>
      `It passes ${show(gap)} from the tip, and ${passed ? 'goes through the slope' : 'stays outside the slope'}.`,
  ],
  'hull.face': ['Which part of the line is behind this face?', faceAnswer],
  'hull.span': [
    'What is left of the line, after every face?',
    ({ numbers: { enter } }) => `The part that is inside the hull. It begins at ${show(enter)}.`,
  ],
  'triangle.view': [
    'How does the triangle look from the ray?',
    () => 'Seen down the ray, the ray is one point. All that is left to ask is whether that point is in the triangle.',
  ],
  'triangle.edges': ['Is the ray inside all three edges?', edgesAnswer],
  'triangle.weights': [
    'Where in the triangle is it?',
    ({ numbers: { wa, wb, wc } }) => `At ${show(wa)} of a, ${show(wb)} of b and ${show(wc)} of c.`,
  ],
  'triangle.edge-on': [
    'Is the triangle more than a line, seen from the ray?',
    ({ passed }) =>
      passed ? 'Yes, but the ray is within rounding of an edge.' : 'No. The ray lies in its plane, which is a miss.',
  ],
  'triangle.rim': [
    'Is the ray on an edge or a corner?',
    ({ passed }) =>
      passed ? 'It is on the rim or just inside, and the rim counts.' : 'No. It is in line with an edge, but outside.',
  ],
  'triangle.side': [
    'Does this side count?',
    ({ numbers: { front }, passed }) =>
      `${passed ? 'Yes' : 'No'}. It meets the ${front ? 'front' : `back${passed ? ', and back faces are on' : ''}`}.`,
  ],
  'triangle.range': ['Is it in range, and the nearest so far?', rangeAnswer],
  'solid.start': [
    'Does the query start outside?',
    ({ numbers: { gap }, body }) =>
      gap > 0 ? `Yes, ${show(gap)} from ${body}.` : `No. It starts ${gap < 0 ? `${show(-gap)} inside` : 'on'} ${body}.`,
  ],
  'solid.range': ['Is it in range, and the nearest so far?', rangeAnswer],
  'sweep.plane': [
    "When does the sphere reach the triangle's plane?",
    ({ numbers: { distance }, passed }) =>
      `At ${show(distance)}. ${passed ? 'Nothing on the triangle can be touched sooner.' : 'That is too late to count.'}`,
  ],
  'sweep.face': [
    'Does it land on the face?',
    ({ numbers: { distance }, passed }) =>
      passed ? `Yes, at ${show(distance)}.` : 'No, beside it. It can still clip an edge or a corner.',
  ],
  'sweep.parallel': [
    'Does the sphere dip into the plane?',
    ({ numbers: { height, radius }, passed }) =>
      `${passed ? 'Yes' : 'No'}. It moves level, ${show(Math.abs(height))} from the plane, with a radius of ${show(radius)}.`,
  ],
  'sweep.edge': [
    'Does it touch this edge?',
    ({ numbers: { distance }, passed }) => (passed ? `Yes, at ${show(distance)}.` : 'It only grazes it.'),
  ],
  'sweep.corner': [
    'Does it touch this corner?',
    ({ numbers: { distance }, passed }) => (passed ? `Yes, at ${show(distance)}.` : 'It only grazes it.'),
  ],
  'sweep.start': ['Is it touching as it starts?', startAnswer],
  'sweep.convex': [
    'Does the sphere reach the shape, going as far as is safe each time?',
    ({ numbers: { distance }, passed }) =>
      passed ? `Yes, at ${show(distance)}.` : 'No. It passes by, or only grazes it.',
  ],
  'sweep.range': ['Is it in range, and the nearest so far?', rangeAnswer],
};

export interface StepWords {
  /** What is being tested. */
  subject: string;
  question: string;
  answer: string;
}

/** A step that has no words of its own shows its label, and its numbers speak for it. */
export function stepWords(trace: Trace, step: Step): StepWords {
  const { live, query } = trace;
  const owner = query.kind === 'distance' ? query.between.join(' and ') : 'tree of bodies';
  const body = (step.body !== null && live.nameOf(step.body)) || owner;
  const hasTriangles = live.body(body)?.shape.type !== 'triangle';
  let subject = hasTriangles && step.triangle !== undefined ? `${body}, triangle ${step.triangle}` : body;
  if (step.depth !== undefined) subject += `, depth ${step.depth}`;
  const [question, answer] = STEP_TEXTS[step.label] ?? [step.label, () => ''];
  return {
    subject,
    question,
    answer: answer({
      numbers: step.numbers,
      passed: step.outcome !== 'reject',
      step,
      body,
      verdict: verdictOf(trace, step),
    }),
  };
}

/** What the query has come to, once its last step is taken. */
export function closingWords({ live, query, explanation }: Trace): string {
  const { steps, cost, truncated } = explanation;
  const { hit, hits } = live.results[query.name];
  const found = hits.length > 1 ? `has ${hits.length} hits` : hit && `hits ${hit.body} at ${show(hit.distance)}`;
  const end = truncated ? `Only the first ${steps.length} of ${cost.steps} steps are kept. In the end` : 'That is all:';
  const words = isCast(query) ? found || 'hits nothing' : queryKind(query.kind).describe({ hit, hits }, show);
  return `${end} ${query.name} ${words}.`;
}
