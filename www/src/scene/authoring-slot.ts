// Marks and expressions are in authoring/, which a figure loads only for a scene that has them. It plugs in here.

import { NotLoaded } from '../core/errors.js';
import type { Tokenizer } from './text/tokens.js';
import type { Evaluation, Field, Item, KeySpec, Scene, SceneFollower } from './types.js';

export const MARK_WORDS = ['dot', 'segment', 'arrow', 'label', 'angle', 'dimension', 'face', 'circle'] as const;
export const VALUE_WORDS = ['let', 'slider', 'clock', 'stage'] as const;

export type MarkKind = (typeof MARK_WORDS)[number];
export type ValueKind = (typeof VALUE_WORDS)[number];

export interface Authoring {
  /** Reads the expression or the label that comes next in `source`. */
  readComputed(source: Tokenizer, key: string, spec: KeySpec): Pick<Field, 'value' | 'expression'>;
  /** Throws at a wrong name or type, or a cycle. `former` is the scene that this one is an edit of. */
  check(scene: Scene, former?: Scene): void;
  /** A line whose expressions say `newName` where they said `name`. Without a new name, throws if any says it. */
  replaceName(scene: Scene, item: Item, name: string, newName?: string): Item;
  /** Works out a scene's expressions, and has `follower` follow the lines that result. */
  evaluate(scene: Scene, follower: SceneFollower): Evaluation;
}

/** loading.ts fills this in. */
export const authoringSlot: { loaded?: Authoring; load(): Promise<void> } = { load: async () => undefined };

export function authoring(): Authoring {
  if (!authoringSlot.loaded) throw new NotLoaded('a mark or an expression', authoringSlot.load);
  return authoringSlot.loaded;
}
