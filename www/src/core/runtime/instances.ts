/** The WebAssembly modules that are running. */

import { HitlabError, NotLoaded } from '../errors.js';
import type * as ExtrasGlue from '../generated/extras.js';
import type * as WorldGlue from '../generated/world.js';

export interface Instance<Glue> {
  glue: Glue;
  memory: WebAssembly.Memory;
}

/** The whole 3D module, or the subset of it that a basic figure has. */
export interface Instance3d extends Instance<typeof WorldGlue> {
  /** Only in the subset: loads the whole module, which then takes this one's place. */
  loadWhole?(): Promise<void>;
}

export const instances: {
  world?: Instance3d;
  extras?: Instance<typeof ExtrasGlue>;
  /** Set once the whole 3D module has been asked for, so that a figure need not fetch its subset as well. */
  worldLoading?: Promise<void>;
} = {};

/** The size of hitlab's WebAssembly memory. It grows as needed and never shrinks. */
export function memoryBytes(): number {
  return (instances.world?.memory.buffer.byteLength ?? 0) + (instances.extras?.memory.buffer.byteLength ?? 0);
}

export function instance3d(): Instance3d {
  return instances.world ?? notInitialised();
}

/** The bindings in 3D. Only those in the `figure` feature are sure to be there. */
export function bindings(): typeof WorldGlue {
  return instance3d().glue;
}

/** The bindings of the whole 3D module. `what` names the thing that needs them, in case a figure has only its subset. */
export function wholeBindings(what: string): typeof WorldGlue {
  const { glue, loadWhole } = instance3d();
  if (loadWhole) throw new NotLoaded(what, loadWhole);
  return glue;
}

/** The memory in 3D. */
export function memory(): WebAssembly.Memory {
  return instance3d().memory;
}

/** The bindings for 2D and the textbook. */
export function extras(): typeof ExtrasGlue {
  return (instances.extras ?? notInitialised()).glue;
}

function notInitialised(): never {
  throw new HitlabError('not-initialised', 'hitlab is not loaded yet: call `await init()` first');
}
