import { bytesOf, isBytes } from '../platform/bytes.js';
import { HitlabError } from './errors.js';
import { CAST_DIRECTION, CAST_ORIGIN, readAabb, readMesh } from './generated/figure-table.js';
import type { RawMesh, RawWords } from './generated/world.js';
import { readCount, readNumbers, readObject, refuse, writeVec3 } from './runtime/arguments.js';
import { fromList, scratch } from './runtime/buffers.js';
import { bindings, memory, wholeBindings } from './runtime/instances.js';
import { decode, decodeList, type Reader, readFloat, readList } from './runtime/reader.js';
import { Prebuilt, Resource, rawOf } from './runtime/resource.js';
import { tellShapeWatchers } from './shape-watchers.js';
import type { Bounds, RayLike } from './values.js';

/** The most triangles in one mesh. */
export const MAX_TRIANGLES = 50_000_000;

/** Up to this many numbers are sorted by insertion. */
const SHORT_LIST = 16;

/** What `new Mesh` takes. Neither array is changed or kept. */
export interface MeshData {
  /** `x, y, z` for each vertex. Stored as 32-bit floats. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, every three vertices are a triangle. */
  indices?: ArrayLike<number> | null;
}

/** Triangles, and the tree that finds them. Any number of bodies can share one, and each keeps it alive. */
export class Mesh extends Resource {
  constructor(data: MeshData) {
    super('Mesh', data instanceof Prebuilt ? data.raw : build(data));
  }

  /** The mesh that `serialize` wrote, without building its tree again. */
  static deserialize(bytes: ArrayBuffer | ArrayBufferView): Mesh {
    const view = isBytes(bytes) ? bytesOf(bytes) : undefined;
    if (!view?.length || view.length % 4 !== 0) refuse('bytes', 'all that `serialize` gave', bytes);
    const { RawMesh, RawWords } = wholeBindings('Mesh.deserialize');
    const words = RawWords.create(view.length / 4);
    new Uint8Array(memory().buffer, words.address()).set(view);
    return new Mesh(new Prebuilt(RawMesh.deserialize(words)));
  }

  /** The mesh and its tree, to transfer between threads. It is no file format: only the same release reads it. */
  serialize(): ArrayBuffer {
    const words = this.#raw.serialize();
    try {
      return memory().buffer.slice(words.address(), words.address() + 4 * words.length());
    } finally {
      words.free();
    }
  }

  /** Moves the vertices and refits the tree, which is far quicker than a new mesh. The bodies that use it follow. */
  update(positions: ArrayLike<number>): void {
    this.#rawInWhole.update(stageWords(readPositions(positions), Float32Array));
    tellShapeWatchers(this, positions);
  }

  get triangleCount(): number {
    return this.#facts().triangleCount;
  }

  get vertexCount(): number {
    return this.#facts().vertexCount;
  }

  /** The box around the triangles. */
  get bounds(): Bounds {
    return this.#facts().bounds;
  }

  /** Whether the triangles leave no gap, going by where the corners are and not by their indices. */
  get closed(): boolean {
    return this.#rawInWhole.isClosed();
  }

  /** The bytes that the mesh keeps. */
  get memoryBytes(): number {
    return this.#facts().memoryBytes;
  }

  /** The part of `memoryBytes` that only `update` needs. */
  get updateBytes(): number {
    return this.#facts().updateBytes;
  }

  /** The greatest depth that `treeBoxes` has boxes at. */
  get treeDepth(): number {
    return this.#rawInWhole.depth();
  }

  /** The boxes of the tree at `depth`, where 0 is the root's four children, with the leaves that end above it. */
  treeBoxes(depth: number): Bounds[] {
    return decodeList(this.#rawInWhole.boxesAt(Math.min(readCount(depth, 'depth'), this.treeDepth)), readAabb);
  }

  /**
   * The triangles that a ray in the mesh's own space meets or nearly meets, lowest first. It is for a caller with a
   * triangle test of its own: none is left out that rounding to 32 bits could make a hit.
   */
  trianglesNearRay(ray: RayLike): number[] {
    const raw = this.#rawInWhole;
    writeVec3(scratch(), CAST_ORIGIN, readObject(ray, 'ray').origin, 'origin');
    writeVec3(scratch(), CAST_DIRECTION, ray.direction, 'direction');
    return fromList(raw.trianglesNearRay(), readAscending);
  }

  get #raw(): RawMesh {
    return rawOf(this);
  }

