// The peer is the same work in a world that nobody records. Recording should add less than a tenth.

import { Character, Marble, Mesh, type Ray, World } from '../../www/src/core/index.js';
import { record } from '../../www/src/inspect/recording/recording.js';
import { scatter } from '../inputs/crowds.js';
import { benchMesh, bumpyRing, rollingLand, type Triangles } from '../inputs/meshes.js';
import { type Rays, randomRays } from '../inputs/rays.js';
import { hitlabBatches, hitlabCalls } from '../peers/hitlab.js';
import { type Contender, oneByOne } from '../race.js';
import type { Row } from '../row.js';

/** Few, so that there are many rounds: the difference to be measured is small. */
const OPERATIONS = 1600;
/** So that the ring has wrapped round before the timing begins. */
const FRAMES = 20;
const CAPSULE = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;
const PROBE = { type: 'sphere', radius: 2 } as const;

interface Place {
  name: string;
  makeWorld(): World;
  rays: Rays;
  works: Record<string, (world: World, rays: Rays) => Contender>;
}

/** Asks about a point some way along each ray. */
function atPoints(rays: Rays, along: number, ask: (point: Ray['origin'], index: number) => number): Contender {
  const point: Ray['origin'] = [0, 0, 0];
  return oneByOne('hitlab', OPERATIONS, (index) => {
    for (let axis = 0; axis < 3; axis++) point[axis] = rays[6 * index + axis] + along * rays[6 * index + 3 + axis];
    return ask(point, index);
  });
}

/** With a mesh each, the two worlds would differ by where their triangles happen to lie in memory. */
function worldsSharing({ positions, indices }: Triangles): () => World {
  const mesh = new Mesh({ positions, indices });
  return () => {
    const world = new World();
    world.add({ shape: { type: 'mesh', mesh } });
    return world;
  };
}

const raycast = (world: World, rays: Rays) => hitlabCalls(rays, (ray) => world.raycast(ray));

function ring(): Place {
  const source = benchMesh('ring', bumpyRing(90_000));
  return {
    name: 'mesh',
    makeWorld: worldsSharing(source),
    rays: randomRays(source.focus, OPERATIONS),
    works: {
      raycast,
      raycastBatch: hitlabBatches,
      sphereCast: (world, rays) => hitlabCalls(rays, (ray) => world.sphereCast(ray, 0.05)),
      closestPoint: (world, rays) => atPoints(rays, 1, (point) => world.closestPoint(point)?.distance ?? 0),
    },
  };
}

function crowd(): Place {
  const { bodies, focus } = scatter('crowd', 10_000);
  return {
    name: 'crowd',
    makeWorld() {
      const world = new World();
      for (const body of bodies) world.add(body);
      return world;
    },
    rays: randomRays(focus, OPERATIONS),
    works: {
      raycast,
      shapeCast: (world, rays) => hitlabCalls(rays, (ray) => world.shapeCast(ray, { shape: CAPSULE })),
      overlaps: (world, rays) => atPoints(rays, 130, (position) => world.overlaps({ shape: PROBE, position }).length),
    },
  };
}

/** Each walk or roll begins again after this many steps, so that both worlds do the same. */
const STEPS_A_RUN = 50;

function hills(): Place {
  const land = rollingLand(50_000);
  const startOf = (step: number) => [((step / STEPS_A_RUN) % 40) - 20, 2, 3];
  return {
    name: 'hills',
    makeWorld: worldsSharing(land),
    rays: new Float64Array(),
    works: {
      'Character.move'(world) {
        const character = new Character(world, world.add({ shape: CAPSULE }));
        return oneByOne('hitlab', OPERATIONS, (step) => {
          if (step % STEPS_A_RUN === 0) world.update(character.body, { position: startOf(step) });
          return character.move([0.05, -0.3, 0]).position[1];
        });
      },
      'Marble.step'(world) {
        const marble = new Marble(world);
        return oneByOne('hitlab', OPERATIONS, (step) => {
          if (step % STEPS_A_RUN === 0) {
            Object.assign(marble, { position: startOf(step), velocity: [3, -4, 0], angularVelocity: [0, 0, 0] });
          }
          marble.step(1 / 60);
          return marble.position[1];
        });
      },
    },
  };
}

/** Each slice of the work is a frame. */
function recorded(world: World, contender: Contender): Contender {
  const recording = record(world, { frames: FRAMES });
  const run = (from: number, to: number) => {
    contender.run(from, to);
    recording.frame();
  };
  // The first frames allocate the tape. A game pays for that once, and the timing should not.
  for (let frame = 0; frame < 2 * FRAMES; frame++) run(0, OPERATIONS / 16);
  return { ...contender, run, isBatch: true };
}

export const row: Row = {
  id: 'recording',
  order: 200,
  work: 'Queries and moves while they are recorded',
  target: 0.91,
  *races() {
    for (const makePlace of [ring, crowd, hills]) {
      const { name, makeWorld, rays, works } = makePlace();
      for (const [variant, work] of Object.entries(works)) {
        const watched = makeWorld();
        const plain = makeWorld();
        const peer = { ...work(plain, rays), name: 'hitlab, not recorded', isBatch: true };
        const hitlab = recorded(watched, work(watched, rays));
        yield { subject: name, variant, operations: OPERATIONS, hitlab, peers: [peer], tolerance: 0 };
        watched.dispose();
        plain.dispose();
      }
    }
  },
};
