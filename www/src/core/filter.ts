/**
 * Runs a query that has a `filter`. The caller's function is asked between calls into the core, with nothing borrowed
 * or staged, so it may throw or use the world. `crate/src/wasm/filter.rs` is the other side.
 */

import { CORE_FILTER, hasFilter, readIds } from './query.js';
import { refuse } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { decodeList, readFloat } from './runtime/reader.js';
import type { BodyId, FilterOptions } from './types.js';

/**
 * The first run guesses that the filter keeps every new body. The second guesses that it refuses this many, and each
 * later run four times as many, so that a query takes few runs.
 */
const FIRST_GUESSED_REFUSALS = 4;

/** Asks a caller's filter about each body at most once, over as many runs as a query takes. */
class FilterRuns<Options extends FilterOptions> {
  /** The options for each run. */
  readonly options: Options;
  readonly #ask: (id: BodyId) => unknown;
  readonly #kept: BodyId[] = [];
  readonly #refused: BodyId[] = [];
  #guessedRefusals = 0;

  constructor(options: Options) {
    // A list has a `filter` of its own.
    if (Array.isArray(options) || ArrayBuffer.isView(options)) refuse('options', 'an object', options);
    const { filter, exclude } = options;
    if (typeof filter !== 'function') refuse('filter', 'a function', filter);
    this.#ask = (id) => filter.call(options, id);
    // An iterator could be read only once.
    this.options = { ...options, filter: CORE_FILTER, exclude: exclude === undefined ? undefined : readIds(exclude) };
  }

  /** The query's result, and the bodies about which it had to guess. */
  run<Result>(query: (options: Options) => Result): [Result, BodyId[]] {
    const glue = wholeBindings('filter');
    glue.beginFilter(new Float64Array(this.#kept), new Float64Array(this.#refused), this.#guessedRefusals);
    return [query(this.options), decodeList(glue.endFilter(), readFloat)];
  }

  /** Asks about the last run's guesses, and says whether all were right. */
  check(guessed: BodyId[]): boolean {
    let areRight = true;
    for (const [index, id] of guessed.entries()) {
      const isKept = Boolean(this.#ask(id));
      (isKept ? this.#kept : this.#refused).push(id);
      areRight &&= isKept === index >= this.#guessedRefusals;
    }
    if (!areRight) this.#guessedRefusals = Math.max(FIRST_GUESSED_REFUSALS, 4 * this.#guessedRefusals);
    return areRight;
  }
}

/** The result of a query that changes nothing, with a filter or without. */
export function filteredQuery<Options extends FilterOptions | undefined, Result>(
  options: Options,
  query: (options: Options) => Result,
): Result {
  if (!hasFilter(options)) return query(options);
  const runs = new FilterRuns(options);
  for (;;) {
    const [result, guessed] = runs.run(query);
    if (runs.check(guessed)) return result;
  }
}

/** The result of a move. A run that had to guess is undone first, so the filter sees the world as it was. */
export function filteredMove<Options extends FilterOptions | undefined, Result>(
  options: Options,
  move: (options: Options) => Result,
  undo: () => void,
): Result {
  if (!hasFilter(options)) return move(options);
  const runs = new FilterRuns(options);
  for (;;) {
    const [result, guessed] = runs.run(move);
    if (guessed.length === 0) return result;
    undo();
    runs.check(guessed);
  }
}

/** What a move needs of its world, to be undone. */
export interface Movable {
  body(id: BodyId): { position: ArrayLike<number> };
  update(id: BodyId, changes: { position: ArrayLike<number> }): void;
}

/** `filteredMove`, for a move that changes only one body's position. */
export function filteredBodyMove<Options extends FilterOptions | undefined, Result>(
  world: Movable,
  id: BodyId,
  options: Options,
  move: (options: Options) => Result,
): Result {
  if (!hasFilter(options)) return move(options);
  const { position } = world.body(id);
  return filteredMove(options, move, () => world.update(id, { position }));
}

/** Runs a method under `filteredQuery`. The closure is made here, since one inside the method would slow every ray. */
export function filteredCall<Self, Arguments extends unknown[], Options extends FilterOptions, Result>(
  self: Self,
  method: (this: Self, ...all: [...Arguments, Options]) => Result,
  first: [...Arguments],
  options: Options,
): Result {
  return filteredQuery(options, (own) => method.call(self, ...first, own));
}
