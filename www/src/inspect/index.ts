export { type Inspection, inspect } from './inspect.js';
export type { LevelInspectOptions } from './level-case.js';
export type { CaseQuery } from './queries.js';
export { sceneText } from './scene-text.js';
export type { WorldInspectOptions } from './world-case.js';
