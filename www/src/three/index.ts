import './accelerated-raycast.js';

export { type Acceleration, accelerate } from './accelerate.js';
export type { SceneOutcome, SceneVerdict } from './explain.js';
export { type SceneObject, SceneWorld } from './scene-world.js';
