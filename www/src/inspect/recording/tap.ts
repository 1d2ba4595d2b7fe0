// One world's tape. All the recordings of that world share it, and each keeps only where its frames begin.

import type {
  BodyId,
  Character,
  CharacterMove,
  CharacterOptions,
  FilterOptions,
  QuatLike,
  Vec3Like,
  World,
} from '../../core/index.js';
import {
  type MarbleSettings,
  type MarbleStep,
  memoryOf,
  type SceneRay,
  type WorldWatcher,
} from '../../core/recording.js';
import { toVec3 } from '../../math/vector.js';
import type { CallOf, RecordedOptions } from './calls.js';
import { writeContact, writeEach, writeNumbers, writeOptions, writePose, writeVector } from './fields.js';
import { MOVE, OTHER, PLACE_MARBLE, POSE, readChange, SHARED_CHANGE, STEP } from './read-call.js';
import { SharedCopies } from './shared-copies.js';
import { StartState } from './start-state.js';
import { Cursor, Tape } from './tape.js';
import { writeValue } from './values.js';
import { type GivenOptions, isPlain, watchOptions } from './watched-options.js';

/** The stretch of the tape that one recording needs. */
export interface TapeWindow {
  /** The place where each frame begins, oldest first. The last frame is still open. */
  marks: number[];
  maxBytes: number;
}

interface KnownCharacter {
  options: CharacterOptions;
  made: CallOf<'newCharacter'>;
  /** The start of the last chunk that has its memory. */
  memoryAt?: number;
}

const NO_MEMORY = new Float64Array(0);

/** About what a small object takes. */
const OBJECT_BYTES = 256;

export class Tap implements WorldWatcher {
  readonly tape = new Tape(() => this.trim());
  readonly start = new StartState();
  readonly windows = new Set<TapeWindow>();
  readonly copies = new SharedCopies((change, bytes) => {
    this.tape.beginChange(SHARED_CHANGE);
    this.tape.keep(change, bytes + OBJECT_BYTES);
  });
  /** While set, queries are not written: they are the repeated runs of one filtered query, or the inspector's own. */
  isQuiet = false;
  private readonly characters = new WeakMap<object, KnownCharacter>();
  private readonly marbles = new WeakMap<MarbleSettings, number>();
  private characterCount = 0;
  private marbleCount = 0;
  private isStopped = false;

  constructor(private readonly world: World) {
    // The first bodies are written to the tape and then folded into the start, so that one code path copies every body.
    for (const id of world.ids()) this.writeBody('add', id);
    this.tape.close();
  }

  stop(): void {
    this.isStopped = true;
    this.copies.stop();
    this.windows.clear();
    this.tape.shedSpares(0);
  }

  /** Folds the chunks that no recording needs, or has room for, into the start. */
  private trim(): void {
    if (this.isStopped) return;
    const { tape, windows } = this;
    let maxBytes = 0;
    let needed = Number.POSITIVE_INFINITY;
    for (const window of windows) {
      maxBytes = Math.max(maxBytes, window.maxBytes);
      needed = Math.min(needed, window.marks[0]);
    }
    while (tape.secondStart !== undefined && (tape.secondStart <= needed || tape.bytes > maxBytes)) {
      const chunk = tape.dropOldest();
      const { changes } = chunk;
      for (let at = 0; at < changes.length; at += 2) {
        this.start.fold(readChange(new Cursor(chunk, changes[at], changes[at + 1])));
      }
    }
    tape.shedSpares(maxBytes);
  }

  /** Runs `work` with `isQuiet` set as given, and then sets it back. */
  quietly<Result>(work: () => Result, isQuiet = true): Result {
    const before = this.isQuiet;
    this.isQuiet = isQuiet;
    try {
      return work();
    } finally {
      this.isQuiet = before;
    }
  }

  /** Makes a call whose options are not plain, and gives its result with the options to write. */
  watch<Options extends GivenOptions, Result>(
    options: Options,
    call: (options: Options) => Result,
  ): [Result, RecordedOptions] {
    const wasQuiet = this.isQuiet;
    // The caller's functions may use the world too.
    const [given, recorded] = watchOptions(options, (question) => this.quietly(question, wasQuiet));
    return [this.quietly(() => call(given)), recorded];
  }

  writeQuery(call: object): void {
    this.tape.begin(OTHER);
    writeValue(this.tape, call, this.copies);
  }

