import type { Camera } from '../camera.js';
import { filteredBodyMove } from '../filter.js';
import { type Carry as Grip, readCarry } from '../generated/world-table.js';
import { stageOptions } from '../query.js';
import { readFlag, readId, vectorArgument } from '../runtime/arguments.js';
import { decode, readVec2, readVec3 } from '../runtime/reader.js';
import type { BodyId, FilterOptions, Vec2Like, Vec3 } from '../types.js';
import type { World } from '../world.js';
import { watchedMove } from '../world-watchers.js';
import { rawCamera } from './arguments.js';
import { rawWorld } from './raw-world.js';

/** The options of `Carry.follow`. The filter says what is collided with. */
export interface CarryOptions extends FilterOptions {
  /** Whether the body slides along others, and never passes through. Default false. */
  collide?: boolean;
}

/** A hold on a body, which then follows both the cursor and the camera at its depth. To drop it, stop following. */
export class Carry {
  readonly body: BodyId;
  readonly #world: World;
  /** From the cursor to the body's centre, right and up, and its depth. */
  readonly #grip: Grip;

  /** Takes hold of a body where it is, with the cursor at `ndc`. */
  constructor(world: World, camera: Camera, body: BodyId, ndc: Vec2Like) {
    this.body = readId(body, 'body');
    this.#world = world;
    this.#grip = decode(rawWorld(world).grip(rawCamera(camera), body, vectorArgument(ndc, 'ndc', 2)), readCarry);
  }

  /** How far along the view the body's centre is kept. */
  get depth(): number {
    return this.#grip.depth;
  }

  /** Moves the body to the cursor, and returns its position. */
  follow(camera: Camera, ndc: Vec2Like, options?: CarryOptions): Vec3 {
    const move = () => filteredBodyMove(this.#world, this.body, options, (own) => this.#follow(camera, ndc, own));
    return watchedMove(this.#world, this.body, move);
  }

  #follow(camera: Camera, ndc: Vec2Like, options: CarryOptions | undefined): Vec3 {
    stageOptions(options);
    const numbers = rawWorld(this.#world).carry(
      rawCamera(camera),
      this.body,
      new Float64Array(this.#grip.offset),
      this.#grip.depth,
      vectorArgument(ndc, 'ndc', 2),
      readFlag(options?.collide ?? false, 'collide'),
    );
    return decode(numbers, readVec3);
  }

  /** Where the body's centre is on the screen, or the nearest place in view. A gamepad's cursor goes there on a drop. */
  centerOnScreen(camera: Camera): [ndcX: number, ndcY: number] {
    return decode(rawWorld(this.#world).centerOnScreen(rawCamera(camera), this.body), readVec2);
  }
}
