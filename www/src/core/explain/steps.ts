import type { Step as RawStep } from '../generated/figure-table.js';
import type { Step } from './types.js';

const keysByNames = new Map<string, string[]>();

/** The names of a step's values, which Rust gives in snake case, with spaces between. */
function keysOf(names: string): string[] {
  let keys = keysByNames.get(names);
  if (!keys) {
    keys = names.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()).split(' ');
    keysByNames.set(names, keys);
  }
  return keys;
}

export function toStep({ label, file, line, names, outcome, body, triangle, values, depth, lanes }: RawStep): Step {
  // The path follows the machine that built the crate.
  const source = { file: file.replaceAll('\\', '/'), line };
  const step: Step = { label, source, outcome, body, numbers: {}, points: {}, directions: {} };
  const keys = keysOf(names);
  for (const [index, { kind, vector }] of values.entries()) {
    if (kind === 'number') step.numbers[keys[index]] = vector[0];
    // A ray that enters a plane's half-space infinitely far back has no point there.
    else if (vector.every(Number.isFinite)) step[kind === 'point' ? 'points' : 'directions'][keys[index]] = vector;
  }
  if (triangle !== null) step.triangle = triangle;
  if (depth !== null) step.depth = depth;
  if (lanes) {
    step.lanes = lanes.map(({ bounds, passed, content }) =>
      depth === null ? { ...bounds, passed, triangle: content } : { ...bounds, passed },
    );
  }
  return step;
}
