import { HitlabError } from './errors.js';
import type { RawHull } from './generated/world.js';
import { readHull } from './generated/world-table.js';
import { stageWords } from './mesh.js';
import { isList, readNumbers, readObject } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { decode } from './runtime/reader.js';
import { Prebuilt, Resource, rawOf } from './runtime/resource.js';
import type { Bounds } from './values.js';

/** The most points that one hull is built from. */
export const MAX_HULL_POINTS = 1_000_000;

/** What `new Hull` takes. Other keys are allowed, so a mesh's data will do. */
export interface HullData {
  /** `x, y, z` for each point. They may repeat, or lie inside or on a face, but four must span a volume. */
  positions: ArrayLike<number>;
}

/** The smallest convex solid that holds some points. Any number of bodies can share one, and each keeps it alive. */
export class Hull extends Resource {
  constructor(data: HullData) {
    super('Hull', data instanceof Prebuilt ? data.raw : build(data));
  }

  /** A copy of `x, y, z` for each of the points that are on the hull. */
  get positions(): Float64Array {
    return this.#raw.positions();
  }

  /** A copy of its boundary: three of `positions` for each triangle, counter-clockwise from outside. */
  get indices(): Uint32Array {
    return this.#raw.indices();
  }

  get vertexCount(): number {
    return this.#facts().vertexCount;
  }

  get triangleCount(): number {
    return this.#facts().triangleCount;
  }

  /** The box around it. */
  get bounds(): Bounds {
    return this.#facts().bounds;
  }

  /** The bytes that the hull keeps. */
  get memoryBytes(): number {
    return this.#facts().memoryBytes;
  }

  get #raw(): RawHull {
    return rawOf(this);
  }

  #facts() {
    return decode(this.#raw.describe(), readHull);
  }
}

function build(data: HullData): RawHull {
  const { RawHull } = wholeBindings('a hull');
  const { positions } = readObject(data, 'the argument of new Hull, {positions},');
  if (isList(positions) && positions.length > 3 * MAX_HULL_POINTS) {
    throw new HitlabError('limit-exceeded', `positions is too long: a hull takes at most ${MAX_HULL_POINTS} points`);
  }
  const numbers = new Float64Array(readNumbers(positions, 'positions'));
  return RawHull.build(stageWords(new Uint32Array(numbers.buffer), Uint32Array));
}
