import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Playground } from '../state/playground.js';
import { Store } from '../state/store.js';
import type { Documents } from '../storage/documents.js';
import type { Importer } from '../storage/importer.js';
import type { WhyTools } from '../tools/why/index.js';

/** All that a panel or a dialog can reach. */
export interface App extends WhyTools {
  playground: Playground;
  documents: Documents;
  importer: Importer;
}

export const AppContext = createContext<App | null>(null);

export function useApp(): App {
  return useContext(AppContext) as App;
}

/** The store's value. The component is drawn again when it changes. */
export function useStore<T>(store: Store<T>): T {
  const { value } = store;
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    if (store.value !== value) redraw({});
    return store.watch(() => redraw({}));
  }, [store]);
  return value;
}

function mediaStore(query: string): Store<boolean> {
  const media = matchMedia(query);
  const store = new Store(media.matches);
  media.addEventListener('change', () => {
    store.value = media.matches;
  });
  return store;
}

/** Where the panels become sheets. The shell sets `data-layout` from this, and the styles follow. */
export const isCompact = mediaStore('(max-width: 899px)');
