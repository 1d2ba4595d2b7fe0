import type { Explanation, Step, Verdict } from '../../core/index.js';
import type { Color } from '../../render/display-list.js';
import type { ExplainedQuery } from '../../scene/explain.js';
import type { LiveScene } from '../../scene/index.js';

/** One query of a scene, as the steps to go through. */
export interface Trace {
  live: LiveScene;
  query: ExplainedQuery;
  explanation: Explanation<unknown>;
  /** All of the explanation's steps, or those that a lesson chose. */
  steps: readonly Step[];
}

export const OUTCOME_COLORS: Record<Step['outcome'], Color> = { pass: 'normal', reject: 'miss', hit: 'hit' };

/** A number has one colour in the picture, in the list of values and in the source. */
const VALUE_COLORS: Readonly<Record<string, Color>> = {
  along: 'query',
  descent: 'query',
  gap: 'miss',
  radius: 'bounds',
  height: 'bounds',
  fraction: 'bounds',
  halfChord: 'normal',
  enter: 'hit',
  exit: 'hit',
  distance: 'hit',
  low: 'bounds',
  high: 'bounds',
  near: 'bounds',
  far: 'bounds',
  wa: 'x',
  wb: 'y',
  wc: 'z',
  bc: 'x',
  ca: 'y',
  ab: 'z',
};

export function colorOf(value: string): Color {
  return VALUE_COLORS[value] ?? 'ink';
}

/** A value's name as the Rust spells it. */
export function rustName(value: string): string {
  return value.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** What became of the body that a step tests. */
export function verdictOf({ explanation }: Trace, step: Step): Verdict | undefined {
  return explanation.verdicts.find(({ body }) => body === step.body);
}

/** The nearest hit that the query has found by the end of a step. */
export function bestSoFar({ steps }: Trace, index: number): Step | undefined {
  let best: Step | undefined;
  for (const step of steps.slice(0, index + 1)) {
    if (step.outcome === 'hit' && !(best && best.numbers.distance <= step.numbers.distance)) best = step;
  }
  return best;
}
