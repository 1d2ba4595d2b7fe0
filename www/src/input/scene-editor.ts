import type { Vec3 } from '../core/index.js';
import { roundStep, roundTo } from '../math/numbers.js';
import type { Point } from '../math/vector.js';
import { add, subtract, toVec3 } from '../math/vector.js';
import type { Viewport } from '../render/viewport.js';
import {
  type Item,
  isComputed,
  type LiveScene,
  queryKind,
  type SceneBody,
  type SceneGroup,
  type SceneQuery,
  type Values,
  writtenKey,
} from '../scene/index.js';
import { rareKeys } from '../scene/model/rare-keys-loading.js';
import { isEndless } from '../shapes/index.js';
import type { Constraint } from './handle.js';

/** A snapped length is a round number that is at most this many pixels long. */
const SNAP_PIXELS = 36;

export type Thing = SceneBody | SceneGroup | SceneQuery;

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
export const isGroup = (thing: Thing): thing is SceneGroup => 'members' in thing;
export const isQuery = (thing: Thing): thing is SceneQuery => 'kind' in thing;

export function findThing(live: LiveScene, name: string | null): Thing | undefined {
  if (name === null) return undefined;
  return live.body(name) ?? live.group(name) ?? live.queries.find((query) => query.name === name);
}

/** The point that stands for a thing's place. */
export function anchorOf(thing: Thing): Readonly<Vec3> {
  return isQuery(thing) ? queryKind(thing.kind).anchor(thing) : thing.position;
}

/** What `on`, `along` and `across` do. Their code comes with an authored scene. */
export interface Restraints {
  constraintOf(item: Item): Constraint;
  /** Where a point of a line goes when it is dragged toward `to`, rounded. `undefined` if the line has no restraint. */
  restrain(item: Item, before: Point, to: Point): Vec3 | undefined;
}

/** Whether a whole thing can be moved: it is not locked, and its place is written in plain numbers. */
export function isMovable(thing: Thing): boolean {
  const keys = isQuery(thing) ? Object.keys(queryKind(thing.kind).movedTo(thing, [0, 0, 0])) : ['at'];
  return !thing.locked && !keys.some((key) => isComputed(thing.item, key));
}

/** Writes dragged points and lengths into the scene, as numbers that a person would have typed. */
export class SceneEditor {
  restraints: Restraints | undefined;

  constructor(readonly target: EditTarget) {}

  /** Changes a line, unless that would write over an expression. A pose is given as it is to be in the world. */
  set(item: Item, changes: Values): void {
    const group = this.target.live.body(item.name)?.group;
    const own = group ? rareKeys.get().editInGroup(changes, group) : changes;
    const values = writtenKey(item, 'matrix') ? rareKeys.get().editOfMatrix(item, own) : own;
    if (!Object.keys(values).some((key) => isComputed(item, key))) this.target.set(item.name, values);
  }

  /** Where a point of a line goes when it is dragged toward `to`. */
  placed(item: Item, to: Point, before: Point): Vec3 {
    return this.restraints?.restrain(item, before, to) ?? this.rounded(to, before);
  }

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
    const { name, item } = thing;
    const place = this.placed(item, to, anchorOf(thing));
    if (isQuery(thing)) this.set(item, queryKind(thing.kind).movedTo(thing, place));
    else this.set(item, { at: this.target.colliding ? this.slide(name, place) : place });
  }

  /** How far a body gets toward a place, sliding along the others. */
  private slide(name: string, place: Vec3): Vec3 {
    const { live } = this.target;
    const body = live.body(name);
    if (!body || isEndless(body.shape)) return place;
    const start = (body.collider ?? body).position;
    const { position, contacts } = live.world.moveAndSlide(body.id, subtract(place, body.position));
    // The scene's text is what places a body, so the world is put back until the text says otherwise.
    live.world.update(body.id, { position: start });
    const reached = add(body.position, subtract(position, start));
    // Coarser rounding could use up the gap that the slide left.
    return this.rounded(reached, contacts.length > 0 ? body.position : place, this.stepAt(place) * 1e-4);
  }
}
