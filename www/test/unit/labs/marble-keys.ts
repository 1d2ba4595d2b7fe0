import type { Vec3 } from '../../../src/core/index.js';
import type { Run } from '../../../src/labs/games/marble/run.js';

/** A recorded run is a string of indices into `KEYS`, one for each tenth of a second. */
export const RUNS_FILE = new URL('./marble-runs.json', import.meta.url);

const SLANT = Math.SQRT1_2;

/** No key, and then W, W and D, D, and so on round. */
export const KEYS: readonly Vec3[] = [
  [0, 0, 0],
  [0, 0, -1],
  [SLANT, 0, -SLANT],
  [1, 0, 0],
  [SLANT, 0, SLANT],
  [0, 0, 1],
  [-SLANT, 0, SLANT],
  [-1, 0, 0],
  [-SLANT, 0, -SLANT],
];

export function hold(run: Run, key: number): void {
  for (let tick = 0; tick < 12 && !run.finished; tick++) run.tick(KEYS[key]);
}
