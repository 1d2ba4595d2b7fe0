import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import * as THREE from 'three';
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { init, World } from '../../../src/core/index.js';
import { inspect, Recording, record } from '../../../src/inspect/index.js';
import { levelCase } from '../../../src/inspect/level-case.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { accelerate, SceneWorld } from '../../../src/three/index.js';

let folder: string;

beforeAll(() => Promise.all([init(), loadAllKinds()]));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'hitlab-'));
  vi.spyOn(process, 'cwd').mockReturnValue(folder);
  vi.spyOn(console, 'warn').mockReturnValue();
});

afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

function open(file: string) {
  const live = createLiveScene();
  live.update(parseScene(readFileSync(file, 'utf8')));
  return live;
}

/** Squares across the z axis, at z = 0, -1 and so on, and a ray down that axis from a camera. */
async function row(...names: string[]) {
  const scene = new THREE.Scene();
  const squares = names.map((name, at) => {
    const square = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial());
    square.position.set(0.1, 0.2, -at);
    scene.add(Object.assign(square, { name }));
    return square;
  });
  const camera = new THREE.PerspectiveCamera(40);
  scene.add(camera.translateZ(5)).updateMatrixWorld();
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2(), camera);
  return { scene, squares, raycaster, level: await SceneWorld.from(scene) };
}

test('in Node it writes a file at once, and never over another', async () => {
  const world = new World();
  const ball = world.add({ shape: { type: 'sphere', radius: 1 }, name: 'ball' });
  world.add({ shape: { type: 'sphere', radius: 1 }, position: [0, 0, -3], name: 'behind' });
  writeFileSync(join(folder, 'case.hitlab'), 'mine');
  const options = { exclude: new Set([ball]).values() };
  const pending = inspect(world, { type: 'raycast', origin: [0, 0, 5], direction: [0, 0, -1], options });
  expect(readdirSync(folder)).toHaveLength(2);
  expect(open((await pending).file).results.raycast.hit).toMatchObject({ body: 'behind', distance: 7 });
  expect(basename((await inspect(world)).file)).toBe('case-3.hitlab');
  expect(readFileSync(join(folder, 'case.hitlab'), 'utf8')).toBe('mine');
});

test("in Node it writes a recording's file, with the frames that there were at the call", async () => {
  const world = new World();
  const recording = record(world);
  world.add({ shape: { type: 'plane' } });
  const pending = inspect(recording);
  world.add({ shape: { type: 'plane' } });
  const opened = await Recording.open(readFileSync((await pending).file, 'utf8'));
  expect(opened.read().frames).toMatchObject([[{ type: 'add' }]]);
});

test("a level's file has the camera, three's own hit, and why three passed the others by", async () => {
  const { scene, squares, raycaster, level } = await row('turned', 'layered', 'stale', 'two-sided', 'last');
  const [turned, layered, stale, twoSided] = squares;
  turned.rotation.y = Math.PI;
  layered.layers.set(2);
  stale.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(9, 0, 0), 1);
  twoSided.rotation.y = Math.PI;
  twoSided.material.side = THREE.DoubleSide;
  scene.updateMatrixWorld();
  level.sync();
  level.world.add({ shape: { type: 'sphere', radius: 1 }, position: [0, 0, 3], name: 'player' });
  level.world.update(level.bodyOf(twoSided), { sensor: true });

  const live = open((await inspect(level, raycaster)).file);
  expect(live.results.raycaster.hit).toMatchObject({ body: 'two-sided', distance: expect.closeTo(8, 9) });
  expect(live.camera).toMatchObject({ position: [0, 0, 5], target: [0, 0, -3], fovY: expect.closeTo(0.698, 3) });
  const comments = live.scene.text.match(/^# \S+ "[^"]+"/gm);
  expect(comments).toEqual([
    '# back-face: "turned"',
    '# masked: "layered"',
    '# stale-bounds: "stale"',
    '# hit: "two-sided"',
  ]);
});

test.each([false, true])(
  'causes are those of the call, whatever the game does next (accelerated: %s)',
  async (isFast) => {
    const { scene, squares, raycaster, level } = await row('moved', 'aside', 'turned', 'wall', 'hidden');
    const [moved, aside, turned, wall] = squares;
    const crowd = Object.assign(new THREE.InstancedMesh(new THREE.BoxGeometry(), wall.material, 2), { name: 'crowd' });
    for (const id of [0, 1]) crowd.setMatrixAt(id, new THREE.Matrix4().makeTranslation(2 + id, 0, 0));
    moved.position.x = 4;
    aside.position.x = 1.5;
    turned.rotation.y = Math.PI;
    scene.add(crowd).updateMatrixWorld();
    if (isFast) await accelerate(scene);
    level.sync();
    moved.position.x = 0;
    const expected = [...squares.map((each) => level.explain(raycaster, each)), level.explain(raycaster, crowd, 1)];
    const { causes, causeOf } = levelCase(level, raycaster, {});

    for (const square of squares) square.position.set(0, 7, 0);
    turned.material.side = THREE.DoubleSide;
    aside.geometry.translate(-1.5, 0, 0);
    crowd.setMatrixAt(1, new THREE.Matrix4());
    scene.remove(wall).updateMatrixWorld();
    raycaster.ray.direction.set(1, 0, 0);
    level.sync();

    const found = ['moved', 'aside', 'turned', 'wall', 'hidden', 'crowd_2'].map(causeOf);
    expect(found).toMatchObject(expected.map(({ outcome, message }) => ({ kind: outcome, message })));
    expect(found.map(({ kind }) => kind)).toEqual(['stale-matrix', 'missed', 'back-face', 'hit', 'occluded', 'missed']);
    expect(causes().map(({ body }) => body)).toEqual(['turned', 'moved', 'wall']);
  },
);

test('a level that has not been synced is named, and is left so', async () => {
  const { scene, squares, raycaster, level } = await row('door');
  squares[0].position.z = 1;
  scene.updateMatrixWorld();
  const { file } = await inspect(level, raycaster, squares[0]);
  expect(readFileSync(file, 'utf8')).toContain('Call level.sync()');
  expect(level.world.body(level.bodyOf(squares[0])).position[2]).toBe(0);
});

test("the inspector's own queries stay out of a recording", async () => {
  const { raycaster, level } = await row('door');
  const recording = record(level.world);
  level.raycast(raycaster);
  const before = await recording.save();
  await inspect(level, raycaster);
  await inspect(level.world, { type: 'raycast', ...raycaster.ray });
  expect(await recording.save()).toBe(before);
});

test('wrong arguments are named, and nothing is written', async () => {
  const { scene, raycaster, level } = await row('door');
  await expect(inspect(scene as never, raycaster)).rejects.toThrow('SceneWorld.from(scene)');
  await expect(inspect(level, {} as never)).rejects.toThrow('Raycaster');
  await expect(inspect(level, raycaster, { objekt: scene } as never)).rejects.toThrow('did you mean object?');
  await expect(inspect(level, raycaster, { event: {} } as never)).rejects.toThrow('canvas must be');
  await expect(inspect(level.world, raycaster as never)).rejects.toThrow('needs a type');
  expect(readdirSync(folder)).toEqual([]);
});
