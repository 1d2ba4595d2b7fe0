import { init } from '../../../core/index.js';
import { runInWorker } from '../../../platform/worker.js';
import type { Triangles } from '../../../shapes/kind.js';
import type { FromRacer, Lap } from './results.js';

/** Without a worker, only this much of a mesh is raced: building more would hold the page up. */
const MAX_TRIANGLES_HERE = 50_000;

/** Races in a worker or, where workers are blocked, on this thread in short turns. It resolves when aborted, too. */
export async function race(mesh: Triangles, onLap: (lap: Lap) => void, signal: AbortSignal): Promise<void> {
  if (await raceInWorker(mesh, onLap, signal)) return;
  const [{ laps }] = await Promise.all([import('./laps.js'), init()]);
  for (const lap of laps({ positions: mesh.positions, indices: mesh.indices.subarray(0, 3 * MAX_TRIANGLES_HERE) })) {
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return;
    if (lap) onLap(lap);
  }
}

/** False if no worker could start. */
async function raceInWorker({ positions, indices }: Triangles, onLap: (lap: Lap) => void, signal: AbortSignal) {
  const receive = (message: FromRacer) => {
    if (message.type === 'failed') throw new Error(`The race stopped: ${message.message}`);
    if (message.type === 'lap' && !signal.aborted) onLap(message.lap);
    return message.type === 'done' ? true : undefined;
  };
  const load = () => import('./worker.js?worker&inline');
  const isDone = await runInWorker({ load, name: 'hitlab race', request: { positions, indices }, receive, signal });
  return isDone ?? signal.aborted;
}
