/** Questions about two probes. `crate/src/wasm/distance.rs` is the other side. */

import { toStep } from './explain/steps.js';
import type { Working } from './explain/types.js';
import type { RawProbe, RawWorld } from './generated/world.js';
import { readDistance, readDistanceSteps, readSeparationSteps } from './generated/world-table.js';
import { stageProbe } from './probe.js';
import { bindings } from './runtime/instances.js';
import { decode } from './runtime/reader.js';
import type { Distance, Probe, Separation } from './types.js';

function withProbes<T>(first: Probe, second: Probe, ask: (first: RawProbe, second: RawProbe) => T): T {
  const own = bindings().RawProbe.take(...stageProbe(first, 'the first probe'));
  let other: RawProbe | undefined;
  try {
    other = bindings().RawProbe.take(...stageProbe(second, 'the second probe'));
    return ask(own, other);
  } finally {
    own.free();
    other?.free();
  }
}

export function distance(world: RawWorld, first: Probe, second: Probe): Distance {
  return withProbes(first, second, (own, other) => decode(world.distance(own, other), readDistance));
}

export function explainDistance(world: RawWorld, first: Probe, second: Probe): Working<Distance> {
  const numbers = withProbes(first, second, (own, other) => world.explainDistance(own, other));
  const { result, steps } = decode(numbers, readDistanceSteps);
  return { result, steps: steps.map(toStep) };
}

export function explainSeparation(world: RawWorld, first: Probe, second: Probe): Working<Separation> {
  const numbers = withProbes(first, second, (own, other) => world.explainSeparation(own, other));
  const { result, steps } = decode(numbers, readSeparationSteps);
  return { result, steps: steps.map(toStep) };
}