  /** For the methods that a basic figure lacks. */
  get #rawInWhole(): RawMesh {
    wholeBindings('this method');
    return rawOf(this);
  }

  #facts() {
    return decode(this.#raw.describe(), readMesh);
  }
}

/** Reads a list of numbers, and sorts it. Most are so short that `sort` would cost more than the query. */
function readAscending(from: Reader): number[] {
  const numbers = readList(from, readFloat);
  if (numbers.length > SHORT_LIST) return numbers.sort((a, b) => a - b);
  for (let next = 1; next < numbers.length; next++) {
    const number = numbers[next];
    let at = next;
    for (; at > 0 && numbers[at - 1] > number; at--) numbers[at] = numbers[at - 1];
    numbers[at] = number;
  }
  return numbers;
}

function build(data: MeshData): RawMesh {
  const { RawMesh } = bindings();
  const { positions, indices } = readMeshData(data, 'Mesh');
  const stagedPositions = stageWords(positions, Float32Array);
  let stagedIndices: RawWords | undefined;
  try {
    stagedIndices = indices ? stageWords(indices, Uint32Array) : undefined;
  } catch (error) {
    stagedPositions.free();
    throw error;
  }
  return RawMesh.build(stagedPositions, stagedIndices);
}

/** Copies a large array into the module, for a call to take. */
export function stageWords(numbers: ArrayLike<number>, View: typeof Float32Array | typeof Uint32Array): RawWords {
  const words = bindings().RawWords.create(numbers.length);
  new View(memory().buffer, words.address(), numbers.length).set(numbers);
  return words;
}

/** Keys that are meant as `indices`. If one were ignored, the mesh would silently get the wrong triangles. */
const MISNAMED_INDICES = ['index', 'indexes', 'indicies', 'faces', 'triangles', 'cells'];

/** The checked arrays. Other keys are allowed, since a loaded file, which has several, is a mesh's data too. */
export function readMeshData(data: MeshData, className: string): MeshData {
  const { positions, indices } = readObject(data, `the argument of new ${className}, {positions, indices},`);
  readPositions(positions);
  if (indices !== undefined && indices !== null) return { positions, indices: readIndices(indices) };
  const misnamed = MISNAMED_INDICES.find((key) => typeof Reflect.get(data, key) === 'object' && Reflect.get(data, key));
  if (misnamed) throw new HitlabError('invalid-argument', `${misnamed} is not a key of a mesh; did you mean indices?`);
  return { positions };
}

function readPositions(positions: ArrayLike<number>): ArrayLike<number> {
  checkLength(positions, 'positions', 9 * MAX_TRIANGLES);
  return readNumbers(positions, 'positions');
}

/** Refuses an index that copying to a `Uint32Array` would change. */
function readIndices(indices: ArrayLike<number>): ArrayLike<number> {
  checkLength(indices, 'indices', 3 * MAX_TRIANGLES);
  readNumbers(indices, 'indices');
  // Copying would turn 1.5 into 1, and NaN into 0.
  if (!(indices instanceof Uint32Array || indices instanceof Uint16Array)) {
    for (let at = 0; at < indices.length; at++) {
      if (indices[at] >>> 0 !== indices[at]) refuse(`indices[${at}]`, 'the number of a vertex', indices[at]);
    }
  }
  return indices;
}

function checkLength(list: ArrayLike<number> | undefined, name: string, limit: number): void {
  if (list && list.length > limit) {
    throw new HitlabError('limit-exceeded', `${name} is too long: a mesh holds at most ${MAX_TRIANGLES} triangles`);
  }
}
