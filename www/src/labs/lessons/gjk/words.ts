import type { StepStory } from '../../../lab-kit/stepper/step-card.js';
import { formatNumber as show } from '../../../render/numbers.js';
import type { Search, Stage } from './search.js';

const SIMPLEX_NAMES = ['a point', 'a segment', 'a triangle', 'a tetrahedron'];

function supportStory({ step }: Stage): StepStory {
  const { gap, distance } = step.numbers;
  const question = 'Which point of the difference is farthest toward the origin?';
  if (step.outcome === 'reject') {
    return {
      question,
      outcome: '■ stops',
      answer: 'None that gets nearer than the simplex is, so the search is over.',
    };
  }
  const bound =
    gap > 0
      ? `It falls ${show(gap)} short of the origin, so the distance is between that and ${show(distance)}.`
      : 'It reaches as far as the origin, so the shapes may touch.';
  return { question, answer: `This one, a − b. ${bound}` };
}

function simplexStory({ step, grown }: Stage): StepStory {
  const { count, distance } = step.numbers;
  const question = 'With that corner added, where is the simplex nearest to the origin?';
  if (step.outcome === 'reject') {
    return { question, outcome: '■ stops', answer: 'No nearer than before. Only rounding is left, so it stops.' };
  }
  const name = SIMPLEX_NAMES[count - 1];
  if (distance === 0) return { question, answer: `At the origin itself. The simplex is ${name} that holds it.` };
  const dropped = ['Every corner is needed', 'One corner is dropped', 'Two corners are dropped', 'Three are dropped'];
  return { question, answer: `${show(distance)} away. ${dropped[grown.length - count]}, which leaves ${name}.` };
}

function endStory({ step }: Stage, { difference, result }: Search): StepStory {
  const { distance } = step.numbers;
  const { radius } = difference;
  const less = radius > 0 ? ` The search leaves radii out, so ${show(radius)} comes off that.` : '';
  const isApart = result.distance > 0;
  return {
    question: 'How far is the difference from the origin?',
    outcome: isApart ? '✕ apart' : '● touching',
    answer: distance > 0 ? `It is ${show(distance)} away, as the simplex is.${less}` : 'It holds the origin.',
    closing: isApart ? `So the shapes are ${show(result.distance)} apart.` : 'So the shapes touch.',
  };
}

export function storyOf(search: Search | undefined, index: number): StepStory {
  const stage = search?.stages[index];
  if (!search || !stage) return { question: 'Add two convex shapes to test.' };
  const subject = `round ${stage.round}`;
  switch (stage.step.label) {
    case 'gjk.start':
      return {
        subject: 'the start',
        question: 'Where does the search begin?',
        answer: 'At any point of the difference. This is its lowest, and so far it is the whole simplex.',
      };
    case 'gjk.support':
      return { subject, ...supportStory(stage) };
    case 'gjk.simplex':
      return { subject, ...simplexStory(stage) };
    default:
      return { subject: 'the end', ...endStory(stage, search) };
  }
}
