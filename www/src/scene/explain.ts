import type { BodyId, ExplainFocus, ExplainQuery, Explanation, Verdict, World } from '../core/index.js';
import { toDigits } from '../math/numbers.js';
import { explainMove } from './explain-move.js';
import { type CastQuery, overshoot } from './queries/cast.js';
import type { ClosestQuery } from './queries/closest.js';
import { callOf, isCast, type SceneQuery } from './queries/index.js';

/** The queries that have verdicts and steps. */
export type ExplainedQuery = Exclude<SceneQuery, ClosestQuery>;

export const isExplainedKind = (kind: string): boolean =>
  ['ray', 'spherecast', 'shapecast', 'overlap', 'distance', 'move'].includes(kind);

export const isExplained = (query: SceneQuery): query is ExplainedQuery => isExplainedKind(query.kind);

const NOTHING_ASKED: Explanation<null> = {
  result: null,
  steps: [],
  truncated: false,
  cost: { steps: 0, bodies: 0, boxes: 0, triangles: 0 },
  verdicts: [],
};

/** The working of a scene's query, from the very call that gives its results. */
export function explainQuery(world: World, query: ExplainedQuery, focus?: ExplainFocus): Explanation<unknown> {
  if (query.kind === 'move') return explainMove(world, query, focus) ?? NOTHING_ASKED;
  const call = callOf(query);
  if (call.type === 'distance') return explainDistance(world, call.probes);
  if (call.type === 'overlaps' && call.probe === undefined) return NOTHING_ASKED;
  const explanation = world.explain(call as ExplainQuery, focus);
  return isCast(query) && overshoot(query) > 0 ? blameStart(explanation, query) : explanation;
}

const brief = (value: number) => toDigits(value, 4);

/** The call asked for no body, so the core blames the mask. The real cause is in the line. */
function blameStart(explanation: Explanation<unknown>, query: CastQuery): Explanation<unknown> {
  const margin = overshoot(query);
  const message = `not tested: minDistance is ${brief(query.range + margin)}, which is beyond the end at ${brief(query.range)}`;
  const blame = <V extends Verdict>(verdict: V): V => ({ ...verdict, outcome: 'beyond-range', margin, message });
  const { verdicts, triangle } = explanation;
  return { ...explanation, steps: [], verdicts: verdicts.map(blame), triangle: triangle && blame(triangle) };
}

/** Each of the two bodies gets a verdict: `hit` if they touch, and otherwise `missed` by the distance. */
function explainDistance(world: World, bodies: readonly BodyId[]): Explanation<unknown> {
  if (bodies.length < 2) return NOTHING_ASKED;
  const { result, steps } = world.explainDistance(bodies[0], bodies[1]);
  const { distance, points } = result;
  const verdicts = bodies.map((body, side): Verdict => {
    const to = points[side];
    const place = `(${to.map(brief).join(', ')})`;
    if (distance === 0) return { body, outcome: 'hit', margin: 0, message: `shares the point ${place} with the other` };
    const gap = { from: points[1 - side], to, distance: 0, feature: 'surface' } as const;
    return {
      body,
      outcome: 'missed',
      margin: distance,
      gap,
      message: `is ${brief(distance)} from the other, at ${place}`,
    };
  });
  return { ...NOTHING_ASKED, result, steps, verdicts, cost: { ...NOTHING_ASKED.cost, steps: steps.length, bodies: 2 } };
}
