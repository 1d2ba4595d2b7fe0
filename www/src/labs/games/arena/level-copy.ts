import type { Vec2 } from '../../../core/index.js';
import { clamp } from '../../../math/numbers.js';
import { rotate2d } from '../../../math/rotation.js';
import type { Point } from '../../../math/vector.js';
import { add, addScaled, toVec2 } from '../../../math/vector.js';
import type { ArenaFrame, Look, Stroke } from '../../../scripting/arena/protocol.js';

/** The arena's library never sends more entities or strokes than these, so any more are dropped. */
const MAX_SPRITES = 25_000;
const MAX_PAINT = 5000;
/** A move longer than this for each step is a jump, and is not shown as travel. */
const JUMP_METRES = 20;

export interface Pose {
  at: Vec2;
  angle: number;
}

/** An entity, as the page draws it. */
export interface Sprite extends Look {
  /** From its origin to its furthest point. */
  radius: number;
  before: Pose;
  latest: Pose;
}

const NOWHERE: Pose = { at: [0, 0], angle: 0 };

export function placed({ at, angle }: Pose, points: readonly Point[]): Vec2[] {
  return points.map((point) => toVec2(add(at, rotate2d(point, angle))));
}

/** The page's copy of a level: its last two frames, and the picture at any moment between them. */
export class LevelCopy {
  readonly sprites = new Map<number, Sprite>();
  paint: Stroke[] = [];
  frame: ArenaFrame;
  #stepBefore = 0;
  #share = 1;

  constructor(first: ArenaFrame) {
    this.frame = first;
    this.accept(first);
  }

  accept(frame: ArenaFrame): void {
    this.#stepBefore = this.frame.step;
    this.frame = frame;
    for (const sprite of this.sprites.values()) sprite.before = sprite.latest;
    for (const id of frame.removed) this.sprites.delete(id);
    for (const look of frame.added.slice(0, MAX_SPRITES - this.sprites.size)) {
      const radius = look.rings.flat().reduce((furthest, point) => Math.max(furthest, Math.hypot(...point)), 0);
      this.sprites.set(look.id, { ...look, radius, before: NOWHERE, latest: NOWHERE });
    }
    for (const style of frame.restyled) Object.assign(this.sprites.get(style.id) ?? {}, style);
    this.paint = this.paint.concat(frame.paint).slice(0, MAX_PAINT);

    const reach = JUMP_METRES * (frame.step - this.#stepBefore);
    for (let start = 0; start + 3 < frame.poses.length; start += 4) {
      const [id, x, y, angle] = frame.poses.slice(start, start + 4);
      const sprite = this.sprites.get(id);
      if (!sprite) continue;
      sprite.latest = { at: [x, y], angle };
      const jumped = Math.hypot(x - sprite.before.at[0], y - sprite.before.at[1]) > reach;
      if (sprite.before === NOWHERE || jumped) sprite.before = sprite.latest;
    }
  }

  /** Chooses the moment that `poseOf` gives, counted in steps. */
  showAt(step: number): void {
    this.#share = clamp((step - this.#stepBefore) / (this.frame.step - this.#stepBefore || 1), 0, 1);
  }

  poseOf({ before, latest }: Sprite): Pose {
    if (before === latest) return latest;
    const turn = latest.angle - before.angle;
    const shortTurn = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
    const travel: Vec2 = [latest.at[0] - before.at[0], latest.at[1] - before.at[1]];
    return { at: toVec2(addScaled(before.at, travel, this.#share)), angle: before.angle + shortTurn * this.#share };
  }

  get carPose(): Pose {
    const car = this.sprites.get(0);
    return car ? this.poseOf(car) : NOWHERE;
  }
}
