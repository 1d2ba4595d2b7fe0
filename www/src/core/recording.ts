/** What recording and replaying need of the core, beyond its public API. */

import type { Character } from './character/character.js';
import type { RawCharacter, RawMarble, RawMesh } from './generated/world.js';
import { readMarbleLog, readMarbleState } from './generated/world-table.js';
import type { Marble } from './marble.js';
import type { Mesh } from './mesh.js';
import { refuse } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { decode } from './runtime/reader.js';
import { rawOf, replaceRaw } from './runtime/resource.js';
import type { BodyId } from './types.js';
import { World } from './world.js';

export { readOptions, refuse } from './runtime/arguments.js';
export { type ShapeWatcher, shapeWatchers } from './shape-watchers.js';
export {
  type MarbleSettings,
  type MarbleStep,
  type SceneRay,
  type WorldWatcher,
  worldWatchers,
} from './world-watchers.js';

/** The low bits of an id are its slot, from 1 to `MAX_BODIES`. `BodyId` in the crate is the other side. */
const SLOT_RANGE = 2 ** 24;
const MAX_BODIES = 4_000_000;

export const decodeMarbleState = (numbers: Float64Array) => decode(numbers, readMarbleState);
export const decodeMarbleLog = (numbers: Float64Array) => decode(numbers, readMarbleLog);

/** What a character remembers of its last move: its ground, and where its neighbours were. */
export const memoryOf = (character: Character): Float64Array => rawOf<RawCharacter>(character).memory();

/** Gives a character or a marble the memory of another. A marble's getters are right again after its next step. */
export function restoreMemory(mover: Character | Marble, memory: readonly number[]): void {
  rawOf<RawCharacter | RawMarble>(mover).restore(new Float64Array(memory));
}

/** Whether a mesh has been updated, so that a new one of the same triangles may have another tree. */
export function isRefitted(mesh: Mesh): boolean {
  wholeBindings('a recording');
  return rawOf<RawMesh>(mesh).isRefitted();
}

/** An empty world that will give out these ids, if it is given the adds and removes that first made them. */
export function worldWithIds(ids: readonly BodyId[]): World {
  const firstInSlot = new Map<number, BodyId>();
  for (const id of ids) {
    const slot = id % SLOT_RANGE;
    if (!Number.isSafeInteger(id) || slot < 1 || slot > MAX_BODIES) refuse('each id', "a body's id", id);
    if (!firstInSlot.has(slot)) firstInSlot.set(slot, id);
  }
  const world = new World();
  replaceRaw(world, wholeBindings('a replay').RawWorld.withIdSequence(new Float64Array(firstInSlot.values())));
  return world;
}
