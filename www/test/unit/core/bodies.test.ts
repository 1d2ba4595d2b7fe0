import { Matrix4 } from 'three';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import {
  Camera,
  CycleSelector,
  HeightField,
  Hull,
  init,
  Mesh,
  NearestSelector,
  Walker,
  World,
} from '../../../src/core/index.js';
import { alongZ, ball, cube } from './shapes.js';

beforeAll(init);

const LEANING = [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 2, 0, 0, 0, 5, 1];

/** Balls along z, from 3 on. */
function row(count: number) {
  const world = new World();
  const ids = Array.from({ length: count }, (_, at) => world.add({ shape: ball, position: [0, 0, 3 * at + 3] }));
  return { world, ids };
}

describe('a body', () => {
  test('keeps its name and userData through changes, and a refused change keeps neither', () => {
    const world = new World();
    const userData = { health: 3 };
    const id = world.add({ shape: ball, name: 'orc', userData });
    world.update(id, { position: [1, 0, 0] });
    expect(() => world.update(id, { name: 'elf', scale: [0, 0, 0] })).toThrow(/scale/);
    expect(world.body(id)).toMatchObject({ name: 'orc', shape: ball, sensor: false });
    expect(world.body(id).userData).toBe(userData);
    world.update(id, { userData: null, sensor: true });
    expect(world.body(id)).toMatchObject({ name: 'orc', userData: null, sensor: true });

    world.remove(id);
    expect(world.body(world.add({ shape: ball }))).not.toHaveProperty('name');
  });

  test('is listed by ids, ascending', () => {
    const { world, ids } = row(3);
    world.remove(ids[0]);
    const newer = world.add({ shape: ball });
    expect(world.ids()).toEqual([ids[1], ids[2], newer]);
  });

  test('can be added again from what body gives, in every shape', () => {
    const world = new World();
    const shapes = [
      ball,
      { type: 'box', halfExtents: [1, 2, 3] },
      { type: 'capsule', radius: 1, halfHeight: 2 },
      { type: 'plane' },
      { type: 'quad', halfExtents: [1, 2] },
      { type: 'triangle', a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0] },
      { type: 'mesh', mesh: new Mesh(cube) },
    ];
    for (const shape of shapes) {
      const state = world.body(world.add({ shape, rotation: [1, 2, 3, 4], layers: 2 ** 31, name: 'a', sensor: true }));
      expect(state).toMatchObject({ type: shape.type, shape, layers: 2 ** 31 });
      expect(world.body(world.add(state))).toEqual(state);
    }
  });

  test('can be added again after its mesh was disposed, and goes on sharing it', () => {
    const mesh = new Mesh(cube);
    const world = new World();
    const [first, second] = [0, 9].map((x) => world.add({ shape: { type: 'mesh', mesh }, position: [x, 0, 5] }));
    expect(world.body(first).shape.mesh).toBe(mesh);
    mesh.dispose();
    const state = world.body(first);
    expect(world.body(second).shape.mesh).toBe(state.shape.mesh);

    const other = new World();
    other.add(state);
    state.shape.mesh.update(cube.positions.map((coordinate) => 2 * coordinate));
    expect([world, other].map((each) => each.raycast(alongZ).distance)).toEqual([3, 3]);
    state.shape.mesh.dispose();
    expect(world.body(second).shape.mesh.triangleCount).toBe(12);
  });

  test('can be added again after its hull or its height field was disposed', () => {
    const world = new World();
    const heightfield = new HeightField({ heights: [0, 1, 2, 3], columns: 2, rows: 2, size: [1, 1] });
    for (const [type, data] of Object.entries({ hull: new Hull(cube), heightfield })) {
      const id = world.add({ shape: { type, [type]: data }, matrix: LEANING });
      data.dispose();
      expect(world.bounds(world.add(world.body(id)))).toEqual(world.bounds(id));
    }
  });

  test('takes a matrix, and keeps its shear when it moves', () => {
    const world = new World();
    const id = world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, matrix: LEANING });
    expect(world.body(id)).toMatchObject({ position: [0, 0, 5], scale: [1, 1, 2], shear: [0.5, 0, 0] });
    world.update(id, { position: [5, 0, 0] });
    const copy = new World();
    copy.add(world.body(id));
    expect(copy.raycast({ origin: [0, 0.5, 0], direction: [1, 0, 0] }).distance).toBeCloseTo(4.25, 12);
    world.update(id, { matrix: new Matrix4() });
    expect(world.body(id)).not.toHaveProperty('shear');
  });

  test.each([
    [/shear must be zero.*sphere/, { matrix: LEANING.with(10, 1) }],
    [/matrix takes the place of position/, { matrix: LEANING, position: [0, 0, 0] }],
    [/matrix must be 16 numbers/, { matrix: LEANING.slice(4) }],
    [/by columns/, { matrix: LEANING.with(3, 7) }],
    [/name must be a string/, { name: 7 }],
    [/sensor must be true or false/, { sensor: 1 }],
  ])('is refused: %s', (message, fields) => {
    expect(() => new World().add({ shape: ball, ...fields })).toThrow(message);
  });
});

