import { expect, test } from 'vitest';
import { Camera, HitlabError, init, Mesh, World } from '../../../src/core/index.js';
import { memory } from '../../../src/core/runtime/instances.js';
import { alongZ, ball, cube, strip } from './shapes.js';

function refusal(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(HitlabError);
    return error;
  }
  throw new Error(`${call} was not refused`);
}

// These are gathered before `init`, which no test can be sure of running ahead of.
const early = [() => new World(), () => new Mesh(cube), () => new Camera()].map((call) => refusal(call).code);
await init();

const world = new World();
const id = world.add({ shape: ball, position: [0, 0, 5] });
const removed = world.add({ shape: ball });
world.remove(removed);
const mesh = new Mesh(cube);
const camera = new Camera();
const transferred = new Uint32Array(9);
structuredClone(transferred, { transfer: [transferred.buffer] });

test('use before init', () => {
  expect(early).toEqual(['not-initialised', 'not-initialised', 'not-initialised']);
});

test.each([
  ['origin[1]', () => world.raycast({ origin: [0, Number.NaN, 0], direction: [0, 0, 1] })],
  ['origin', () => world.raycast({ origin: [0, 0], direction: [0, 0, 1] })],
  ['origin', () => world.raycast({ origin: [1e300, 0, 0], direction: [0, 0, 1] })],
  ['origin.z', () => world.raycastAll({ origin: { x: 0, y: 0 }, direction: [0, 0, 1] })],
  ['direction', () => world.raycastAny({ origin: [0, 0, 0], direction: [0, 0, 0] })],
  ['direction[0]', () => world.raycast({ origin: [0, 0, 0], direction: ['1', 0, 0] })],
  ['ray', () => world.raycast(null)],
  ['to', () => world.linecast([0, 0, 0])],
  ['options', () => world.raycast(alongZ, 5)],
  ['maxDistance', () => world.raycast(alongZ, { maxDistance: Number.NaN })],
  ['maxDistance', () => world.closestPoint([0, 0, 0], { maxDistance: -1 })],
  ['minDistance', () => world.raycast(alongZ, { minDistance: -1 })],
  ['mask', () => world.raycast(alongZ, { mask: 2 ** 32 })],
  ['exclude', () => world.raycast(alongZ, { exclude: id })],
  ['backFaces', () => world.raycast(alongZ, { backFaces: 'no' })],
  ['radius', () => world.sphereCast(alongZ, -1)],
  ['radius', () => world.sphereCastAll(alongZ)],
  ['rays', () => world.raycastBatch([0, 0, 0, 1])],
  ['rays[9]', () => world.raycastBatch(Float32Array.of(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0))],
  ['rays[0]', () => world.raycastBatch(new BigInt64Array(6))],
  ['into.distances', () => world.raycastBatch([0, 0, 0, 0, 0, 1], { into: world.raycastBatch([]) })],
  ['point', () => world.containsPoint('here')],
  ['delta[0]', () => world.moveAndSlide(id, [Number.POSITIVE_INFINITY, 0, 0])],
  ['skin', () => world.moveAndSlide(id, [1, 0, 0], { skin: -1 })],
  ['type', () => world.explain({ type: 'toString', ...alongZ })],
  ['triangle', () => world.explain({ type: 'raycast', ...alongZ }, { triangle: 0 })],
  ['body', () => world.add()],
  ['shape', () => world.add({})],
  ['shape.type', () => world.add({ shape: { type: 'torus' } })],
  ['shape.mesh', () => world.add({ shape: { type: 'mesh', mesh: cube } })],
  ['radius', () => world.add({ shape: { type: 'sphere', radius: -1 } })],
  ['halfExtents', () => world.add({ shape: { type: 'quad', halfExtents: [1, 1, 1] } })],
  ['halfExtents', () => world.update(id, { shape: { type: 'box', halfExtents: [1, -1, 1] } })],
  ['rotation', () => world.update(id, { position: [9, 9, 9], rotation: [0, 0, 0, 0] })],
  ['scale', () => world.update(id, { scale: [1, 2, 1] })],
  ['scale', () => world.add({ shape: { type: 'plane' }, scale: [1, 0, 1] })],
  ['layers', () => world.update(id, { layers: 0.5 })],
  ['friction', () => world.update(id, { friction: -1 })],
  ['id', () => world.remove('1')],
  ['positions', () => new Mesh({})],
  ['positions', () => new Mesh({ positions: [] })],
  ['positions', () => new Mesh({ positions: [0, 0, 0, 1, 0, 0] })],
  ['positions[1]', () => new Mesh({ positions: [0, Number.NaN, 0, 1, 0, 0, 0, 1, 0] })],
  ['positions[2]', () => new Mesh({ positions: [0, 0, null, 1, 0, 0, 0, 1, 0] })],
  ['indices[2]', () => new Mesh({ positions: cube.positions, indices: [0, 1, 8] })],
  ['indices[0]', () => new Mesh({ positions: cube.positions, indices: [0.5, 1, 2] })],
  ['indices', () => new Mesh({ positions: cube.positions, indices: [0, 1] })],
  ['positions', () => mesh.update([0, 0, 0])],
  ['bytes', () => Mesh.deserialize(new ArrayBuffer(64))],
  ['bytes', () => Mesh.deserialize({ byteLength: 4 })],
  ['bytes', () => Mesh.deserialize(transferred.buffer)],
  ['positions', () => new Mesh({ positions: transferred })],
  ['indices', () => new Mesh({ positions: cube.positions, indices: transferred })],
  ['rays', () => world.raycastBatch(transferred)],
  ['fovY', () => new Camera({ fovY: 60 })],
  ['target', () => camera.update({ target: [0, 0, 0] })],
  ['ndc', () => camera.ray([0])],
])('%s is named, and nothing changes (%#)', (name, call) => {
  const { code, message } = refusal(call);
  expect([code, message.startsWith(`${name} `)], message).toEqual(['invalid-argument', true]);
  world.update(id, {});
  expect([world.size, world.raycast(alongZ).distance, camera.forward]).toEqual([1, 4, [0, 0, -1]]);
});

