// Plays each level of the marble game with the eight directions of a keyboard, and keeps the runs for the tests.

import { writeFileSync } from 'node:fs';
import { Random } from '../bench/inputs/random.js';
import { init } from '../www/src/core/index.js';
import { readCourse } from '../www/src/labs/games/marble/course.js';
import { LEVELS } from '../www/src/labs/games/marble/levels.js';
import { Run, TICK } from '../www/src/labs/games/marble/run.js';
import { createLiveScene, type LiveScene, parseScene } from '../www/src/scene/index.js';
import { hold, KEYS, RUNS_FILE } from '../www/test/unit/labs/marble-keys.js';

/** Places to head for, as `x z speed`. A fourth number is the longest that the player may wait there, in seconds. */
const ROUTES: Record<string, string> = {
  garden: '2 -5 5, 2 -7 4, -2 -11 4, -2 -13 4, 0 -17 5, 0 -29 7, 0.6 -34 4, 4 -36 5, 21 -36 9',
  bridges: '0 -13 8, 0 -17 3, -10 -17 7, -14 -17 3, -14 -29 6, -14 -32 3, -14 -45 6, -14 -49 3, 1 -49 6',
  leaps: '0 -21 12, 0 -41 12, 0 -48 8, 0 -52 3, 34 -52 9',
  springs: '0 -7 7, 0 -17 7, 0 -21 3, 21 -21 7, 25 -21 3, 25 -29 5.5, 22 -37 6.5, 25 -45 6.5, 25 -54 6',
  clockwork:
    '0 -7 5, 0 -15 2.3, 0 -18.5 3, 3.9 -20 4 2, 3.9 -28 5, 0 -28 4 6, 0 -31 3, 0 -37 3 3, 1 -41 3, 1 -52 6, 0 -56 6',
  bowl: '0 -14 7, 3 -23 10, 0 -33 10, 0 -36 3, 10.5 -36 4 3, 15 -39 4, 15.6 -43 3, 15.6 -60 5, 15.6 -74 6',
};

const ATTEMPTS = 3000;
const LONGEST_SECONDS = 60;

/** One try, with the route's speeds and waits varied. Returns its keys if it finishes without a fall. */
function attempt(live: LiveScene, route: number[][], random: Random): string | undefined {
  const run = new Run(readCourse(live), live);
  let keys = '';
  const isOver = () => run.finished || run.falls > 0 || run.ticks * TICK > LONGEST_SECONDS;
  const steerTo = (x: number, z: number, speed: number) => {
    const { position, velocity } = run.now;
    const [dx, dz] = [x - position[0], z - position[2]];
    const gap = Math.hypot(dx, dz);
    const [wantX, wantZ] = [(dx / gap) * speed - velocity[0], (dz / gap) * speed - velocity[2]];
    const merit = ([keyX, , keyZ]: readonly number[]) => keyX * wantX + keyZ * wantZ;
    const merits = KEYS.map((key, index) => (index === 0 ? 0.4 : merit(key)));
    const key = merits.indexOf(Math.max(...merits));
    keys += key;
    hold(run, key);
    return gap;
  };
  for (const [x, z, usualSpeed, longestWait = 0] of route) {
    const speed = usualSpeed * random.between(0.75, 1.25);
    while (!isOver() && steerTo(x, z, speed) > 0.4 + 0.1 * speed);
    const leaves = run.ticks + random.between(0, longestWait) / TICK;
    while (!isOver() && run.ticks < leaves) steerTo(x, z, 0);
  }
  run.dispose();
  return run.finished && run.falls === 0 ? keys : undefined;
}

await init();
const runs: Record<string, string> = {};
for (const { id, scene } of LEVELS) {
  const live = createLiveScene();
  live.update(parseScene(scene));
  const route = ROUTES[id].split(', ').map((place) => place.split(' ').map(Number));
  const random = new Random(1);
  for (let tries = 1; !runs[id]; tries++) {
    if (tries > ATTEMPTS) throw new Error(`No run finished "${id}". Mend the level, or its route.`);
    runs[id] = attempt(live, route, random) ?? '';
    if (runs[id]) console.log(`${id}: ${runs[id].length / 10} s, at try ${tries}`);
  }
  live.dispose();
}
writeFileSync(RUNS_FILE, `${JSON.stringify(runs, null, 2)}\n`);
