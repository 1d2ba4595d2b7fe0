/** How a basic figure starts with a subset of the core, and loads the rest when it turns out to need it. */

import { NotLoaded } from './errors.js';
import { type Instance3d, instances } from './runtime/instances.js';
import { instantiate, once } from './runtime/instantiate.js';

export { NotLoaded };

/** `initWorld`, for code that every figure downloads: its static import would bring the whole module along. */
export async function loadWorld(): Promise<void> {
  const { initWorld } = await import('./runtime/load-world.js');
  await initWorld();
}

export function isWorldLoaded(): boolean {
  return instances.world !== undefined && !instances.world.loadWhole;
}

/** Loads the subset of the 3D module that a basic figure needs, unless the whole is here or on its way. */
export const initFigure: () => Promise<void> = /* @__PURE__ */ once(async () => {
  // If that failed, whoever asked for it is told, and the subset may still load.
  await instances.worldLoading?.catch(() => {});
  if (instances.world) return;
  const [glue, bytes] = await Promise.all([import('./generated/figure.js'), import('./generated/figure-bytes.js')]);
  // The subset has the whole module's type. `wholeBindings` guards the parts that it lacks.
  const subset = (await instantiate(glue, bytes.unpack())) as unknown as Instance3d;
  instances.world ??= { ...subset, loadWhole: loadWorld };
});

/** A module that a figure fetches only when a scene needs it. */
export interface OnDemand<Module> {
  /** The module. Until it is here this throws `NotLoaded`, on which a figure loads it and shows the scene again. */
  get(): Module;
  load(): Promise<void>;
  /** For a program that imports the module anyway, and so need never wait. */
  provide(module: Module): void;
}

export function onDemand<Module>(importModule: () => Promise<Module>): OnDemand<Module> {
  let loaded: Module | undefined;
  const load = async () => {
    loaded ??= await importModule();
  };
  return {
    get() {
      if (loaded === undefined) throw new NotLoaded('something in this scene', load);
      return loaded;
    },
    load,
    provide(module) {
      loaded = module;
    },
  };
}
