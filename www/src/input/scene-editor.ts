import type { Vec3 } from '../core/index.js';
import type { Point } from '../math/vector.js';
import { add, roundStep, subtract, toVec3 } from '../math/vector.js';
import type { Viewport } from '../render/viewport.js';
import type { LiveScene, SceneBody, SceneQuery, Values } from '../scene/index.js';

/** A snapped length is a round number that is at most this many pixels long. */
const SNAP_PIXELS = 36;

export type Thing = SceneBody | SceneQuery;

/** What the editor needs of its figure. */
export interface EditTarget {
  readonly live: LiveScene;
  readonly viewport: Viewport;
  readonly snapping: boolean;
  readonly colliding: boolean;
  /** Changes a line of the scene. A change that the scene refuses, such as a ray of no length, is passed over. */
  set(name: string, values: Values): void;
}

export const isBody = (thing: Thing): thing is SceneBody => 'shape' in thing;

export function findThing(live: LiveScene, name: string | null): Thing | undefined {
  return name === null ? undefined : (live.body(name) ?? live.queries.find((query) => query.name === name));
}

/** The point that stands for a thing's place. */
export function anchorOf(thing: Thing): Readonly<Vec3> {
  if (isBody(thing)) return thing.position;
  return thing.kind === 'closest' ? thing.point : thing.origin;
}

/** The nearest multiple of `step`, without the stray digits that binary fractions leave. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(15));
}

/** Writes dragged points and lengths into the scene, as numbers that a person would have typed. */
export class SceneEditor {
  constructor(readonly target: EditTarget) {}

  /** The step that lengths near a point are rounded to: under a pixel, or the snap. `stretch` is their scale. */
  stepAt(point: Point, stretch = 1): number {
    const { viewport, snapping } = this.target;
    if (snapping) return roundStep((SNAP_PIXELS * viewport.unitsPerPixel(viewport.view.target)) / stretch);
    return 10 ** Math.floor(Math.log10(viewport.unitsPerPixel(point) / stretch / 2));
  }

  /** Rounds the coordinates that moved, and leaves the others as they were written. */
  rounded(to: Point, before: Point, step = this.stepAt(to)): Vec3 {
    return toVec3(to).map((value, axis) =>
      Math.abs(value - before[axis]) < step * 1e-3 ? before[axis] : roundTo(value, step),
    ) as Vec3;
  }

  /** Moves a whole thing, as it was when the drag began, so that its anchor is at `to`. */
  moveThing(thing: Thing, to: Point): void {
    const before = anchorOf(thing);
    const place = this.rounded(to, before);
    if (isBody(thing))
      this.target.set(thing.name, { at: this.target.colliding ? this.slide(thing.name, place) : place });
    else if (thing.kind === 'closest') this.target.set(thing.name, { at: place });
    else if (!thing.to) this.target.set(thing.name, { from: place });
    else {
      const end = add(thing.to, subtract(place, before)).map((value) => Number(value.toPrecision(12)));
      this.target.set(thing.name, { from: place, to: end });
    }
  }

  /** How far a body gets toward a place, sliding along the others. */
  private slide(name: string, place: Vec3): Vec3 {
    const { live } = this.target;
    const body = live.body(name);
    if (!body || body.shape.type === 'plane') return place;
    const start = (body.collider ?? body).position;
    const { position, contacts } = live.world.moveAndSlide(body.id, subtract(place, body.position));
    // The scene's text is what places a body, so the world is put back until the text says otherwise.
    live.world.update(body.id, { position: start });
    const reached = add(body.position, subtract(position, start));
    // Coarser rounding could use up the gap that the slide left.
    return this.rounded(reached, contacts.length > 0 ? body.position : place, this.stepAt(place) * 1e-4);
  }
}
