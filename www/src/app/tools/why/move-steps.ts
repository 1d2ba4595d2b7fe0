import type { MoveStep, SlideExplanation } from '../../../core/index.js';
import type { Walk } from '../../../lab-kit/stepper/index.js';

/** The working of a `move` line, which has steps of its own kind. */
export function slideOf(walk: Walk | null): SlideExplanation | undefined {
  return walk?.query.kind === 'move' ? ((walk.explanation.result as SlideExplanation | null) ?? undefined) : undefined;
}

export const moveStepsOf = (walk: Walk | null): readonly MoveStep[] => slideOf(walk)?.steps ?? [];

export const stepCountOf = (walk: Walk | null): number => (slideOf(walk) ?? walk)?.steps.length ?? 0;
