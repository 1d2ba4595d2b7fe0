import type { World } from '../../core/index.js';
import { type Recording, record } from '../../inspect/recording/recording.js';

/** X-ray can go back this far. */
const KEPT_SECONDS = 20;
/** Room for a level with dozens of moving bodies. */
const MAX_BYTES = 2 ** 27;

/** Records a game a frame to a tick. End each frame as the next tick begins, so that frame 0 is the start. */
export function recordRun(world: World, tickSeconds: number): Recording {
  return record(world, { frames: Math.round(KEPT_SECONDS / tickSeconds), maxBytes: MAX_BYTES });
}
