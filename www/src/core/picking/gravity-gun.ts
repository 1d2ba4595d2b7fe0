import type { RawGravityGun } from '../generated/world.js';
import { stageCast } from '../query.js';
import { readBits, readFlag, readId, readNumber, readOptions, refuse, vectorArgument } from '../runtime/arguments.js';
import { bindings } from '../runtime/instances.js';
import { decodeList, readFloat } from '../runtime/reader.js';
import { Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, RayLike, Vec3Like } from '../types.js';
import type { World } from '../world.js';
import { watchedMove } from '../world-watchers.js';
import { readRange } from './arguments.js';
import { rawWorld } from './raw-world.js';

/** What `new GravityGun` takes. */
export interface GravityGunOptions {
  /** The mask of what it can move. All other bodies stop both those and its ray. */
  movable: number;
  /** The player's body, which the ray and what is held do not feel. */
  holder?: BodyId;
}

/** Pulls what is on a ray, holds it and throws it, never through a wall. What it does not hold falls. In metres. */
export class GravityGun extends Resource {
  readonly #world: World;
  readonly #holder: BodyId[];

  constructor(world: World, options: GravityGunOptions) {
    rawWorld(world);
    const { movable, holder } = readOptions(options, 'options', ['movable', 'holder']);
    const holders = holder === undefined ? [] : [readId(holder, 'holder')];
    super('GravityGun', bindings().RawGravityGun.create(readBits(movable, 'movable')));
    this.#world = world;
    this.#holder = holders;
  }

  /** What it holds, nearest first. */
  get held(): BodyId[] {
    return decodeList(this.#raw.held(), readFloat);
  }

  /** Takes hold of all that is on the ray within `reach`, or with `all: false` of the nearest, and returns `held`. */
  pull(ray: RayLike, options: { reach?: number; all?: boolean } = {}): BodyId[] {
    const { reach = Number.POSITIVE_INFINITY, all = true } = readOptions(options, 'options', ['reach', 'all']);
    if (readRange(reach, 'reach') < 0) refuse('reach', '0 or more', reach);
    stageCast(ray, 0, { maxDistance: reach, exclude: this.#holder });
    this.#raw.pull(rawWorld(this.#world), readFlag(all, 'all'));
    return this.held;
  }

  /** Lets go of everything, at `velocity`. Without one, it is dropped. */
  throw(velocity: Vec3Like = [0, 0, 0]): void {
    this.#raw.release(vectorArgument(velocity, 'velocity', 3));
  }

  /** Draws what is held toward a row along the ray, and lets the other movable bodies fall. */
  step(seconds: number, ray: RayLike): void {
    watchedMove(this.#world, undefined, () => {
      stageCast(ray, 0, { exclude: this.#holder });
      this.#raw.step(rawWorld(this.#world), readNumber(seconds, 'seconds'));
    });
  }

  get #raw(): RawGravityGun {
    return rawOf(this);
  }
}
