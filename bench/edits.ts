// What one `add`, `update` or `remove` costs in a large world: the mean, and the worst call, which is what drops a frame.

import { type Vec3, World } from '../www/src/core/index.js';
import { type Crowd, scatter, sortedAlongX } from './inputs/crowds.js';
import type { Inputs } from './inputs/inputs.js';

export interface EditFinding {
  what: string;
  meanMilliseconds: number;
  worstMilliseconds: number;
}

const CALLS = ['add', 'update', 'remove'] as const;
const RUNS = 3;
const RAY = { origin: [0, 0, 0], direction: [1, 0, 0] };

/** The time of each call in one life of a world. A ray follows each, since a tree may put work off until a query. */
function timeEachCall({ bodies }: Crowd): Record<(typeof CALLS)[number], number[]> {
  const world = new World();
  const ids: number[] = [];
  const timeEach = (edit: (index: number) => unknown) =>
    bodies.map((_, index) => {
      const start = performance.now();
      edit(index);
      world.raycastAny(RAY);
      return performance.now() - start;
    });
  const elsewhere = (index: number): Vec3 => bodies[bodies.length - 1 - index].position;
  const times = {
    add: timeEach((index) => ids.push(world.add(bodies[index]))),
    update: timeEach((index) => world.update(ids[index], { position: elsewhere(index) })),
    remove: timeEach((index) => world.remove(ids[index])),
  };
  world.dispose();
  return times;
}

/** Each call counts at its best time in several runs, so a slow one is slow by its own work and not by an interruption. */
function studyCrowd(crowd: Crowd): EditFinding[] {
  const runs = Array.from({ length: RUNS }, () => timeEachCall(crowd));
  return CALLS.map((call) => {
    const times = crowd.bodies.map((_, index) => Math.min(...runs.map((run) => run[call][index])));
    return {
      what: `\`${call}\` each of ${times.length.toLocaleString('en')} ${crowd.name} bodies`,
      meanMilliseconds: times.reduce((sum, time) => sum + time) / times.length,
      worstMilliseconds: times.reduce((worst, time) => Math.max(worst, time)),
    };
  });
}

export function studyEdits({ settings: { quick } }: Inputs): EditFinding[] {
  const scattered = scatter('scattered', quick ? 20_000 : 100_000);
  return [scattered, sortedAlongX(scattered)].flatMap(studyCrowd);
}
