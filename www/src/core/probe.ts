/** Probes: a body's id, or a shape in a pose that is in no world. */

import { stageBody } from './body.js';
import { readContact } from './generated/figure-table.js';
import type { RawShared, RawWorld } from './generated/world.js';
import { stageOptions } from './query.js';
import { readId, refuse } from './runtime/arguments.js';
import { eachFromList } from './runtime/buffers.js';
import type { BodyId, Contact, FilterOptions, Probe } from './types.js';

/** The arguments of `with_probe` in `crate/src/wasm/probe.rs`. Stage a probe last, so that its shared data is taken. */
export function stageProbe(probe: Probe, name = 'probe'): [id: BodyId | undefined, shared: RawShared | undefined] {
  if (typeof probe === 'number') return [readId(probe, name), undefined];
  if (probe?.shape === undefined) refuse(name, "a body's id, or {shape, position, rotation, scale}", probe);
  return [undefined, stageBody(probe)];
}

export function probeContacts(world: RawWorld, probe: Probe, options?: FilterOptions): Contact[] {
  stageOptions(options);
  return eachFromList(world.probeContacts(stageProbe(probe)[1]), readContact);
}
