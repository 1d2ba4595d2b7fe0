// Runs every public call at a usual size and at ten times that, and shows any whose cost grows faster than its answer.

import * as hitlab from '../../www/src/core/index.js';
import type { Inputs } from '../inputs/inputs.js';
import { sink } from '../race.js';
import { type GrowthCase, SCALE, SIZELESS } from './case.js';
import { meshCases } from './meshes.js';
import { motionCases } from './motion.js';
import { planarCases } from './planar.js';
import { worldCases } from './worlds.js';

export interface GrowthFinding {
  call: string;
  size: string;
  /** At the usual size, and at ten times that. */
  milliseconds: [number, number];
  /** How many times larger its answer, or its input, becomes. */
  expected: number;
  isTooFast: boolean;
}

/** Cost may grow this many times more than the answer does. A logarithm and the processor's caches take that much. */
const ALLOWANCE = 3.5;

const CASES = [...worldCases, ...meshCases, ...motionCases, ...planarCases];

/** The least time that one call took, over rounds of as many calls as the clock needs. */
function timeOf(growthCase: GrowthCase, size: number, budget: number): number {
  const made: { dispose(): void }[] = [];
  const call = growthCase.prepare(size, (resource) => {
    made.push(resource);
    return resource;
  });
  const end = performance.now() + budget;
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0, calls = 1; round < 3 || performance.now() < end; round++) {
    const start = performance.now();
    for (let done = 0; done < calls; done++) sink.result = call();
    const elapsed = performance.now() - start;
    best = Math.min(best, elapsed / calls);
    if (elapsed < 0.5) calls *= 2;
  }
  for (const resource of made) resource.dispose();
  return best;
}

export function* studyGrowth({ settings: { quick } }: Inputs): Iterable<GrowthFinding> {
  const budget = quick ? 15 : 60;
  for (const growthCase of CASES) {
    const { call, unit, grows } = growthCase;
    const size = quick ? growthCase.size / 4 : growthCase.size;
    const milliseconds: [number, number] = [timeOf(growthCase, size, budget), timeOf(growthCase, SCALE * size, budget)];
    const isTooFast = milliseconds[1] > milliseconds[0] * grows * ALLOWANCE;
    yield { call, size: `${size.toLocaleString('en')} ${unit}`, milliseconds, expected: grows, isTooFast };
  }
}

/** The constructors and methods that have a size, and no case yet. */
export function unstudiedCalls(): string[] {
  const studied = new Set(CASES.map(({ call }) => call.split(',')[0]));
  const calls = Object.entries(hitlab).flatMap(([name, value]) => {
    if (typeof value !== 'function' || !/^[A-Z]/.test(name) || name.endsWith('Error')) return [];
    const members = Object.entries(Object.getOwnPropertyDescriptors(value.prototype));
    const methods = members.filter(([key, member]) => typeof member.value === 'function' && key !== 'constructor');
    return [`new ${name}`, ...methods.map(([key]) => `${name}.${key}`)];
  });
  return calls.filter((call) => !studied.has(call) && !SIZELESS.test(call));
}
