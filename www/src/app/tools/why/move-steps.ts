import type { MoveStep, SlideExplanation } from '../../../core/index.js';
import type { Trace } from '../../../lab-kit/stepper/index.js';

/** The working of a `move` line, which has steps of its own kind. */
export function slideOf(trace: Trace | null): SlideExplanation | undefined {
  return trace?.query.kind === 'move'
    ? ((trace.explanation.result as SlideExplanation | null) ?? undefined)
    : undefined;
}

export const moveStepsOf = (trace: Trace | null): readonly MoveStep[] => slideOf(trace)?.steps ?? [];

export const stepCountOf = (trace: Trace | null): number => (slideOf(trace) ?? trace)?.steps.length ?? 0;
