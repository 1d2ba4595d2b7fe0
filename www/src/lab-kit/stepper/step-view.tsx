import { StepCard, type StepStory } from './step-card.js';
import { closingWords, stepWords } from './step-words.js';
import type { Walk } from './walk.js';

interface StepViewProps {
  walk: Walk | null;
  index: number;
  /** Whether to show the Rust. Default true. */
  source?: boolean;
}

function storyOf(walk: Walk | null, index: number): StepStory {
  if (!walk) return { question: 'Add a query to step through.' };
  const step = walk.steps[index];
  const words = step ? stepWords(walk, step) : { question: 'There is nothing here to test.' };
  return { ...words, closing: index >= walk.steps.length - 1 ? closingWords(walk) : undefined };
}

/** A step of one of the scene's queries. It needs `STEP_CSS`. */
export function StepView({ walk, index, source = true }: StepViewProps) {
  return <StepCard step={walk?.steps[index]} story={storyOf(walk, index)} source={source} />;
}
