import { StepCard, type StepStory } from './step-card.js';
import { closingWords, stepWords } from './step-words.js';
import type { Trace } from './trace.js';

interface StepViewProps {
  trace: Trace | null;
  index: number;
  /** Whether to show the Rust. Default true. */
  source?: boolean;
}

function storyOf(trace: Trace | null, index: number): StepStory {
  if (!trace) return { question: 'Add a query to step through.' };
  const step = trace.steps[index];
  const words = step ? stepWords(trace, step) : { question: 'There is nothing here to test.' };
  return { ...words, closing: index >= trace.steps.length - 1 ? closingWords(trace) : undefined };
}

/** A step of one of the scene's queries. It needs `STEP_CSS`. */
export function StepView({ trace, index, source = true }: StepViewProps) {
  return <StepCard step={trace?.steps[index]} story={storyOf(trace, index)} source={source} />;
}
