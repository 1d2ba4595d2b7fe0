/** The scene's `move`, and the arithmetic of its first bend. */

import type { SlideExplanation, Vec3 } from '../../../core/index.js';
import { addScaled, dot, subtract } from '../../../math/vector.js';
import type { LiveScene, PlacedShape } from '../../../scene/index.js';
import { explainMoveCall, type MoveQuery, move, moverOf } from '../../../scene/queries/move.js';

export interface Slide extends SlideExplanation {
  query: MoveQuery;
  mover: PlacedShape;
}

/** What is left of the wish at the first touch, split by the plane there. */
export interface Bend {
  /** The body's position. */
  at: Vec3;
  normal: Vec3;
  rest: Vec3;
  /** How far `rest` goes into the plane. */
  into: number;
  along: Vec3;
}

export function findSlide(live: LiveScene): Slide | undefined {
  const query = live.queries.find((each) => each.kind === 'move');
  const mover = query && moverOf(query);
  const explanation = mover && explainMoveCall(live.world, move.call(query));
  return explanation && { ...explanation, query, mover };
}

export function firstBendOf({ steps }: Slide): Bend | undefined {
  const cast = steps.find(({ kind, contact }) => kind === 'cast' && contact);
  if (!cast?.contact) return undefined;
  const { normal } = cast.contact;
  const rest = subtract(cast.goal, cast.to);
  const into = -dot(rest, normal);
  return { at: cast.to, normal, rest, into, along: addScaled(rest, normal, into) };
}