  writeChange(call: object): void {
    this.tape.beginChange(OTHER);
    writeValue(this.tape, call, this.copies);
  }

  writeBody(type: 'add' | 'update', body: BodyId): void {
    this.writeChange({ type, body, fields: this.world.body(body) });
  }

  writePose(id: BodyId, position?: Vec3Like, rotation?: QuatLike): void {
    const { tape } = this;
    tape.beginChange(POSE);
    tape.number(id);
    writePose(tape, position, rotation);
  }

  madeCharacter(character: Character, options: CharacterOptions): void {
    this.writeQuery(this.describe(character, options).made);
  }

  moveCharacter(
    character: Character,
    options: CharacterOptions,
    delta: Vec3Like,
    filter: FilterOptions,
    move: (filter: FilterOptions) => CharacterMove,
  ): CharacterMove {
    const { tape } = this;
    const earlier = this.characters.get(character);
    // To keep the memory at every move would be too slow. A replay starts where a chunk does, so each needs it once.
    // A caller's filter may make queries, and then there is no telling which chunk the move will go in.
    const isPlainMove = isPlain(filter);
    const memory = isPlainMove && earlier?.memoryAt === tape.nextChunkStart ? NO_MEMORY : memoryOf(character);
    const [result, recorded] = isPlainMove ? [move(filter), undefined] : this.watch(filter, move);
    const known = earlier?.options === options ? earlier : this.describe(character, options);
    const isNeeded = known.memoryAt !== tape.nextChunkStart;
    known.memoryAt = tape.nextChunkStart;
    tape.beginChange(MOVE);
    tape.number(character.body);
    writeVector(tape, result.position);
    tape.keep(known.made, known === earlier ? 0 : 2 * OBJECT_BYTES);
    writeVector(tape, delta);
    writeOptions(tape, recorded && { refused: recorded.refused });
    writeEach(tape, result.contacts, writeContact);
    const { ground } = result;
    tape.number(ground?.body ?? 0);
    if (ground) {
      writeVector(tape, ground.point);
      writeVector(tape, ground.normal);
    }
    writeNumbers(tape, isNeeded ? memory : NO_MEMORY);
    return result;
  }

  placedMarble(settings: MarbleSettings, memory: Float64Array): void {
    this.beginMarble(PLACE_MARBLE, settings);
    writeNumbers(this.tape, memory);
  }

  steppedMarble(settings: MarbleSettings, { seconds, push, boundedPlanes, memory, log }: MarbleStep): void {
    const { tape } = this;
    this.beginMarble(STEP, settings);
    tape.number(seconds);
    writeVector(tape, push);
    tape.number(boundedPlanes ? 1 : 0);
    writeNumbers(tape, memory);
    writeNumbers(tape, log);
  }

  castInScene(ray: SceneRay): void {
    if (!this.isQuiet) this.writeQuery({ type: 'sceneRaycast', ...ray });
  }

  follow<Result>(body: BodyId | undefined, move: () => Result): Result {
    const { world } = this;
    const ids = body === undefined ? world.ids() : [body];
    const before = ids.map((id) => world.body(id).position);
    const result = move();
    for (const [index, id] of ids.entries()) {
      const { position } = world.body(id);
      if (position.some((part, axis) => !Object.is(part, before[index][axis]))) this.writePose(id, position);
    }
    return result;
  }

  private beginMarble(code: number, settings: MarbleSettings): void {
    if (!this.marbles.has(settings)) this.marbles.set(settings, ++this.marbleCount);
    this.tape.begin(code);
    this.tape.number(this.marbles.get(settings) as number);
    this.tape.keep(settings);
  }

  /** A character's settings as a call. Its moves share that object until its options change. */
  private describe(character: Character, options: CharacterOptions): KnownCharacter {
    const earlier = this.characters.get(character);
    const { filter: _, up, ...rest } = options;
    const given = Object.entries(rest).filter(([, value]) => value !== undefined);
    const made: CallOf<'newCharacter'> = {
      type: 'newCharacter',
      character: earlier?.made.character ?? ++this.characterCount,
      body: character.body,
      settings: { ...Object.fromEntries(given), up: toVec3([...(up as Float64Array)]) },
    };
    const known = { options, made, memoryAt: earlier?.memoryAt };
    this.characters.set(character, known);
    return known;
  }
}
