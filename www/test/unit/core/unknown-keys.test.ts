import { expect, test } from 'vitest';
import * as hitlab from '../../../src/core/index.js';
import { loadMesh } from '../../../src/formats/index.js';
import { alongZ, ball, cube } from './shapes.js';

const { Arena, Camera, Carry, GravityGun, Marble, Mesh, Polygon, RectangleSelector, Walker, World } = hitlab;
await hitlab.init();

const world = new World();
const id = world.add({ shape: ball, position: [0, 0, 5] });
const camera = new Camera({ target: [0, 0, 1] });
const rays = [0, 0, 0, 0, 0, 1];
const corners = [
  [0, 0],
  [1, 0],
  [0, 1],
];
const flatRay = { origin: [-1, 0.5], direction: [1, 0] };

test.each([
  ['quaternion', 'rotation', (keys) => world.add({ shape: ball, ...keys })],
  ['postion', 'position', (keys) => world.update(id, { position: [9, 9, 9], ...keys })],
  ['mask', 'layers', (keys) => world.update(id, keys)],
  ['height', 'halfHeight', (keys) => world.add({ shape: { type: 'capsule', radius: 1, ...keys } })],
  ['far', 'maxDistance', (keys) => world.raycast(alongZ, keys)],
  ['near', 'minDistance', (keys) => world.raycastAll(alongZ, { mask: 1, ...keys })],
  ['max_distance', 'maxDistance', (keys) => world.raycastAny(alongZ, keys)],
  ['backfaces', 'backFaces', (keys) => world.linecast([0, 0, 0], [0, 0, 9], keys)],
  ['layers', 'mask', (keys) => world.sphereCast(alongZ, 1, keys)],
  ['ignore', 'exclude', (keys) => world.raycastBatch([], keys)],
  ['far', 'maxDistance', (keys) => world.raycastCost(rays, keys)],
  ['distance', 'maxDistance', (keys) => world.closestPoint([0, 0, 0], keys)],
  ['masks', 'mask', (keys) => world.containsPoint([0, 0, 0], keys)],
  ['excluded', 'exclude', (keys) => world.contacts(id, keys)],
  ['skn', 'skin', (keys) => world.moveAndSlide(id, [1, 0, 0], keys)],
  ['ignore', 'exclude', (keys) => world.fall(id, [0, 0, 0], 1, keys)],
  ['far', 'maxDistance', (keys) => world.explain({ type: 'raycast', ...alongZ, options: keys })],
  ['faceIndex', 'triangle', (keys) => world.explain({ type: 'raycast', ...alongZ }, keys)],
  ['blocker', 'blockers', (keys) => world.pick(alongZ, keys)],
  ['target', 'targets', (keys) => world.selectTarget(camera, { radius: 1, range: 9, ...keys })],
  ['levels', 'level', (keys) => new RectangleSelector().select(world, camera, { to: [0, 0] }, keys)],
  ['colide', 'collide', (keys) => new Carry(world, camera, id, [0, 0]).follow(camera, [1, 1], keys)],
  ['fov', 'fovY', (keys) => new Camera(keys)],
  ['lookAt', 'target', (keys) => camera.update(keys)],
  ['index', 'indices', () => new Mesh({ positions: cube.positions, index: cube.indices })],
  ['gravty', 'gravity', (keys) => new Marble(world, keys)],
  ['psh', 'push', (keys) => new Marble(world).step(1, keys)],
  ['height', 'eyeHeight', (keys) => new Walker(world, id, keys)],
  ['mov', 'move', (keys) => new Walker(world, id).step(1, keys)],
  ['hold', 'holder', (keys) => new GravityGun(world, { movable: 1, ...keys })],
  ['maxDistance', 'reach', (keys) => new GravityGun(world, { movable: 1 }).pull(alongZ, keys)],
  ['deadzone', 'deadZone', (keys) => hitlab.steerCursor(camera, [0, 0], [0, 0], 1, keys)],
  ['angle', 'rotation', (keys) => new Polygon([corners], keys)],
  ['far', 'maxDistance', (keys) => new Polygon([corners]).raycast(flatRay, keys)],
  ['watch', 'watched', (keys) => new Arena().add(new Polygon([corners]), keys)],
  ['steer', 'steering', (keys) => new Arena().step(keys)],
  ['onprogress', 'onProgress', (keys) => loadMesh('v 0 0 0', keys)],
])('%s is refused, and %s named in its place (%#)', async (key, meant, call) => {
  await expect(async () => call({ [key]: 1 })).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringMatching(new RegExp(`^${key} is not a key .*did you mean ${meant}\\?$`)),
  });
  expect([world.size, world.body(id).position]).toEqual([1, [0, 0, 5]]);
});

test('a key that is like no other is refused with the choices', () => {
  expect(() => world.add({ shape: { ...ball, colour: 'red' } })).toThrow('use one of: type, radius');
});

test("a body's own state, another query's options, and extra fields on vectors and rays are accepted", () => {
  world.update(id, world.body(id));
  const other = new World();
  expect(other.body(other.add({ ...world.body(id), shape: ball }))).toEqual(world.body(id));

  const shared = { maxDistance: 9, solid: true, skin: 0.1, level: 'sphere', radius: 1, range: 9, collide: true };
  const ray = { origin: { x: 0, y: 0, z: 0, isVector3: true }, direction: [0, 0, 1], name: 'look' };
  expect(world.raycast(ray, shared).distance).toBe(4);
  expect(world.pick(ray, shared).body).toBe(id);
  expect(world.contacts(id, shared)).toEqual([]);
  expect(new Mesh({ ...cube, warnings: [], format: 'obj' }).triangleCount).toBe(12);
  expect(new Camera(camera.settings).forward).toEqual(camera.forward);
});

test.each([
  ['bodies', Float32Array],
  ['bodies', Uint32Array],
  ['distances', Int32Array],
  ['triangles', Uint16Array],
])('raycastBatch refuses into.%s as an array that would change its numbers (%#)', (key, Column) => {
  const into = { ...world.raycastBatch(rays), [key]: new Column(1) };
  expect(() => world.raycastBatch(rays, { into })).toThrow(new RegExp(`^into.${key} must be .*${Column.name}`));
});
