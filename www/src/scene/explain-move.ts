import type { ExplainFocus, Explanation, SlideExplanation, Verdict, World } from '../core/index.js';
import { toDigits } from '../math/numbers.js';
import { explainMoveCall, type MoveQuery, move, moverOf } from './queries/move.js';

const brief = (value: number) => toDigits(value, 3);

/**
 * A move's explanation is put in `result`, since its steps are not those of a cast. Each body that it meets is a `hit`,
 * and the others are judged from where it ends.
 */
export function explainMove(
  world: World,
  query: MoveQuery,
  focus?: ExplainFocus,
): Explanation<SlideExplanation> | undefined {
  const call = move.call(query);
  const mover = moverOf(query);
  const result = explainMoveCall(world, call);
  if (!mover || !result) return undefined;

  const met = new Map<number, Verdict>();
  for (const { body, depth, normal } of result.result.contacts) {
    const plane = `is in the way, and gives a plane with the normal (${normal.map((part) => Number(part.toFixed(2))).join(', ')})`;
    const message = depth > 0 ? `overlaps it by ${brief(depth)} at the start, and pushes it out` : plane;
    if (!met.has(body)) met.set(body, { body, outcome: 'hit', margin: 0, message });
  }

  const { shape, rotation, scale, shear } = mover;
  const probe = { shape, position: result.result.position, rotation, scale, ...(shear && { shear }) };
  const atEnd = world.explain({ type: 'overlaps', probe, options: query.options }, focus);
  const judge = (verdict: Verdict): Verdict => {
    const { body, outcome, margin } = verdict;
    if (body === call.body) return { body, outcome: 'excluded', margin: 0, message: 'is the body that moves' };
    if (outcome !== 'hit' && outcome !== 'missed') return verdict;
    const message = `is never in the way, and is ${brief(margin)} from where the move ends`;
    return { ...verdict, outcome: 'missed', message };
  };
  const others = atEnd.verdicts.filter(({ body }) => !met.has(body)).map(judge);
  const verdicts = [...met.values(), ...others].sort((a, b) => a.body - b.body);
  return { result, steps: [], truncated: result.truncated, cost: atEnd.cost, verdicts };
}
