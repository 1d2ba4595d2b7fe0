import { filteredBodyMove } from '../filter.js';
import { readWalked } from '../generated/world-table.js';
import { QUERY_KEYS, stageOptions } from '../query.js';
import { readId, readNumber, readOptions, vectorArgument } from '../runtime/arguments.js';
import { decode } from '../runtime/reader.js';
import type { BodyId, FilterOptions, Ray, Vec2Like, Vec3 } from '../types.js';
import type { World } from '../world.js';
import { rawWorld } from './raw-world.js';

/** What `new Walker` takes. */
export interface WalkerOptions {
  /** In metres a second. Default 3. */
  speed?: number;
  /** How far the eye is above the body's position. Default 0.7. */
  eyeHeight?: number;
  /** The heading, in radians to the right of −z. Default 0. */
  yaw?: number;
  /** In radians above the horizon. Default 0. */
  pitch?: number;
}

/** One frame of a player's input. The filter says what is walked into. */
export interface WalkInput extends FilterOptions {
  /** To the right and forward, at most 1 long. */
  move?: Vec2Like;
  /** Radians to turn, to the right and up. */
  look?: Vec2Like;
}

const WALKER_KEYS = ['speed', 'eyeHeight', 'yaw', 'pitch'];
const INPUT_KEYS = ['move', 'look', ...QUERY_KEYS];

/** A first-person player: walks a body, usually an upright capsule, where it looks. It works in metres. */
export class Walker {
  readonly body: BodyId;
  readonly #world: World;
  readonly #build: [speed: number, eyeHeight: number];
  /** Yaw, pitch and upward speed. */
  #state: Vec3;

  constructor(world: World, body: BodyId, options: WalkerOptions = {}) {
    const { speed = 3, eyeHeight = 0.7, yaw = 0, pitch = 0 } = readOptions(options, 'options', WALKER_KEYS);
    this.body = readId(body, 'body');
    this.#world = world;
    this.#build = [readNumber(speed, 'speed'), readNumber(eyeHeight, 'eyeHeight')];
    this.#state = [readNumber(yaw, 'yaw'), readNumber(pitch, 'pitch'), 0];
    this.#walk(undefined, {});
  }

  get yaw(): number {
    return this.#state[0];
  }

  get pitch(): number {
    return this.#state[1];
  }

  /** From the eye, through the crosshair. */
  get ray(): Ray {
    return this.#walk(undefined, {});
  }

  /** Turns, walks and falls for `seconds`, and returns the new `ray`. */
  step(seconds: number, input: WalkInput = {}): Ray {
    return this.#walk(readNumber(seconds, 'seconds'), readOptions(input, 'input', INPUT_KEYS));
  }

  #walk(seconds: number | undefined, { move = [0, 0], look = [0, 0], mask, exclude, filter, sensors }: WalkInput): Ray {
    const sticks = [vectorArgument(move, 'move', 2), vectorArgument(look, 'look', 2)] as const;
    const numbers = filteredBodyMove(this.#world, this.body, { mask, exclude, filter, sensors }, (own) => {
      stageOptions(own);
      return rawWorld(this.#world).walk(this.body, ...this.#build, ...this.#state, ...sticks, seconds);
    });
    const { yaw, pitch, climb, ray } = decode(numbers, readWalked);
    this.#state = [yaw, pitch, climb];
    return ray;
  }
}
