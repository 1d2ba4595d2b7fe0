import type { RawMarble } from './generated/world.js';
import { type MarbleState, readMarbleLog, readMarbleState } from './generated/world-table.js';
import {
  readBits,
  readFlag,
  readNumber,
  readOptions,
  readVector,
  refuse,
  vectorArgument,
} from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { decode } from './runtime/reader.js';
import { Resource, rawOf } from './runtime/resource.js';
import type { BodyId, Quat, QuatLike, Vec3, Vec3Like } from './types.js';
import { World } from './world.js';
import { type MarbleSettings, worldWatchers } from './world-watchers.js';

/** What `new Marble` takes. */
export interface MarbleOptions {
  /** Of the centre. Default: the origin. */
  position?: Vec3Like;
  /** Default 0.5. */
  radius?: number;
  velocity?: Vec3Like;
  /** Along the axis of spin, in radians a second. */
  angularVelocity?: Vec3Like;
  rotation?: QuatLike;
  /** Default (0, −9.81, 0). */
  gravity?: Vec3Like;
  /** The steepest slope, as rise over run, on which it stays at rest. Default 0. */
  rollingResistance?: number;
  /** It meets only bodies with one of these bits in their layers. Default: all. */
  mask?: number;
}

/** The options of `Marble.step`. */
export interface StepOptions {
  /** An acceleration, added to gravity during this step. */
  push?: Vec3Like;
  /** Swaps in the textbook bounded-plane test, which feels faces and never edges or corners. It is for lessons. */
  boundedPlanes?: boolean;
}

/** Something that a marble touched. */
export interface MarbleContact {
  body: BodyId;
  /** On `body`. */
  point: Vec3;
  /** From `point` to the marble's centre. */
  normal: Vec3;
  /** How fast it was going into the body. It is about 0 while it rests or rolls. */
  speed: number;
}

/** A straight stretch of a marble's path. An inner step is one, and one more for each thing that it runs into. */
export interface MarbleSweep {
  from: Vec3;
  /** Where the centre would have got to by the end of the inner step. */
  goal: Vec3;
  /** Where it got to. */
  to: Vec3;
}

const STATE_KEYS = ['position', 'velocity', 'angularVelocity', 'rotation'];
const MARBLE_KEYS = [...STATE_KEYS, 'radius', 'gravity', 'rollingResistance', 'mask'];
const STEP_KEYS = ['push', 'boundedPlanes'];

const ZERO = [0, 0, 0] as const;

/**
 * A solid ball that bounces, slides and rolls through a world, which it keeps alive. The restitution and friction of
 * the body that it meets decide each contact. It is not a body itself: queries and other marbles do not see it.
 */
export class Marble extends Resource {
  readonly radius: number;
  readonly #world: World;
  readonly #settings: MarbleSettings;
  /** The state as the core gave it, until it next changes. A game reads several parts of it a frame. */
  #stateNumbers: Float64Array | undefined;

  constructor(world: World, options: MarbleOptions = {}) {
    if (!(world instanceof World)) refuse('world', 'made by `new World`', world);
    readOptions(options, "the marble's options", MARBLE_KEYS);
    const { position = ZERO, velocity = ZERO, angularVelocity = ZERO, rotation = [0, 0, 0, 1] } = options;
    const { gravity = [0, -9.81, 0], radius = 0.5, rollingResistance = 0, mask = -1 } = options;
    const raw = wholeBindings('Marble').RawMarble.create(
      rawOf(world),
      ...stateArguments({ position, velocity, angularVelocity, rotation }),
      vectorArgument(gravity, 'gravity', 3),
      readNumber(radius, 'radius'),
      readNumber(rollingResistance, 'rollingResistance'),
      readBits(mask, 'mask'),
    );
    super('Marble', raw);
    this.radius = radius;
    this.#world = world;
    this.#settings = { radius, gravity: readVector(gravity, 'gravity', 3), rollingResistance, mask };
    worldWatchers.get(world)?.placedMarble(this.#settings, this.#readMemory());
  }

  /**
   * Lets `seconds` pass. The path is the same however the time is cut up, and the state is then that of the very end
   * of the step. More than 5 seconds is a pause, and counts as 0.1.
   *
   * A body that was moved since the last step is taken to move there during this one, so platforms carry the marble
   * and nothing passes through it. To teleport a body, remove it and add it again.
   */
  step(seconds: number, options: StepOptions = {}): void {
    const raw = this.#raw;
    const { push = ZERO, boundedPlanes = false } = readOptions(options, 'options', STEP_KEYS);
    const [x, y, z] = push === ZERO ? ZERO : readVector(push, 'push', 3);
    this.#stateNumbers = undefined;
    raw.step(readNumber(seconds, 'seconds'), x, y, z, readFlag(boundedPlanes, 'boundedPlanes'));
    const watcher = worldWatchers.get(this.#world);
    watcher?.steppedMarble(this.#settings, {
      seconds,
      push: [x, y, z],
      boundedPlanes,
      memory: this.#readMemory(),
      log: raw.log(),
    });
  }

  /** Of the centre. Setting it puts the marble there, without a sweep. */
  get position(): Vec3 {
    return this.#state.position;
  }

  set position(value: Vec3Like) {
    this.#change({ position: value });
  }

  get velocity(): Vec3 {
    return this.#state.velocity;
  }

  set velocity(value: Vec3Like) {
    this.#change({ velocity: value });
  }

  /** Along the axis of spin, in radians a second. */
  get angularVelocity(): Vec3 {
    return this.#state.angularVelocity;
  }

  set angularVelocity(value: Vec3Like) {
    this.#change({ angularVelocity: value });
  }

  get rotation(): Quat {
    return this.#state.rotation;
  }

  set rotation(value: QuatLike) {
    this.#change({ rotation: value });
  }

  /** What happened in the inner steps that the last `step` finished: the path, and what it touched on the way. */
  get log(): { sweeps: MarbleSweep[]; contacts: MarbleContact[] } {
    return decode(this.#raw.log(), readMarbleLog);
  }

  get #raw(): RawMarble {
    return rawOf(this);
  }

  get #state(): MarbleState {
    return decode(this.#readState(), readMarbleState);
  }

  #readState(): Float64Array {
    const raw = this.#raw;
    this.#stateNumbers ??= raw.state();
    return this.#stateNumbers;
  }

  /** The memory begins with the state, so a recorded marble needs no second call for that. */
  #readMemory(): Float64Array {
    this.#stateNumbers = this.#raw.memory();
    return this.#stateNumbers;
  }

  #change(changes: Partial<GivenState>): void {
    this.#raw.setState(...stateArguments({ ...this.#state, ...changes }));
    this.#stateNumbers = undefined;
    worldWatchers.get(this.#world)?.placedMarble(this.#settings, this.#readMemory());
  }
}

type GivenState = Record<keyof MarbleState, unknown>;

function stateArguments({ position, velocity, angularVelocity, rotation }: GivenState) {
  return [
    vectorArgument(position, 'position', 3),
    vectorArgument(velocity, 'velocity', 3),
    vectorArgument(angularVelocity, 'angularVelocity', 3),
    vectorArgument(rotation, 'rotation', 4),
  ] as const;
}
