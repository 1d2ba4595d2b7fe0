/** Gives a new handle to the mesh of a body whose own handle was disposed. */

import type { RawWorld } from './generated/world.js';
import { kindOf, Prebuilt, type Raw, type Resource } from './runtime/resource.js';
import { shapeWatchers } from './shape-watchers.js';
import type { BodyId } from './types.js';

/** For a disposed mesh, hull or height field, the handle that replaces it. All its bodies get the same one. */
const successors = new WeakMap<Resource, Resource>();

export function successorOf(disposed: Resource, raw: RawWorld, id: BodyId): Resource {
  let latest = disposed;
  for (let next = successors.get(latest); next; next = successors.get(latest)) latest = next;
  if (!latest.disposed) return latest;

  const shared = raw.restageBody(id);
  const handle: Raw = Reflect.get(shared, `into${kindOf(disposed)}`).call(shared);
  const successor: Resource = Reflect.construct(disposed.constructor, [new Prebuilt(handle)]);
  successors.set(latest, successor);
  shapeWatchers.set(successor, shapeWatchers.get(latest) ?? new Set());
  return successor;
}
