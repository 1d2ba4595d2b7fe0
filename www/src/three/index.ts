// For its declaration of `firstHitOnly`.
import './accelerated-raycast.js';

export { type Acceleration, accelerate } from './accelerate.js';
export { type SceneObject, SceneWorld } from './scene-world.js';
export type { SceneOutcome, SceneVerdict } from './verdicts.js';
