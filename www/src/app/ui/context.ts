import { type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ProgramInspector } from '../inspector/program-inspector.js';
import type { Playground } from '../state/playground.js';
import type { Documents } from '../storage/documents.js';
import type { Importer } from '../storage/importer.js';
import type { WhyTools } from '../tools/why/index.js';

/** All that a panel or a dialog can reach. */
export interface App extends WhyTools {
  playground: Playground;
  documents: Documents;
  importer: Importer;
  /** Present when the playground is open over a running program. */
  inspector?: ProgramInspector;
}

export const AppContext = createContext<App | null>(null);

export function useApp(): App {
  return useContext(AppContext) as App;
}

function mediaSignal(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => {
    matches.value = media.matches;
  });
  return matches;
}

/** Where the panels become sheets. The shell sets `data-layout` from this, and the styles follow. */
export const isCompact = mediaSignal('(max-width: 899px)');
