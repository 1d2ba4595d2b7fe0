import type { RawWorld } from '../generated/world.js';
import { refuse } from '../runtime/arguments.js';
import { wholeBindings } from '../runtime/instances.js';
import { rawOf } from '../runtime/resource.js';
import { World } from '../world.js';

export function rawWorld(world: World): RawWorld {
  wholeBindings('picking');
  return world instanceof World ? rawOf(world) : refuse('world', 'made by `new World`', world);
}
