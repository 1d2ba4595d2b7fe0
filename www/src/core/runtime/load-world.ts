import * as beyond from '../beyond-figure.js';
import * as glue from '../generated/world.js';
import { unpack } from '../generated/world-bytes.js';
import { provideBeyondFigure } from './beyond.js';
import { forgetScratch } from './buffers.js';
import { instances } from './instances.js';
import { instantiate, once } from './instantiate.js';
import { moveResources } from './move-resources.js';

const load = /* @__PURE__ */ once(async () => {
  const whole = await instantiate(glue, unpack());
  if (instances.world) moveResources(instances.world, whole);
  instances.world = whole;
  forgetScratch();
  provideBeyondFigure(beyond);
});

/** Loads only the 3D half: `World`, `Mesh`, `Camera` and what stands on them. It is the smaller download. */
export const initWorld = (): Promise<void> => {
  instances.worldLoading = load();
  return instances.worldLoading;
};
