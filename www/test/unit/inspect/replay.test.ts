// What a world's calls depend on, besides its bodies: what its movers remember, and the shapes of its trees.

import { SphereGeometry, TorusKnotGeometry } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { Character, init, Marble, Mesh, World } from '../../../src/core/index.js';
import { Recording, type RecordOptions, record } from '../../../src/inspect/index.js';
import { cube } from '../core/shapes.js';

beforeAll(init);

const CAPSULE = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;

interface Game {
  world: World;
  frame(n: number): void;
}

/** Plays `before` frames, and then records `count` more. */
function recordOf({ world, frame }: Game, before: number, count: number, options?: RecordOptions): Recording {
  for (let n = 0; n < before; n++) frame(n);
  const recording = record(world, options);
  for (let n = before; n < before + count; n++) {
    frame(n);
    recording.frame();
  }
  return recording;
}

/** The ferry moves after its rider, so a recording begins with a move that the rider has not yet felt. */
function ferryRide(): Game {
  const world = new World();
  const ferry = world.add({ shape: { type: 'box', halfExtents: [3, 0.1, 3] } });
  const rider = new Character(world, world.add({ shape: CAPSULE, position: [1, 1.001, 0] }));
  const frame = (n: number) => {
    if (n % 3 !== 1) rider.move([0.01 * Math.sin(n), -0.1, 0]);
    world.update(ferry, { position: [n / 50, 0, 0], rotation: [0, Math.sin(n / 90), 0, Math.cos(n / 90)] });
  };
  return { world, frame };
}

/** Walls close on a character from several sides at once, among bodies that keep the tree of bodies changing. */
function crowd(): Game {
  const world = new World();
  world.add({ shape: { type: 'plane' } });
  const walls = Array.from({ length: 12 }, () =>
    world.add({ shape: { type: 'box', halfExtents: [0.4, 1, 0.1] }, position: [0, 9, 0] }),
  );
  const player = new Character(world, world.add({ shape: CAPSULE, position: [0, 0.901, 0] }));
  const frame = (n: number) => {
    for (const [index, wall] of walls.entries()) {
      const angle = 0.9 * (index % 3) + n / 40;
      const radius = index < 3 ? 0.9 - (n % 15) / 16 : 2 + ((n * index) % 7);
      const position = [radius * Math.sin(angle), 1, radius * Math.cos(angle)];
      world.update(wall, { position, rotation: [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)] });
    }
    if (n % 15 === 0) world.update(player.body, { position: [0, 0.901, 0] });
    player.move([0, -0.1, 0]);
  };
  return { world, frame };
}

/** A floor and walls of cubes, whose seams tie. Bodies that jump about overhead keep changing the tree of bodies. */
function tiledRoom(): Game {
  const world = new World();
  const shape = { type: 'mesh', mesh: new Mesh(cube) } as const;
  for (let index = 0; index < 49; index++) {
    const cell = (index * 20) % 49;
    const x = (cell % 7) - 3;
    const z = Math.floor(cell / 7) - 3;
    world.add({ shape, position: [x, -0.5, z] });
    if (Math.max(Math.abs(x), Math.abs(z)) === 3) world.add({ shape, position: [x, 0.5, z] });
  }
  const birds = Array.from({ length: 8 }, () => world.add({ shape, position: [0, 9, 0] }));
  const box = { type: 'box', halfExtents: [0.3, 0.9, 0.3] } as const;
  const player = new Character(world, world.add({ shape: box, position: [0, 1, 0] }));
  const crate = world.add({ shape: box, position: [1, 1, 1] });
  const frame = (n: number) => {
    for (const bird of birds) world.update(bird, { position: [4 * Math.sin(n * bird), 5, 4 * Math.cos(n + bird)] });
    const stride = n % 5 === 0 ? 3 : 0.2;
    player.move([stride * Math.sin(n / 6), -0.1, stride * Math.cos(n / 7)]);
    world.moveAndSlide(crate, [stride * Math.cos(n / 5), -0.1, stride * Math.sin(n / 8)]);
  };
  return { world, frame };
}

