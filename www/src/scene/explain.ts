import type { ExplainFocus, Explanation, Verdict, World } from '../core/index.js';
import { type CastQuery, castCall, overshoot } from './queries/cast.js';

/** The working of a scene's ray or sweep, from the very call that gives its results. */
export function explainQuery(world: World, query: CastQuery, focus?: ExplainFocus): Explanation {
  const explanation = world.explain(castCall(query), focus);
  const margin = overshoot(query);
  if (!(margin > 0)) return explanation;

  // The call asked for no body, so the core blames the mask. The real cause is in the line.
  const [start, end] = [query.range + margin, query.range].map((value) => Number(value.toPrecision(4)));
  const message = `not tested: minDistance is ${start}, which is beyond the end at ${end}`;
  const blame = <V extends Verdict>(verdict: V): V => ({ ...verdict, outcome: 'beyond-range', margin, message });
  const { verdicts, triangle } = explanation;
  return { ...explanation, steps: [], verdicts: verdicts.map(blame), triangle: triangle && blame(triangle) };
}
