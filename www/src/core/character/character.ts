import { filteredQuery } from '../filter.js';
import { VECTOR_VALUE } from '../generated/figure-table.js';
import type { RawCharacter } from '../generated/world.js';
import { readCharacterExplanation, readCharacterMove } from '../generated/world-table.js';
import { hasFilter, readIds, stageOptions, stageSettings } from '../query.js';
import { asList } from '../ray.js';
import { readId, readNumber, readOptions, refuse, vectorArgument, writeVec3 } from '../runtime/arguments.js';
import { fromList } from '../runtime/buffers.js';
import { wholeBindings } from '../runtime/instances.js';
import { decode } from '../runtime/reader.js';
import { Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, FilterOptions, Vec3Like } from '../types.js';
import { World } from '../world.js';
import { worldWatchers } from '../world-watchers.js';
import { toReport } from './report.js';
import type { CharacterExplanation, CharacterMove, CharacterOptions } from './types.js';

const CHARACTER_KEYS = ['maxSlope', 'stepHeight', 'snapDistance', 'up', 'mask', 'exclude', 'sensors', 'filter'];

// Fractions, so that this is an array of floats from the start.
const spareDelta = [0.5, 0.5, 0.5];

/** Options that have been read: the arguments of the binding, and the filter that each move stages. */
interface Settings {
  options: CharacterOptions;
  filter: FilterOptions;
  numbers: [maxSlope: number, stepHeight: number | undefined, snapDistance: number | undefined, up: Float64Array];
}

/**
 * A kinematic character controller: it walks a body up slopes and steps, keeps it on the ground, and lets platforms
 * carry it. The caller owns speed, gravity and jumping, and passes the whole displacement that it wants to each `move`.
 */
export class Character extends Resource {
  readonly body: BodyId;
  readonly #world: World;
  #settings: Settings;

  /** The body may have any shape but a plane. It is not moved until the first `move`. */
  constructor(world: World, body: BodyId, options: CharacterOptions = {}) {
    if (!(world instanceof World)) refuse('world', 'made by `new World`', world);
    const id = readId(body, 'body');
    const settings = readSettings({}, options);
    const raw = filteredQuery(settings.filter, (own) => {
      stageOptions(own);
      return wholeBindings('Character').RawCharacter.create(rawOf(world), id, ...settings.numbers);
    });
    super('Character', raw);
    this.body = id;
    this.#world = world;
    this.#settings = settings;
    worldWatchers.get(world)?.madeCharacter(this, settings.options);
  }

  /**
   * Moves the body by `delta`, as far as it can go. It is first carried by however its ground has moved and turned
   * since the last move. A `delta` with an upward part is never snapped down.
   */
  move(delta: Vec3Like): CharacterMove {
    const { options, filter } = this.#settings;
    const watcher = worldWatchers.get(this.#world);
    if (!watcher) return this.#move(delta, filter);
    return watcher.moveCharacter(this, options, delta, filter, (watched) => this.#move(delta, watched));
  }

  /** What `move` would return, with each cast, plane and decision, and why it ends where it does. It moves nothing. */
  explain(delta: Vec3Like): CharacterExplanation {
    const explanation = filteredQuery(this.#settings.filter, (own) =>
      decode(this.#stage(delta, own).explain(rawOf(this.#world)), readCharacterExplanation),
    );
    return { ...explanation.result, ...toReport(explanation) };
  }

  /** Changes the options that are given, and keeps the rest. The character stays on its ground. */
  update(options: CharacterOptions): void {
    const raw = rawOf<RawCharacter>(this);
    const settings = readSettings(this.#settings.options, options);
    raw.setOptions(...settings.numbers);
    this.#settings = settings;
  }

  #move(delta: Vec3Like, filter: FilterOptions): CharacterMove {
    return hasFilter(filter) ? this.#planAndCommit(delta, filter) : this.#moveAtOnce(delta, filter);
  }

  #moveAtOnce(delta: Vec3Like, filter: FilterOptions): CharacterMove {
    const hasOptions = stageSettings(filter);
    const displacement = asList(delta, spareDelta, 'delta');
    const status = rawOf<RawCharacter>(this).moveBy(
      rawOf(this.#world),
      displacement[0],
      displacement[1],
      displacement[2],
      hasOptions,
    );
    return fromList(status, readCharacterMove);
  }

  /** A caller's filter may have the move worked out several times before it is made. */
  #planAndCommit(delta: Vec3Like, filter: FilterOptions): CharacterMove {
    filteredQuery(filter, (own) => this.#stage(delta, own).plan(rawOf(this.#world)));
    return fromList(rawOf<RawCharacter>(this).commit(rawOf(this.#world)), readCharacterMove);
  }

  #stage(delta: Vec3Like, filter: FilterOptions): RawCharacter {
    writeVec3(stageOptions(filter), VECTOR_VALUE, delta, 'delta');
    return rawOf(this);
  }
}

/** Checks `changes`, and copies what the caller might later alter. */
function readSettings(earlier: CharacterOptions, changes: CharacterOptions): Settings {
  const options = { ...earlier, ...readOptions(changes, "the character's options", CHARACTER_KEYS) };
  const { maxSlope = Math.PI / 4, stepHeight, snapDistance, up = [0, 1, 0], ...filter } = options;
  if (filter.exclude !== undefined) filter.exclude = readIds(filter.exclude);
  // Staging checks the filter's options. Nothing is asked of the core.
  filteredQuery(filter, stageOptions);
  const numbers: Settings['numbers'] = [
    readNumber(maxSlope, 'maxSlope'),
    stepHeight === undefined ? undefined : readNumber(stepHeight, 'stepHeight'),
    snapDistance === undefined ? undefined : readNumber(snapDistance, 'snapDistance'),
    vectorArgument(up, 'up', 3).slice(),
  ];
  return { options: { ...options, ...filter, up: numbers[3] }, filter, numbers };
}
