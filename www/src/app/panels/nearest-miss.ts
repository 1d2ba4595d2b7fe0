import type { ExplainQuery, Verdict } from '../../core/index.js';
import { byNearness } from '../../lab-kit/verdicts/order.js';
import { MAX_MEASURED_BODIES } from '../../render/picture/gaps.js';
import { callOf, isCast, type LiveScene } from '../../scene/index.js';

/** For a ray or a sweep that hits nothing: the verdict on the body that it came nearest to hitting. */
export function nearestMiss(live: LiveScene, name: string): Verdict | undefined {
  const query = live.queries.find((each) => each.name === name);
  if (!query || !isCast(query) || live.results[name].hit || live.bodies.length > MAX_MEASURED_BODIES) return undefined;
  return live.world.explain(callOf(query) as ExplainQuery).verdicts.sort(byNearness)[0];
}
