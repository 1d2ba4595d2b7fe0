import { expect, test } from 'vitest';
import { Camera, init, Marble, Mesh, World } from '../../../src/core/index.js';
import { initFigure, NotLoaded, onDemand } from '../../../src/core/on-demand.js';
import { memory } from '../../../src/core/runtime/instances.js';
import { alongZ, ball, cube } from './shapes.js';

test("what was made in a figure's subset goes on working when the whole core arrives", async () => {
  await initFigure();
  const subsetMemory = memory();
  const world = new World();
  const second = new World();
  const camera = new Camera({ position: [0, 0, -1], target: [0, 0, 1] });
  const kept = new Mesh(cube);
  const dropped = new Mesh(cube);
  const soup = { positions: Array.from({ length: 900 }, (_, index) => Math.sin(index * index)) };
  const plain = new Mesh(soup);
  const shapes = [
    ball,
    { type: 'box', halfExtents: [1, 0.5, 0.25] },
    { type: 'capsule', radius: 0.5, halfHeight: 1 },
    { type: 'quad', halfExtents: [1, 2] },
    { type: 'triangle', a: [-1, -1, 0], b: [1, -1, 0], c: [0, 1, 0] },
    { type: 'mesh', mesh: dropped },
    { type: 'mesh', mesh: kept },
    { type: 'plane' },
  ];
  // One slot is used twice, and one is left empty.
  const gone = [world.add({ shape: ball }), world.add({ shape: ball })];
  world.remove(gone[0]);
  const placing = { rotation: [0.1, 0.2, 0.3, 1], scale: [2, 2, 2], layers: 2 ** 31 + 1, friction: 0.25 };
  const ids = shapes.map((shape, index) => world.add({ shape, position: [0, 0, 10 * (index + 1)], ...placing }));
  world.remove(gone[1]);
  const sharer = second.add({ shape: { type: 'mesh', mesh: kept } });
  dropped.dispose();
  const answers = () => ({
    bodies: ids.map((id) => [world.body(id), world.bounds(id)]),
    hits: world.raycastAll(camera.ray([0, 0])),
    verdicts: world.explain({ type: 'sphereCast', ...alongZ, radius: 0.5 }).verdicts,
    triangles: kept.triangleCount,
  });
  const before = answers();
  expect(before.hits.length).toBeGreaterThan(6);
  expect(() => world.pick(alongZ)).toThrow(NotLoaded);
  expect(() => new Marble(world)).toThrow('await init()');

  await init();
  expect(memory()).not.toBe(subsetMemory);
  expect(answers()).toEqual(before);
  expect(plain.treeBoxes(plain.treeDepth)).toEqual(new Mesh(soup).treeBoxes(plain.treeDepth));
  expect(world.pick(alongZ, { blockers: 0 }).body).toBe(ids[0]);
  expect([...ids, ...gone]).not.toContain(world.add({ shape: ball }));
  expect(gone.map((id) => world.has(id))).toEqual([false, false]);
  const top = second.bounds(sharer).max[1];
  kept.update(Array.from(cube.positions, (coordinate) => 2 * coordinate));
  expect(second.bounds(sharer).max[1]).toBe(2 * top);
});

test('a module on demand says how to load it, until it is there', async () => {
  const part = onDemand(async () => 'marks');
  const { load } = await Promise.resolve()
    .then(part.get)
    .catch((error) => error);
  await load();
  expect(part.get()).toBe('marks');
});
