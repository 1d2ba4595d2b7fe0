import { type Level, levelOf, scriptOf } from '../../../storage/script-text.js';
import { EXAMPLES } from './examples.js';

const BLANK = `# A level of your own. Open a file, or start here.

arena.add(Cone(12, 0))
arena.add(Goal(30, 0))
`;

export const originalOf = (level: Level): string => (level === 'own' ? BLANK : EXAMPLES[level]);

/** The Python that a scene of the arena stands for. */
export const sourceOf = (scene: string): string => scriptOf(scene) ?? originalOf(levelOf(scene));