describe('filter', () => {
  test('is asked once about each body that matters, and may use the world', () => {
    const { world, ids } = row(500);
    const filter = vi.fn(
      (id) => world.body(id).position[2] > 300 && world.raycast(alongZ, { filter: () => true }) !== null,
    );
    expect(world.raycast(alongZ, { filter }).body).toBe(ids[100]);
    const asked = filter.mock.calls.flat();
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked.length).toBeLessThan(400);
  });

  test('leaves out what exclude would, in every query', () => {
    const { world, ids } = row(40);
    const exclude = ids.filter((_, at) => at % 7 !== 5);
    const filter = (id) => !exclude.includes(id);
    const camera = new Camera({ target: [0, 0, 1] });
    const probe = { shape: { type: 'box', halfExtents: [1, 1, 200] } };
    const answers = (options) => [
      world.raycast(alongZ, options),
      world.raycastAll(alongZ, options),
      world.raycastAny(alongZ, { ...options, maxDistance: 9 }),
      world.linecast([0, 0, 0], [0, 0, 99], options),
      world.raycastBatch([0, 0, 0, 0, 0, 1, 0, 0, 50, 0, 0, -1], options),
      world.sphereCast(alongZ, 0.5, options),
      world.sphereCastAll(alongZ, 0.5, options),
      world.closestPoint([0, 0, 0], options),
      world.containsPoint([0, 0, 3], options),
      world.contacts(probe, options),
      world.overlaps(probe, options),
      world.pick(alongZ, options).bodies,
      world.selectTarget(camera, { ...options, radius: 1, range: 99 }),
      new NearestSelector().select(world, camera, { to: [0, 0] }, options),
      world.explain({ type: 'raycast', ...alongZ, options }).verdicts.map(({ outcome }) => outcome),
    ];
    expect(answers({ filter })).toEqual(answers({ exclude }));
  });

  test('sees a moving body where it started, and the move is made once', () => {
    const { world, ids } = row(3);
    const player = world.add({ shape: ball });
    const filter = (id) => id === ids[2] && world.body(player).position[2] === 0;
    expect(world.moveAndSlide(player, [0, 0, 20], { filter }).position[2]).toBeCloseTo(7, 2);
    world.update(player, { position: [0, 0, 0] });
    expect(world.fall(player, [0, 0, 40], 0.1, { filter: () => false }).position[2]).toBeCloseTo(4, 6);
    world.update(player, { position: [0, 0, 1] });
    new Walker(world, player, { speed: 10 }).step(0.1, { move: [0, -1], filter: () => false });
    expect(world.body(player).position[2]).toBeCloseTo(2, 6);
  });

  test('may throw, which leaves the world as it was', () => {
    const { world, ids } = row(3);
    const filter = () => {
      throw new RangeError('mine');
    };
    expect(() => world.moveAndSlide(ids[0], [0, 0, 9], { filter })).toThrow(RangeError);
    expect(world.raycast(alongZ)).toMatchObject({ body: ids[0], distance: 2 });
  });
});

