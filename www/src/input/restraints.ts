// What `on`, `along` and `across` do to a drag.

import type { Vec3 } from '../core/index.js';
import { roundTo } from '../math/numbers.js';
import type { Point } from '../math/vector.js';
import { addScaled, distance, dot, length, normalize, scale, subtract, toVec3 } from '../math/vector.js';
import { nearestOnRail, only } from '../scene/authoring/rails.js';
import { type Item, type Rail, writtenKey } from '../scene/index.js';
import type { Constraint } from './handle.js';
import type { Restraints, SceneEditor } from './scene-editor.js';

/** A restrained point is written this much more finely than a free one, so that it stays on its rail. */
const FINER = 1e-4;

export class SceneRestraints implements Restraints {
  constructor(private readonly editor: SceneEditor) {}

  constraintOf(item: Item): Constraint {
    const rail = this.railOf(item);
    const along = rail?.type === 'segment' ? subtract(rail.to, rail.from) : this.vectorOf(item, 'along');
    const normal = rail?.type === 'circle' ? rail.normal : this.vectorOf(item, 'across');
    if (along && length(along) > 0) return { along: normalize(along) };
    return normal && length(normal) > 0 ? { normal: normalize(normal) } : {};
  }

  restrain(item: Item, before: Point, to: Point): Vec3 | undefined {
    const { editor } = this;
    const rail = this.railOf(item);
    const { along, normal } = this.constraintOf(item);
    const wish = editor.rounded(to, before);
    const move = subtract(wish, before);

    let place: Point | undefined;
    if (rail) place = this.seenOn(rail, to, before) ?? nearestOnRail(rail, wish, editor.target.live) ?? before;
    else if (along) place = addScaled(before, along, dot(move, along));
    else if (normal) place = addScaled(wish, normal, -dot(move, normal));
    const step = editor.stepAt(to) * FINER;
    return place && (toVec3(place).map((value) => roundTo(value, step)) as Vec3);
  }

  private vectorOf(item: Item, key: string): Point | undefined {
    return writtenKey(item, key) ? this.editor.target.live.evaluation?.read<Point>(item.name, key) : undefined;
  }

  private railOf(item: Item): Rail | undefined {
    const on = writtenKey(item, 'on') as string[] | undefined;
    return on && this.editor.target.live.evaluation?.railOf(on[0]);
  }

  /** The point of a body that shows where `to` does: on its near side or its far side, whichever the handle was on. */
  private seenOn(rail: Rail, to: Point, before: Point): Point | undefined {
    if (rail.type !== 'body') return undefined;
    const { live, viewport } = this.editor.target;
    const sight = viewport.sightLine(to);
    const options = { ...only(rail, live), solid: false };
    const cast = (away: number, direction: Point) =>
      live.world.raycast({ origin: addScaled(to, sight, away), direction }, options)?.point;
    const near = cast(viewport.near - viewport.depth(to), sight);
    const far = cast(10 * viewport.reach, scale(sight, -1));
    return near && far && distance(far, before) < distance(near, before) ? far : near;
  }
}
