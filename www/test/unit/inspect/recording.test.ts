import { readFileSync } from 'node:fs';
import { BoxGeometry, Group, Raycaster, Scene, Mesh as ThreeMesh, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { Character, GravityGun, init, Mesh, skinMesh, Walker, World } from '../../../src/core/index.js';
import { Recording, type RecordOptions, record } from '../../../src/inspect/index.js';
import { SceneWorld } from '../../../src/three/index.js';
import { cube } from '../core/shapes.js';
import { busyGame } from './busy-game.js';

beforeAll(init);

const DOWN = { origin: [0.1, 9, 0.2], direction: [0, -1, 0] };
const BALL = { type: 'sphere', radius: 0.25 } as const;
const FIXTURE = readFileSync(new URL('fixtures/recording-1.hitlab', import.meta.url), 'utf8');

function play(count: number, options?: RecordOptions) {
  const game = busyGame();
  const recording = record(game.world, options);
  for (let frame = 0; frame < count; frame++) {
    game.frame(frame);
    recording.frame();
  }
  return { ...game, recording };
}

function expectExact(recording: Recording, leastChecked = 1) {
  const { checked, differences } = recording.replay();
  expect(differences).toEqual([]);
  expect(checked).toBeGreaterThanOrEqual(leastChecked);
}

const typesOf = (recording: Recording) => recording.read().frames.map((calls) => calls.map(({ type }) => type));

function floorWorld() {
  const world = new World();
  return { world, floor: world.add({ shape: { type: 'plane' } }) };
}

test('every kind of call replays with the same bits, from memory and from its file', async () => {
  const { recording } = play(12);
  expectExact(recording, 12 * 26 - 2);
  expect(new Set(typesOf(recording).flat()).size).toBe(27);
  const opened = await Recording.open(await recording.save());
  expect(opened.read()).toEqual(recording.read());
  expectExact(opened, 12 * 26 - 2);
});

test('the ring keeps the last frames, with all that came before folded into its start', () => {
  const { recording } = play(100, { frames: 20 });
  expect(recording.frameCount).toBe(20);
  expect(recording.read()).toMatchObject({ firstFrame: 80, isCut: false });
  // The 80 frames that were dropped made about 1,000 changes and moves.
  expect(recording.read().start.length).toBeLessThan(120);
  expectExact(recording, 20 * 26);
});

test('memory stays within its limit, and whole frames go first', () => {
  const { recording } = play(160, { maxBytes: 2 ** 19 });
  expect(recording.memoryBytes).toBeLessThanOrEqual(2 ** 19 + 2 ** 17);
  const { frames, firstFrame, isCut } = recording.read();
  expect([firstFrame + frames.length, isCut]).toEqual([160, false]);
  expect(frames.length).toBeLessThan(100);
  expectExact(recording, frames.length * 25);
});

test('a game that forgets frame() keeps its last calls as one frame', () => {
  const { world } = floorWorld();
  const ball = world.add({ shape: BALL });
  const recording = record(world, { maxBytes: 2 ** 18 });
  for (let step = 1; step <= 20_000; step++) {
    world.update(ball, { position: [0, step / 4000, 0] });
    world.raycast(DOWN);
  }
  expect(recording.memoryBytes).toBeLessThanOrEqual(2 ** 18 + 2 ** 17);
  const { frames, isCut } = recording.read();
  expect([frames.length, isCut]).toEqual([1, true]);
  expect(frames[0].at(-1)).toEqual({ type: 'raycast', ...DOWN, result: world.raycast(DOWN) });
  expectExact(recording, 500);
});

test('a recorded world gives the answers and the errors that any other does, and is itself again afterwards', () => {
  const { world, floor } = floorWorld();
  const plain = world.raycast(DOWN);
  const recording = record(world);
  expect(world.constructor).toBe(World);
  expect(() => world.raycast(null as never, { into: plain ?? undefined })).toThrow(/ray must be/);
  expect(() => world.raycast(DOWN, [] as never)).toThrow(/options must be/);
  expect(() => world.raycast(DOWN, { exclude: 3 as never })).toThrow(/exclude must be/);
  expect(() => world.update(floor, { position: [Number.NaN, 0, 0] })).toThrow(/position/);
  expect(() => world.raycast(DOWN, { filter: () => JSON.parse('') })).toThrow(SyntaxError);
  expect(world.raycast(DOWN, { filter: () => world.raycastAny(DOWN) })).toEqual(plain);
  recording.stop();
  world.raycast(DOWN);
  recording.frame();
  expect(typesOf(recording)).toEqual([['raycastAny', 'raycast']]);
  expect(Object.getPrototypeOf(world)).toBe(World.prototype);
});

test('two recordings of one world keep their own frames, and stop on their own', () => {
  const { world, frame, recording: long } = play(10);
  const short = record(world, { frames: 3 });
  for (let n = 10; n < 90; n++) {
    frame(n);
    long.frame();
    short.frame();
    if (n === 19) short.stop();
  }
  expect([short.frameCount, short.read().firstFrame, short.stopped]).toEqual([3, 7, true]);
  expect([long.frameCount, long.stopped]).toEqual([90, false]);
  expectExact(short, 3 * 26);
  expectExact(long, 89 * 26);
});

test('it outlasts its world and its meshes, and follows a mesh through a new handle', () => {
  const world = new World();
  const mesh = new Mesh(cube);
  const id = world.add({ shape: { type: 'mesh', mesh } });
  const recording = record(world);
  const first = world.raycast(DOWN);
  mesh.dispose();
  const { shape } = world.body(id);
  const count = cube.positions.length / 3;
  const weights = Array.from({ length: 4 * count }, (_, at) => Number(at % 4 === 0));
  const bones = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1];
  if (shape.type === 'mesh')
    skinMesh(shape.mesh, { positions: cube.positions, joints: weights.map(() => 0), weights, bones });
  expect(world.raycast(DOWN)?.distance).toBe((first?.distance ?? 0) - 2);
  world.dispose();
  expect(recording.stopped).toBe(true);
  expect(typesOf(recording)).toEqual([['raycast', 'updateMesh', 'raycast']]);
  expectExact(recording, 2);
  expect(() => record(world)).toThrow(/disposed/);
});

