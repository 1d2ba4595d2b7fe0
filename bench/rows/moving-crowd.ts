import { type Vec3, World } from '../../www/src/core/index.js';
import type { Crowd } from '../inputs/crowds.js';
import { randomRays } from '../inputs/rays.js';
import { hitlabCalls } from '../peers/hitlab.js';
import { joltSceneRays } from '../peers/jolt/queries.js';
import { type JoltScene, joltCrowd } from '../peers/jolt/scenes.js';
import { rapierCrowd, rapierRays } from '../peers/rapier.js';
import type { Contender } from '../race.js';
import type { Row } from '../row.js';

const FRAMES = 16;
const RAYS = 1000;
const EVERY_NTH_BODY = 10;

type Move = [body: number, position: Vec3];

/** Every tenth body goes round a circle, by about half its own size a frame. */
function movesOf({ bodies }: Crowd, frame: number): Move[] {
  const moves: Move[] = [];
  for (let body = 0; body < bodies.length; body += EVERY_NTH_BODY) {
    const [x, y, z] = bodies[body].position;
    const angle = (2 * Math.PI * frame) / FRAMES + body;
    moves.push([body, [x + 2 * Math.cos(angle), y, z + 2 * Math.sin(angle)]]);
  }
  return moves;
}

function frameByFrame(frames: Move[][], move: (moves: Move[]) => void, cast: Contender): Contender {
  const run = (from: number, to: number) => {
    for (const moves of frames.slice(from, to)) {
      move(moves);
      cast.run(0, RAYS);
    }
  };
  return { ...cast, run };
}

/** Jolt only widens its tree's boxes when a body moves, so it needs no step before a query. */
function joltMover({ jolt, system, ids }: JoltScene): (moves: Move[]) => void {
  const bodies = system.GetPhysicsSystem().GetBodyInterfaceNoLock();
  const place = new jolt.RVec3(0, 0, 0);
  return (moves) => {
    for (const [body, [x, y, z]] of moves) {
      place.Set(x, y, z);
      bodies.SetPosition(ids[body], place, jolt.EActivation_DontActivate);
    }
  };
}

export const row: Row = {
  id: 'move',
  order: 80,
  work: 'Move 1,000 of those, then cast 1,000 rays',
  target: 4,
  async *races(inputs) {
    for (const crowd of inputs.crowds()) {
      const rays = randomRays(crowd.focus, RAYS);
      const frames = Array.from({ length: FRAMES }, (_, frame) => movesOf(crowd, frame));
      const world = new World();
      const ids = crowd.bodies.map((body) => world.add(body));
      const rapier = rapierCrowd(crowd);
      const jolt = await joltCrowd(crowd);
      const moveOurs = (moves: Move[]) => {
        for (const [body, position] of moves) world.update(ids[body], { position });
      };
      const moveRapier = (moves: Move[]) => {
        for (const [body, [x, y, z]] of moves) rapier.colliders[body].setTranslation({ x, y, z });
        rapier.world.step();
      };
      const castOurs = hitlabCalls(rays, (ray) => world.raycast(ray));
      yield {
        subject: crowd.name,
        operations: FRAMES,
        hitlab: frameByFrame(frames, moveOurs, castOurs),
        peers: [
          frameByFrame(frames, joltMover(jolt), joltSceneRays(jolt, rays)),
          frameByFrame(frames, moveRapier, rapierRays(rapier.world, rays, 'distance and normal')),
        ],
        tolerance: 0.02,
      };
      world.dispose();
      rapier.world.free();
      jolt.free();
    }
  },
};
