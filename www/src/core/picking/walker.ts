import { filteredQuery } from '../filter.js';
import { readRay } from '../generated/figure-table.js';
import type { RawWalker } from '../generated/world.js';
import { QUERY_KEYS, stageOptions } from '../query.js';
import { readId, readNumber, readOptions, vectorArgument } from '../runtime/arguments.js';
import { wholeBindings } from '../runtime/instances.js';
import { decode } from '../runtime/reader.js';
import { Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, FilterOptions, Ray, Vec2Like } from '../types.js';
import type { World } from '../world.js';
import { watchedMove } from '../world-watchers.js';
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

/**
 * A first-person player: walks a body, usually an upright capsule, where it looks. It is a `Character` with the default
 * settings and gravity, and works in metres.
 */
export class Walker extends Resource {
  readonly body: BodyId;
  readonly #world: World;

  constructor(world: World, body: BodyId, options: WalkerOptions = {}) {
    const { speed = 3, eyeHeight = 0.7, yaw = 0, pitch = 0 } = readOptions(options, 'options', WALKER_KEYS);
    const raw = wholeBindings('Walker').RawWalker.create(
      rawWorld(world),
      readId(body, 'body'),
      readNumber(speed, 'speed'),
      readNumber(eyeHeight, 'eyeHeight'),
      readNumber(yaw, 'yaw'),
      readNumber(pitch, 'pitch'),
    );
    super('Walker', raw);
    this.body = body;
    this.#world = world;
  }

  get yaw(): number {
    return rawOf<RawWalker>(this).yaw();
  }

  get pitch(): number {
    return rawOf<RawWalker>(this).pitch();
  }

  /** From the eye, through the crosshair. */
  get ray(): Ray {
    return decode(rawOf<RawWalker>(this).ray(rawWorld(this.#world)), readRay);
  }

  /** Turns, walks and falls for `seconds`, and returns the new `ray`. */
  step(seconds: number, input: WalkInput = {}): Ray {
    const { move = [0, 0], look = [0, 0], ...filter } = readOptions(input, 'input', INPUT_KEYS);
    const sticks = [vectorArgument(move, 'move', 2), vectorArgument(look, 'look', 2)] as const;
    filteredQuery(filter, (own) => {
      stageOptions(own);
      rawOf<RawWalker>(this).plan(rawWorld(this.#world), ...sticks, readNumber(seconds, 'seconds'));
    });
    watchedMove(this.#world, this.body, () => rawOf<RawWalker>(this).commit(rawWorld(this.#world)));
    return this.ray;
  }
}