test('ids from slots that were used before come out the same', () => {
  const world = new World();
  const add = () => world.add({ shape: BALL });
  const ids = Array.from({ length: 6 }, add);
  for (const id of [ids[4], ids[1], ids[2]]) world.remove(id);
  add();
  const recording = record(world);
  world.remove(ids[0]);
  for (let more = 0; more < 5; more++) add();
  expect(world.raycastAll(DOWN)).toHaveLength(8);
  expectExact(recording);
});

test('bodies that a walker or a gravity gun moves are followed', () => {
  const { world } = floorWorld();
  world.add({ shape: BALL, position: [0, 3, 0], layers: 2 });
  const walker = new Walker(
    world,
    world.add({ shape: { type: 'capsule', radius: 0.3, halfHeight: 0.6 }, position: [0, 1, 3] }),
  );
  const gun = new GravityGun(world, { movable: 2 });
  const recording = record(world);
  for (let frame = 0; frame < 10; frame++) {
    gun.step(0.05, walker.step(0.05, { move: [0, 1] }));
    world.raycastAll({ origin: [0, 1, 9], direction: [0, 0, -1] });
    world.raycast(DOWN);
  }
  expectExact(recording, 20);
});

test("a SceneWorld's sync and rays are kept", async () => {
  const box = new ThreeMesh(new BoxGeometry());
  const scene = new Group().add(box);
  const level = await SceneWorld.from(scene);
  const recording = record(level, { frames: 2 });
  for (let frame = 0; frame < 5; frame++) {
    box.position.y = frame;
    box.rotation.y = frame;
    scene.updateMatrixWorld();
    level.sync();
    level.world.raycast(DOWN);
    level.raycast(new Raycaster(new Vector3(0, 9, 0.1), new Vector3(0, -1, 0)));
    recording.frame();
  }
  expect(recording.read().frames[1].at(-1)).toMatchObject({
    type: 'sceneRaycast',
    result: { body: level.bodyOf(box), distance: 4.5 },
  });
  expectExact(recording, 2);
});

