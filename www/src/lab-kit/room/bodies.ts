import type { BodyId } from '../../core/index.js';
import { add, length, subtract } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import { blend } from '../../render/palette.js';
import type { Sketch } from '../../render/sketch.js';
import type { SceneBody } from '../../scene/index.js';
import type { LabFrame } from '../lab.js';
import { THINGS } from './layers.js';

/** A body at rest strays by rounding alone, and that is not worth a new picture. */
const LEAST_MOVE = 1e-7;

export const nameOf = (frame: LabFrame, id: BodyId | null | undefined): string | null =>
  (id && frame.live.nameOf(id)) || null;

export function bodyOf(frame: LabFrame, id: BodyId): SceneBody | undefined {
  const name = nameOf(frame, id);
  return name === null ? undefined : frame.live.body(name);
}

/** The bodies that can be picked and moved. */
export function thingsIn({ live }: LabFrame): SceneBody[] {
  return live.bodies.filter(({ id, shape }) => shape.type !== 'plane' && live.world.body(id).layers & THINGS);
}

/** Brings the picture up to date with bodies that the core has moved. */
export function showMoves(frame: LabFrame, bodies: readonly SceneBody[]): void {
  for (const body of bodies) {
    const moved = subtract(frame.live.world.body(body.id).position, (body.collider ?? body).position);
    if (length(moved) > LEAST_MOVE) frame.move(body.name, { position: add(body.position, moved) });
  }
}

/** Puts every body back where its line says. */
export function putBack(frame: LabFrame): void {
  for (const { name } of frame.live.bodies) frame.move(name, null);
}

/** A picture has only a few shadows, so they go to these bodies and not to the walls. */
export function castShadows(frame: LabFrame, casters: readonly (SceneBody | undefined)[]): void {
  for (const body of frame.live.bodies) frame.look(body.name, { shadow: casters.includes(body) });
}

/** Mixes a colour into a body's own, for this frame only. */
export function tint(sketch: Sketch, name: string | null, color: Color, share: number): void {
  const solid = sketch.list.solids.find((each) => each.name === name);
  if (solid) sketch.list.tints.set(solid, blend(color, share, solid.color));
}

/** How many of the things are in their place, as "2 of 5". */
export function tally(things: readonly SceneBody[], isHome: (thing: SceneBody) => boolean): string {
  const count = things.filter(isHome).length;
  return count === things.length && count > 0 ? 'all. Bravo!' : `${count} of ${things.length}`;
}