test('into is filled with what a new hit would hold', () => {
  const world = new World();
  world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, position: [0.2, 0.1, 5] });
  world.add({ shape: ball, position: [0, 0, -5] });
  const back = { origin: [0, 0, 0], direction: [0, 0, -1] };
  const into = world.raycast(back);
  const { point } = into;
  for (const ray of [alongZ, back, alongZ]) {
    expect(world.raycast(ray, { into })).toBe(into);
    expect(into).toEqual(world.raycast(ray));
    expect(world.sphereCast(ray, 0.3, { into })).toEqual(world.sphereCast(ray, 0.3));
  }
  expect(into.point).toBe(point);
  expect(world.raycast({ origin: [0, 0, 0], direction: [1, 0, 0] }, { into })).toBeNull();
});

test('the selectors keep between near and far only when they are given', () => {
  const { world, ids } = row(3);
  const distant = world.add({ shape: ball, position: [0, 0, 5000] });
  const cycle = (settings) => {
    const selector = new CycleSelector();
    const camera = new Camera({ target: [0, 0, 1], ...settings });
    return [0, 1, 2, 3].flatMap(() => selector.select(world, camera, { to: [0, 0] }));
  };
  expect(cycle({})).toEqual([...ids, distant]);
  expect(cycle({ near: 4.5, far: 7 })).toEqual(Array(4).fill(ids[1]));
});

describe('regions', () => {
  test('a brush and a lasso give triangles as a Uint32Array of their own', () => {
    const world = new World();
    const id = world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, position: [0, 0, -5] });
    const corner = world.trianglesIn(id, { shape: { type: 'sphere', radius: 0.1 }, position: [1, -1, -6] });
    const camera = new Camera();
    const outline = [-1, -1, 1, -1, 1, 1, -1, 1];
    expect(world.trianglesIn(id, { camera, outline }, { contained: true })).toHaveLength(12);
    expect(corner).toEqual(Uint32Array.of(0, 4, 10, 11));
    const points = [[0, 0], { x: 1, y: 0 }, [1, 1]];
    expect(world.overlaps({ camera, outline: points })).toEqual([id]);
    expect(world.overlaps({ camera, outline: points }, { contained: true })).toEqual([]);
    expect(() => world.trianglesIn(99, id)).toThrow(/names no body/);
  });

  test('a sensor reports what enters and leaves, and is seen only on request', () => {
    const { world, ids } = row(1);
    const zone = world.add({ shape: ball, position: [0, 0, 1.5], sensor: true });
    expect([undefined, { sensors: true }].map((options) => world.raycast(alongZ, options).body)).toEqual([
      ids[0],
      zone,
    ]);
    expect(world.explain({ type: 'raycast', ...alongZ }).verdicts[1]).toMatchObject({ outcome: 'sensor' });
    expect(world.sensorEvents()).toEqual({ entered: [[zone, ids[0]]], left: [] });
    world.remove(ids[0]);
    expect(world.sensorEvents()).toEqual({ entered: [], left: [[zone, ids[0]]] });
  });

  test.each([4, 400])('explain says why each of %i bodies is not among the overlaps', (count) => {
    const { world, ids } = row(count);
    world.update(ids[3], { layers: 2 });
    const probe = { shape: { type: 'sphere', radius: 2.5 }, position: [0, 0, 3] };
    const explain = (options) => world.explain({ type: 'overlaps', probe, options: { mask: 1, ...options } });
    expect(explain({}).result).toEqual(ids.slice(0, 2));
    expect(explain({}).verdicts.slice(0, 4)).toMatchObject([
      { outcome: 'hit' },
      { outcome: 'hit' },
      { outcome: 'missed', margin: 2.5, message: expect.stringMatching(/2\.5/), gap: { to: [0, 0, 8] } },
      { outcome: 'masked' },
    ]);
    expect(explain({ contained: true }).verdicts[1].message).toMatch(/not wholly inside/);
    expect(explain({ filter: (id) => id !== ids[0] }).result).toEqual([ids[1]]);
  });
});