test('a replay says where it differs, and goes on from what was recorded', async () => {
  const opened = await Recording.open(await play(5).recording.save());
  const calls = opened.read().frames[3];
  const index = calls.findIndex(({ type }) => type === 'sphereCast');
  const call = calls[index];
  if (call.type === 'sphereCast' && call.result) call.result.distance *= 1 + Number.EPSILON;
  expect(opened.replay().differences).toEqual([
    { frame: 3, index, message: expect.stringMatching(/result\.distance is [\d.]+, and it was/) },
  ]);
});

test('it finds the frame where a body went through, and the one where it was stopped', () => {
  const { world } = floorWorld();
  const wall = world.add({ shape: { type: 'box', halfExtents: [0.05, 2, 9] }, position: [2, 2, 0], layers: 2 });
  const capsule = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;
  const [bullet, player, ghost] = [BALL, capsule, capsule].map((shape, row) =>
    world.add({ shape, position: [0, 0.901, 2 * row] }),
  );
  const recording = record(world);
  const characters = [new Character(world, player), new Character(world, ghost, { mask: 1 })];
  for (let frame = 0; frame < 30; frame++) {
    world.update(bullet, { position: [0.75 * frame, 0.901, 0] });
    for (const character of characters) character.move([0.3, -0.1, 0]);
    recording.frame();
  }
  expect(recording.replay().incidents).toMatchObject([
    { kind: 'through', frame: 3, body: bullet, obstacle: wall },
    { kind: 'stopped', frame: 5, body: player, obstacle: wall },
    { kind: 'through', frame: 6, body: ghost, obstacle: wall },
  ]);
});

test('a version 1 file opens, with every kind of call', async () => {
  const recording = await Recording.open(FIXTURE);
  expect(recording.read()).toMatchObject({ firstFrame: 15, isCut: false });
  expect(new Set(typesOf(recording).flat()).size).toBe(27);
  // A later release may compute other bits, but it must make every call.
  const { checked, differences } = recording.replay();
  expect(checked).toBe(3 * 26);
  expect(differences.filter(({ message }) => /refused|the id/.test(message))).toEqual([]);
  expect(recording.read().frames[0].find(({ type }) => type === 'raycast')).toMatchObject({
    origin: [6, 1.015, 0.1],
    options: { refused: expect.arrayContaining([2]) },
  });
});

test.each([
  ['newer', FIXTURE.replace('version 1', 'version 2'), 'unsupported-format', /newer hitlab/],
  ['changed', FIXTURE.replace(/(.{900}).{4}/, '$1AAAA'), 'invalid-file', /damaged/],
  ['short of a piece', FIXTURE.replace(/(.{900}).{400}/, '$1'), 'invalid-file', /cut short/],
  ['cut off', FIXTURE.slice(0, 900), 'invalid-file', /line 4/],
  ['a plain scene', 'sphere ball', 'invalid-file', /no recording/],
])('a file that is %s is refused', async (_, text, code, message) => {
  await expect(Recording.open(text)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([{ frames: 0 }, { frames: 1.5 }, { frames: Infinity }, { maxBytes: 10 }, { frame: 3 }, null])(
  'record refuses %j',
  (options) => {
    const world = new World();
    expect(() => record(world, options as RecordOptions)).toThrow(
      expect.objectContaining({ code: 'invalid-argument' }),
    );
    expect(Object.getPrototypeOf(world)).toBe(World.prototype);
  },
);

test.each([Number.NaN, 1e18])("a recording of a level's ray that starts at %d opens again", async (coordinate) => {
  const level = await SceneWorld.from(new Scene());
  const recording = record(level);
  level.raycast(new Raycaster(new Vector3().setScalar(coordinate)));
  const { frames } = (await Recording.open(await recording.save())).read();
  expect(frames.flat().map(({ type }) => type)).toEqual(['sceneRaycast']);
});
