import { initExtras } from './load-extras.js';
import { initWorld } from './load-world.js';

/** Loads all of hitlab. Call it once before anything else; calling it again does no harm. */
export async function init(): Promise<void> {
  await Promise.all([initWorld(), initExtras()]);
}
