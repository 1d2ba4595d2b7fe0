import type { Camera } from '../camera.js';
import { filteredQuery } from '../filter.js';
import type { RawWorld } from '../generated/world.js';
import { METRIC_NAMES, readTargeting } from '../generated/world-table.js';
import { readIds, readQueryOptions, stageOptions } from '../query.js';
import { readChoice, readId, readNumber, refuse } from '../runtime/arguments.js';
import { decode } from '../runtime/reader.js';
import { type Resource, rawOf } from '../runtime/resource.js';
import { rawCamera, readMask, readRange } from './arguments.js';
import type { Targeting, TargetOptions } from './types.js';

/** The stage that drops a candidate for each reason. One that is kept has been through all four. */
const STAGES = { 'not-interactable': 2, hidden: 3, behind: 4 } as const;

export function selectTarget(world: Resource, camera: Camera, options: TargetOptions): Targeting {
  const { interactable, previous, stickiness = 0, metric = 'manhattan' } = readQueryOptions(options);
  if (interactable !== undefined && typeof interactable !== 'function') {
    refuse('interactable', 'a function', interactable);
  }
  const exclude = options.exclude === undefined ? undefined : readIds(options.exclude);
  const settings = [
    readNumber(options.radius, 'radius'),
    readRange(options.range, 'range'),
    readMask(options.targets, 'targets'),
    readMask(options.blockers, 'blockers'),
    readChoice(metric, 'metric', METRIC_NAMES),
    readId(previous ?? 0, 'previous'),
    readNumber(stickiness, 'stickiness'),
  ] as const;

  function run(sweepsOnly: boolean, kept?: Float64Array): Targeting {
    const numbers = filteredQuery({ exclude, filter: options.filter, sensors: options.sensors }, (own) => {
      stageOptions(own);
      return rawOf<RawWorld>(world).selectTarget(rawCamera(camera), ...settings, sweepsOnly, kept);
    });
    const { body, candidates } = decode(numbers, readTargeting);
    return {
      body,
      candidates: candidates.map((each) => ({ ...each, stage: each.dropped ? STAGES[each.dropped] : 4 })),
    };
  }

  if (!interactable) return run(false);
  const touched = run(true);
  if (touched.candidates.length === 0) return touched;
  // The caller's code runs between two calls, with nothing borrowed or staged. The second sweeps afresh, and so sees
  // whatever that code did to the world.
  const kept = touched.candidates.map(({ body }) => body).filter((body) => interactable.call(options, body));
  return run(false, new Float64Array(kept));
}