/** Its frames are no whole number of inner steps, and some take no time. A quick bat passes now and then. */
function unevenMarble(): Game {
  const world = new World();
  world.add({ shape: { type: 'plane' }, restitution: 0.8 });
  const bat = world.add({ shape: { type: 'box', halfExtents: [0.2, 2, 9] }, position: [-2, 2, 0] });
  const marble = new Marble(world, { position: [0, 1, 0], angularVelocity: [1, 2, 3] });
  const frame = (n: number) => {
    if (n % 40 >= 20) world.update(bat, { position: [-2 + 0.2 * (n % 20), 2, 0] });
    if (n % 40 === 0) marble.position = [0, 1, 0];
    marble.step(n % 7 === 6 ? 0 : 0.0137, { push: [0, 0, Math.sin(n)] });
  };
  return { world, frame };
}

/** Two meshes that cross. One is twisted far from the shape that its tree was built for. */
function twistedMesh(handOver = (mesh: Mesh) => mesh): Game {
  const [knot, ball] = [new TorusKnotGeometry(1, 0.3, 24, 5), new SphereGeometry(1, 8, 6)].map((geometry) => ({
    positions: geometry.attributes.position.array,
    indices: geometry.index?.array,
  }));
  const twisted = (n: number) => new TorusKnotGeometry(1 + n / 90, 0.3, 24, 5, 3, 2).attributes.position.array;
  const original = new Mesh(knot);
  const mesh = handOver(original);
  const world = new World();
  const body = world.add({ shape: { type: 'mesh', mesh } });
  world.add({ shape: { type: 'mesh', mesh: new Mesh(ball) }, position: [0.4, 0.9, 0.3] });
  const frame = (n: number) => {
    if (n % 4 === 1 && mesh === original) mesh.update(twisted(n));
    world.contacts(body);
  };
  return { world, frame };
}

function twistedElsewhere(): Game {
  return twistedMesh((mesh) => {
    mesh.update(new TorusKnotGeometry(1, 0.3, 24, 5, 3, 2).attributes.position.array);
    return Mesh.deserialize(mesh.serialize());
  });
}

describe.each([
  ['a character on a ferry', ferryRide, 900],
  ['a character among moving walls', crowd, 120],
  ['a character in a room of tiles', tiledRoom, 24],
  ['a marble with uneven steps', unevenMarble, 150],
  ['a deformed mesh against another', twistedMesh, 6],
  ['a mesh that was deformed and then serialised', twistedElsewhere, 3],
])('%s replays exactly', (_, game, length) => {
  const moments = Array.from({ length: Math.min(length, 42) }, (_, index) => index);

  test('whenever the recording begins', () => {
    for (const before of moments) {
      const { checked, differences } = recordOf(game(), before, 4).replay();
      expect(differences, `after ${before} frames`).toEqual([]);
      expect(checked).toBeGreaterThanOrEqual(2);
    }
  });

  test('whichever frames have been dropped', () => {
    const { world, frame } = game();
    const stride = Math.ceil(length / 12);
    const recording = record(world, { frames: 3 });
    for (let n = 0; n < length; n++) {
      frame(n);
      recording.frame();
      if (n % stride === 0) expect(recording.replay().differences, `at frame ${n}`).toEqual([]);
    }
  });

  test('from its file', async () => {
    const opened = await Recording.open(await recordOf(game(), 3, length, { frames: 6 }).save());
    const { checked, differences } = opened.replay();
    expect(differences).toEqual([]);
    expect(checked).toBeGreaterThanOrEqual(3);
  });
});

test('a tree that this release cannot read is built again', async () => {
  const opened = await Recording.open(await recordOf(twistedMesh(), 3, 2).save());
  const trees = opened.read().start.flatMap((call) => {
    const shape = call.type === 'add' ? call.fields.shape : undefined;
    return (shape && 'shared' in shape && shape.shared.kind === 'mesh' && shape.shared.tree) || [];
  });
  // The mesh that was never updated needs none.
  expect(trees).toHaveLength(1);
  trees[0][0] = 0;
  const { checked, differences } = opened.replay();
  expect(checked).toBe(2);
  expect(differences.filter(({ message }) => message.includes('refused'))).toEqual([]);
});

test.each([
  ['cut short', (memory: number[]) => memory.pop()],
  ['not finite', (memory: number[]) => memory.fill(Number.POSITIVE_INFINITY)],
])('a memory that is %s is reported', async (_, damage) => {
  const ride = await Recording.open(await recordOf(ferryRide(), 2, 1).save());
  const roll = await Recording.open(await recordOf(unevenMarble(), 2, 1).save());
  for (const recording of [ride, roll]) {
    const [[call]] = recording.read().frames;
    if ('memory' in call && call.memory) damage(call.memory);
    expect(recording.replay().differences).toMatchObject([{ index: 0, message: expect.stringMatching(/memory must/) }]);
  }
});
