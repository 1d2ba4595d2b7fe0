import { signal } from '@preact/signals';

/**
 * Lets a component use a module that is loaded when it is first asked for. The function gives `undefined` until then
 * and `null` if loading failed, and the component is drawn again when that changes.
 */
export function onDemand<Module>(load: () => Promise<Module>): () => Module | null | undefined {
  const module = signal<Module | null | undefined>(undefined);
  let isAskedFor = false;
  const arrive = (loaded: Module | null) => {
    module.value = loaded;
  };
  return () => {
    if (!isAskedFor) load().then(arrive, () => arrive(null));
    isAskedFor = true;
    return module.value;
  };
}
