import { type Authoring, authoringSlot } from '../authoring-slot.js';
import { addKind } from '../kinds.js';
import { SceneEvaluation } from './evaluation.js';
import { readComputed, replaceName } from './fields.js';
import { AUTHORING_KINDS } from './kinds.js';
import { programOf } from './program.js';

const AUTHORING: Authoring = {
  readComputed,
  replaceName,
  check: programOf,
  evaluate: (scene, follower) => new SceneEvaluation(scene, follower),
};

/** Teaches the parser and the model marks and expressions. A program that always needs them calls this at its start. */
export function installAuthoring(): void {
  for (const [word, spec] of Object.entries(AUTHORING_KINDS)) addKind(word, spec);
  authoringSlot.loaded = AUTHORING;
}
