// Checks that a character on seeded random walks with jumps never crosses a surface or gets stuck, in each level of a
// folder:
//   npm run check:walks -- <folder>

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Random } from '../bench/inputs/random.js';
import type { Bounds, Character, Vec3, World } from '../www/src/core/index.js';
import { distance, scale } from '../www/src/math/vector.js';
import { Failure } from './lib/commands.js';
import { buildWasm } from './lib/wasm.js';

const STEPS = 100_000;
/** It starts again somewhere else this often, and whenever it falls off the level. */
const STEPS_A_WALK = 1000;
const LONGEST_FALL_SECONDS = 10;
const LEVEL = 1;
const SHAPES = [
  { type: 'capsule', radius: 0.3, halfHeight: 0.6 },
  { type: 'box', halfExtents: [0.3, 0.9, 0.3] },
] as const;

await buildWasm();
const hitlab = await import('../www/src/core/index.js');
const { loadMesh } = await import('../www/src/formats/index.js');
await hitlab.init();

/** A place above the level that has some of the level under it. */
function startIn(world: World, { min, max }: Bounds, random: Random): Vec3 {
  for (;;) {
    const origin: Vec3 = [random.between(min[0], max[0]), max[1] + 1, random.between(min[2], max[2])];
    if (world.raycast({ origin, direction: [0, -1, 0] }, { mask: LEVEL })) return origin;
  }
}

function isStuck(character: Character, position: Vec3, grounded: boolean): boolean {
  const ways = [
    [0.1, 0, 0],
    [-0.1, 0, 0],
    [0, 0, 0.1],
    [0, 0, -0.1],
    [0, grounded ? 0.1 : -0.1, 0],
  ];
  return ways.every((way) => distance(character.explain(way).position, position) < 0.01);
}

/** One walk. Adds its steps and its faults to `counts`. */
function walk(world: World, bounds: Bounds, random: Random, counts: Record<string, number>): void {
  let position = startIn(world, bounds, random);
  const shape = SHAPES[Math.floor(random.between(0, SHAPES.length))];
  const seconds = 1 / [30, 60, 144][Math.floor(random.between(0, 3))];
  const body = world.add({ shape, position, layers: 2 });
  const character = new hitlab.Character(world, body);
  const velocity: Vec3 = [0, 0, 0];
  let secondsInAir = 0;
  for (let step = 0; step < STEPS_A_WALK && position[1] > bounds.min[1] - 1; step++) {
    velocity[1] -= 9.81 * seconds;
    const moved = character.move(scale(velocity, seconds));
    secondsInAir = moved.grounded ? 0 : secondsInAir + seconds;
    counts.steps++;
    if (moved.grounded) counts.grounded++;
    if (world.linecast(position, moved.position, { mask: LEVEL }) || world.contacts(body).length > 0) counts.crossed++;
    position = moved.position;
    const isDue = step % 50 === 0;
    if (secondsInAir > LONGEST_FALL_SECONDS || (isDue && isStuck(character, position, moved.grounded))) counts.stuck++;
    if (moved.grounded) velocity[1] = random.between(0, 60) < 1 ? 5 : 0;
    if (moved.grounded && random.between(0, 15) < 1) {
      velocity[0] = random.between(-3, 3);
      velocity[2] = random.between(-3, 3);
    }
  }
  character.dispose();
  world.remove(body);
}

async function isWalkable(folder: string, name: string): Promise<boolean> {
  const { positions, indices } = await loadMesh(readFileSync(join(folder, name)), { name });
  const mesh = new hitlab.Mesh({ positions, indices });
  const world = new hitlab.World();
  world.add({ shape: { type: 'mesh', mesh }, layers: LEVEL });
  const random = new Random(1);
  const counts = { steps: 0, grounded: 0, crossed: 0, stuck: 0 };
  while (counts.steps < STEPS) walk(world, mesh.bounds, random, counts);
  const { steps, grounded, crossed, stuck } = counts;
  console.log(
    `${name}: of ${steps} steps, ${grounded} were grounded, ${crossed} crossed a surface and ${stuck} were stuck`,
  );
  return grounded > 0 && crossed + stuck === 0;
}

if (!process.argv[2]) throw new Failure('Name a folder of .glb levels: npm run check:walks -- <folder>');
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
const levels = readdirSync(folder).filter((name) => name.endsWith('.glb'));
if (levels.length === 0) throw new Failure(`There is no .glb level in ${folder}.`);
for (const name of levels) {
  if (!(await isWalkable(folder, name))) process.exitCode = 1;
}