test.each([removed, 0, -1, 2 ** 40])('the id %d is unknown', (unknown) => {
  const calls = [
    () => world.update(unknown, {}),
    () => world.remove(unknown),
    () => world.body(unknown),
    () => world.bounds(unknown),
    () => world.contacts(unknown),
    () => world.moveAndSlide(unknown, [0, 0, 0]),
    () => world.explain({ type: 'raycast', ...alongZ }, { body: unknown }),
  ];
  expect(new Set(calls.map((call) => refusal(call).code))).toEqual(new Set(['unknown-body']));
});

test('use after dispose', () => {
  const gone = { world: new World(), mesh: new Mesh(cube), camera: new Camera() };
  for (const resource of Object.values(gone)) resource.dispose();
  const calls = [
    () => gone.world.raycast(alongZ),
    () => gone.world.add({ shape: ball }),
    () => gone.mesh.update(cube.positions),
    () => world.add({ shape: { type: 'mesh', mesh: gone.mesh } }),
    () => gone.camera.ray([0, 0]),
  ];
  expect(new Set(calls.map((call) => refusal(call).code))).toEqual(new Set(['disposed']));
});

test('a list that claims to be huge costs nothing', () => {
  expect(refusal(() => new Mesh({ positions: new Array(2 ** 32 - 1) })).code).toBe('limit-exceeded');
});

test('running out of memory is an error, and the next call is right', () => {
  const bytes = new Mesh({ positions: strip(100_000) }).serialize();
  // Pages that nothing touches cost nothing. This leaves 64 MB of the 4 GB that wasm can address.
  memory().grow(65_536 - 1024 - memory().buffer.byteLength / 65_536);
  const hoard = [];
  const { code } = refusal(() => {
    for (;;) hoard.push(Mesh.deserialize(bytes));
  });
  expect([code, world.raycast(alongZ).distance]).toEqual(['out-of-memory', 4]);
  // The last mesh lies above 2 GB, where an address read as a signed number goes wrong.
  for (const held of hoard.splice(-3)) held.dispose();
  const high = new World();
  high.add({ shape: { type: 'mesh', mesh: Mesh.deserialize(hoard.at(-1).serialize()) } });
  expect(high.raycastAll({ origin: [7.25, 0.25, -1], direction: [0, 0, 1] })).toMatchObject([{ triangle: 7 }]);
});

test('small meshes cannot use up the memory that queries need', () => {
  const crowd = new World();
  for (let index = 0; index < 2000; index++) crowd.add({ shape: ball, position: [0, 0, 5 + index] });
  memory().grow(Math.max(65_536 - 512 - memory().buffer.byteLength / 65_536, 0));
  const hoard = [];
  for (const triangles of [10_000, 100, 1]) {
    const positions = strip(triangles);
    const { code } = refusal(() => {
      for (;;) hoard.push(new Mesh({ positions }));
    });
    expect(code).toBe('out-of-memory');
  }
  expect(crowd.explain({ type: 'raycastAll', ...alongZ }).result).toHaveLength(2000);
  for (const held of hoard) held.dispose();
});
