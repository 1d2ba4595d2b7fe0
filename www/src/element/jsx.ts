// The tags' types in JSX. They name none of a framework's own types, so a project that has neither still compiles.

import type { Scene } from '../scene/types.js';
import type { Annotations, HitLabApi, HitLabEventMap } from './api.js';
import type { AttributeName, FlagName } from './attribute-table.js';
import type { HitLabElement } from './hit-lab.js';

interface CommonProps<Target> {
  id?: string;
  class?: string;
  className?: string;
  style?: object | string;
  slot?: string;
  title?: string;
  hidden?: boolean;
  key?: string | number | null;
  ref?: { current: Target | null } | ((element: Target | null) => unknown) | null;
  children?: unknown;
  [handler: `on${Capitalize<string>}`]: unknown;
}

type EventProps = {
  [Type in keyof HitLabEventMap as `on${Type}`]?: (
    event: HitLabEventMap[Type] & { currentTarget: HitLabElement },
  ) => void;
};

/** What `<hit-lab>` takes in JSX: its attributes, the properties that can be set, and `onhitlab-change` and the like. */
export interface HitLabProps
  extends CommonProps<HitLabElement>,
    EventProps,
    Partial<Record<Exclude<AttributeName, FlagName | 'height' | 'step' | 'theme'>, string>>,
    Partial<Record<FlagName, boolean>>,
    Partial<Pick<HitLabApi, 'theme' | 'highlight' | 'selection' | 'meshProvider' | 'allowOrigin'>> {
  height?: string | number;
  step?: string | number;
  scene?: Scene;
  annotations?: Annotations | null;
}

interface TermProps extends CommonProps<HTMLElement> {
  for?: string;
  of: string;
  color?: string;
}

/** For the `IntrinsicElements` of any JSX library to extend. React's and Preact's already do. */
export interface HitLabTags {
  'hit-lab': HitLabProps;
  'hit-term': TermProps;
  'hit-value': TermProps & { decimals?: string | number };
}

// @ts-expect-error React is no dependency of ours. In the declarations that are published, a missing one is no error.
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends HitLabTags {}
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements extends HitLabTags {}
  }
}
