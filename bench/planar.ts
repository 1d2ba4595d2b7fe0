// 2D measurements that have no peer: how `locate` grows, and what a step of the arena costs.

import { Polygon } from '../www/src/core/index.js';
import { Level } from '../www/src/scripting/arena/level.js';
import { LIBRARY } from '../www/src/scripting/arena/library.js';
import { HANDS_OFF } from '../www/src/scripting/arena/protocol.js';
import { coast, pointsWithin, spikyStar } from './inputs/polygons.js';
import { oneByOne, timeInTurns } from './race.js';

export interface CostFinding {
  what: string;
  milliseconds: number;
  limit?: number;
}

const STEPS = 600;
/** For a crowded level with a driver. A level whose every entity runs Python is measured with no limit. */
const STEP_LIMIT_MS = 4;

/** A driver that dodges by five sensors, on a field of 1,000 entities, so many of which are the script's own. */
const crowdedLevel = (scripted: number) => `
import math, random
random.seed(1)

class Rover(Entity):
    polygon = [(1, 0), (-0.6, 0.7), (-0.2, 0), (-0.6, -0.7)]
    def update(self, dt):
        self.x += self.pace * dt
        self.angle += 30 * dt

for number in range(1000):
    x, y = (number % 32 - 15.5) * 7, (number // 32 - 15.5) * 7
    if number * ${scripted} % 1000 < ${scripted}:
        arena.add(Rover(x, y)).pace = random.uniform(-1, 1)
    else:
        arena.add(random.choice([Cone(x, y), Box(x, y), Wall(x, y, x + 2, y), Zone(x, y, 3, 3)]))

eyes = [car.add_sensor(angle) for angle in (-60, -25, 0, 25, 60)]

def driver():
    while True:
        room = [eye.distance for eye in eyes]
        car.steering = (room[3] + room[4] - room[0] - room[1]) / 20 + 0.1
        car.throttle = 0.5 if room[2] > 1 else -1
        yield

arena.drive(driver())
`;

/** The mean over a whole run, so that collections and rebuilds count. Each step also makes its frame for the page. */
async function timeSteps(source: string): Promise<number> {
  const level = await Level.start(LIBRARY);
  level.load(source);
  level.frame();
  const start = performance.now();
  for (let step = 0; step < STEPS; step++) {
    level.step(HANDS_OFF);
    const { failure } = level.frame();
    if (failure) throw new Error(`The crowded level failed at line ${failure.line}: ${failure.message}`);
  }
  const milliseconds = (performance.now() - start) / STEPS;
  level.dispose();
  return milliseconds;
}

async function timeLocate(rings: number[][][]): Promise<number> {
  const polygon = new Polygon(rings);
  const points = pointsWithin(polygon.bounds, 16_000);
  const locate = oneByOne('hitlab', points.length, (index) => polygon.locate(points[index]).length);
  const [{ millisecondsEach }] = await timeInTurns([locate], points.length, { rounds: 3, milliseconds: 200 });
  polygon.dispose();
  return millisecondsEach;
}

export async function studyPlanar(): Promise<CostFinding[]> {
  const findings: CostFinding[] = [];
  for (const [name, make] of Object.entries({ 'a coast': coast, 'a spiky star': spikyStar })) {
    for (const corners of [1000, 10_000, 100_000]) {
      const what = `\`locate\` on ${name} of ${corners.toLocaleString('en')} corners`;
      findings.push({ what, milliseconds: await timeLocate(make(corners)) });
    }
  }
  for (const scripted of [0, 100, 1000]) {
    const runs = [];
    for (let round = 0; round < 3; round++) runs.push(await timeSteps(crowdedLevel(scripted)));
    const what = `An arena step: a driver and 1,000 entities, ${scripted.toLocaleString('en')} of them moved by Python`;
    findings.push({ what, milliseconds: Math.min(...runs), limit: scripted < 1000 ? STEP_LIMIT_MS : undefined });
  }
  return findings;
}
