import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../../../bench/inputs/random.js';
import { Camera, Carry, GravityGun, initWorld, Walker } from '../../../src/core/index.js';
import { FIXED, THINGS } from '../../../src/lab-kit/room/layers.js';
import { SCENE as CROSSHAIR } from '../../../src/labs/picking/crosshair/scene.js';
import { SCENE as CURSOR } from '../../../src/labs/picking/cursor/scene.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(initWorld);

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return { live, world: live.world, idOf: (name: string) => live.body(name)?.id ?? 0 };
}

test.each([1, 2, 3, 4])('wild play with seed %i leaves nothing in or beyond a wall', (seed) => {
  const { live, world, idOf } = open(CROSSHAIR);
  const player = idOf('player');
  const things = live.bodies.map(({ id }) => id).filter((id) => world.body(id).layers & THINGS);
  const walker = new Walker(world, player);
  const gun = new GravityGun(world, { movable: THINGS, holder: player });
  const numbers = new Random(seed);
  const random = () => numbers.between(-1, 1);

  for (let round = 0; round < 40; round++) {
    const { position } = world.body(things[round % things.length]);
    gun.pull({ origin: [position[0], position[1] + 1, position[2]], direction: [0, -1, 0] });
    const move = [random(), random()];
    for (let frame = 0; frame < 30; frame++) {
      const input = { move, look: [random(), random() / 2], mask: THINGS | FIXED, exclude: gun.held };
      const ray = walker.step(0.1, input);
      if (frame === 20) gun.throw(ray.direction.map((part) => part * 100));
      gun.step(0.1, ray);
    }
    for (const id of [player, ...things]) {
      const [x, y, z] = world.body(id).position;
      expect(Math.max(Math.abs(x), Math.abs(z), Math.abs(y - 1.4) + 3.6), live.nameOf(id)).toBeLessThan(5);
      expect(world.contacts(id, { mask: FIXED })[0]?.depth ?? 0, live.nameOf(id)).toBeLessThan(1e-3);
    }
  }
});

test.each([
  ['red', 2.4],
  ['green', -3.5],
  ['blue', 2.4],
])('the %s mug can be carried round the shelf to its mat, within the view', (color, side) => {
  const { live, world, idOf } = open(CURSOR);
  const camera = new Camera({ ...live.camera, aspect: 1.6 });
  const [mug, mat] = [idOf(`${color} mug`), world.body(idOf(`${color} mat`)).position];
  const placeOf = (point: number[]) => camera.project(point).slice(0, 2);
  const start = world.body(mug).position;
  const carry = new Carry(world, camera, mug, placeOf(start));
  for (const [x, y] of [
    [start[0], 1.6],
    [side, 1.6],
    [side, 2.7],
    [mat[0], 2.7],
  ]) {
    expect(Math.abs(placeOf([x, y, 0])[0])).toBeLessThan(1);
    carry.follow(camera, placeOf([x, y, 0]), { collide: true, mask: THINGS | FIXED });
  }
  const { position } = world.fall(mug, [0, 0, 0], 1, { mask: FIXED });
  expect(position[0]).toBeCloseTo(mat[0], 0);
  expect(position[1]).toBeCloseTo(2.45, 1);
});
