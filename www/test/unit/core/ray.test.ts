// `raycast` has its own way into the core and out of it. `raycastAll` takes the general one, and must agree.

import { beforeAll, expect, test } from 'vitest';
import { type Hit, type HitOptions, initWorld, Mesh, type RayLike, World } from '../../../src/core/index.js';

let world: World;

beforeAll(async () => {
  await initWorld();
  world = new World();
  const mesh = new Mesh({ positions: [-1, -1, 5, 3, -1, 5, -1, 3, 5] });
  world.add({ shape: { type: 'sphere', radius: 1 }, position: [0, 0, -0.5], layers: 2 });
  world.add({ shape: { type: 'mesh', mesh } });
  world.add({ shape: { type: 'sphere', radius: 1 }, position: [0, 0, -5], sensor: true });
});

const ray: RayLike = { origin: [0.25, 0.125, -9], direction: [0, 0, 2] };

test('each option alone gives the first hit of raycastAll, and is forgotten by the next ray', () => {
  const plain = world.raycast(ray);
  const inside: RayLike = { origin: [0, 0, 0], direction: [0, 0, 1] };
  const past: RayLike = { origin: [0, 0, 2], direction: [0, 0, 1] };
  const cases: [RayLike, HitOptions][] = [
    [ray, { mask: 1 }],
    [ray, { exclude: [world.ids()[0]] }],
    [ray, { filter: (id) => id !== world.ids()[0] }],
    [ray, { sensors: true }],
    [ray, { minDistance: 8.5 }],
    [ray, { maxDistance: 1 }],
    [past, { backFaces: false }],
    [inside, { solid: false }],
  ];
  for (const [cast, options] of cases) {
    const expected = world.raycastAll(cast, options)[0] ?? null;
    expect(expected).not.toEqual(world.raycast(cast));
    expect(world.raycast(cast, options)).toStrictEqual(expected);
    expect(world.raycast(ray)).toStrictEqual(plain);
    expect(world.raycast(ray, { into: {} as Hit })).toStrictEqual(plain);
  }
});

test('an option that is inherited counts', () => {
  class Near {
    get maxDistance() {
      return 1;
    }
  }
  expect(world.raycast(ray, new Near())).toBeNull();
});

test('every kind of vector gives the same hit', () => {
  const [expected] = world.raycastAll(ray);
  expect(world.raycast({ origin: { x: 0.25, y: 0.125, z: -9 }, direction: { x: 0, y: 0, z: 2 } })).toEqual(expected);
  expect(world.raycast({ origin: Float32Array.of(0.25, 0.125, -9), direction: [0, 0, 2] })).toEqual(expected);
});

test('an id too large for a small integer comes back whole', () => {
  const reused = new World();
  const body = { shape: { type: 'sphere', radius: 1 } } as const;
  for (let round = 0; round < 300; round++) reused.remove(reused.add(body));
  const id = reused.add(body);
  expect(id).toBeGreaterThan(2 ** 32);
  expect(reused.raycast(ray)?.body).toBe(id);
});
