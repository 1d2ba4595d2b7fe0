// Only Jolt's multithread builds have SIMD, so that is the one raced, with no worker threads.

import type JoltModule from 'jolt-physics';

export type Jolt = typeof JoltModule;

let loaded: Promise<{ jolt: Jolt; system: JoltModule.JoltInterface }> | undefined;

/** All races share one system. Making it also registers Jolt's types, without which no shape can be queried. */
export function loadJolt(): NonNullable<typeof loaded> {
  loaded ??= import('jolt-physics/wasm-compat-multithread').then(async (module) => {
    const jolt = await module.default();
    return { jolt, system: emptySystem(jolt) };
  });
  return loaded;
}

function emptySystem(jolt: Jolt): JoltModule.JoltInterface {
  const pairs = new jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new jolt.BroadPhaseLayer(0));
  const settings = new jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new jolt.JoltInterface(settings);
}
