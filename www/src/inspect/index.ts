export type { CaseQuery } from './queries.js';
export { sceneText } from './scene-text.js';
