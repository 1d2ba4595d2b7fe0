/** Draws the casts, planes and decisions of a move. */

import type { Contact, MoveStep, Vec3 } from '../../core/index.js';
import { addScaled, distance, mix } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import { formatNumber } from '../../render/numbers.js';
import { meshLookOf } from '../../render/shapes.js';
import type { Sketch } from '../../render/sketch.js';
import { THROUGH } from '../../render/sketch.js';
import type { PlacedShape } from '../../scene/index.js';

const PLANE_PIXELS = 38;
const NORMAL_PIXELS = 46;

/** A patch of the plane at a contact, with its normal. */
export function drawPlane(sketch: Sketch, { point, normal }: Pick<Contact, 'point' | 'normal'>, color: Color): void {
  sketch.circle(point, sketch.pixels(PLANE_PIXELS, point), { color, fill: 0.18, width: 1.25, ...THROUGH }, normal);
  sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), { color, ...THROUGH });
  sketch.dot(point, { color: 'hit', radius: 3.5, ...THROUGH });
}

/** All that a cast passes through, and a ghost at its goal if it was stopped short of that. */
export function drawCast(sketch: Sketch, mover: PlacedShape, { from, goal, to }: MoveStep): void {
  const swept = { color: 'query', fill: 0.07, width: 1, ...THROUGH };
  if (!meshLookOf(mover.shape)) sketch.sweptShape(mover.shape, { ...mover, position: from }, to, swept);
  if (distance(from, to) > 0) sketch.arrow(from, to, { color: 'query', width: 2.5, ...THROUGH });
  if (distance(goal, to) === 0) return;
  const lost = { color: 'miss', width: 1.25, dashed: true, ...THROUGH };
  sketch.line([to, goal], lost);
  sketch.outline(mover.shape, { ...mover, position: goal }, lost);
}

/** One step of a slide, with the path so far and the planes that hold at that time. */
export function drawMoveStep(sketch: Sketch, mover: PlacedShape, steps: readonly MoveStep[], index: number): void {
  const step = steps[index];
  if (!step) return;
  const { kind, from, to, contact } = step;
  const path: Vec3[] = [steps[0].from, ...steps.slice(0, index).map((earlier) => earlier.to)];
  sketch.line(path, { color: 'query', width: 2.5, opacity: 0.45, ...THROUGH });
  for (const plane of planesAt(steps, index)) drawPlane(sketch, plane, 'normal');
  if (kind === 'cast' || kind === 'freed') drawCast(sketch, mover, step);
  if (kind === 'stopped') sketch.line([to, step.goal], { color: 'miss', width: 2, dashed: true, ...THROUGH });
  sketch.outline(mover.shape, { ...mover, position: to }, { color: 'query', fill: 0.2, width: 1.75, ...THROUGH });

  if (kind === 'cast') sketch.label('move', mix(from, to, 0.5), formatNumber(distance(from, to)), 'query');
  if (kind === 'stopped') sketch.label('move', mix(to, step.goal, 0.5), `${formatNumber(step.value)} short`, 'miss');
  if (!contact) return;
  if (kind === 'release') drawPlane(sketch, contact, 'muted');
  else sketch.dot(contact.point, { color: 'hit', radius: 4, ...THROUGH });
}

/** The last plane of each body that has been met, and not yet passed. */
function planesAt(steps: readonly MoveStep[], index: number): Contact[] {
  const planes = new Map<string, Contact>();
  for (const { kind, contact } of steps.slice(0, index + 1)) {
    const key = `${contact?.body} ${contact?.triangle}`;
    if (contact && kind === 'plane') planes.set(key, contact);
    if (kind === 'release') planes.delete(key);
  }
  return [...planes.values()];
}
