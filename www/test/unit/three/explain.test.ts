import * as THREE from 'three';
import { expect, test } from 'vitest';
import { accelerate, type SceneOutcome, SceneWorld } from '../../../src/three/index.js';
import { character, material } from './scenes.js';

/** A ray that hits a door at a distance of 5, until something is spoilt. */
async function stage() {
  const door = new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 3, 3), material());
  door.name = 'door';
  const group = new THREE.Group().add(door);
  const scene = new THREE.Scene().add(group);
  const raycaster = new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 5), new THREE.Vector3(0, 0, -1));
  const update = () => scene.updateMatrixWorld();
  return { door, group, scene, raycaster, update, level: await SceneWorld.from(scene) };
}

type Stage = Awaited<ReturnType<typeof stage>>;

function shiftVertices({ door, raycaster }: Stage) {
  const { position } = door.geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setX(at, position.getX(at) + 9);
  raycaster.ray.origin.x += 9;
}

test.each<[SceneOutcome, number, string, (stage: Stage) => unknown]>([
  ['hit', 0, '"door" is hit first', () => {}],
  ['not-in-scene', 0, 'Add it', ({ group }) => group.removeFromParent()],
  ['masked', 0, 'raycaster.layers.enable(3)', ({ door }) => door.layers.set(3)],
  ['back-face', 0, 'is FrontSide', ({ door, update }) => [door.rotateY(Math.PI), update()]],
  ['back-face', 0, 'is FrontSide', ({ door, update }) => [door.scale.setZ(-1), update()]],
  [
    'back-face',
    0,
    'is BackSide',
    ({ door, update }) => [door.scale.setX(-1), door.material.setValues({ side: THREE.BackSide }), update()],
  ],
  ['too-near', 1, 'raycaster.near', ({ raycaster }) => Object.assign(raycaster, { near: 6 })],
  ['beyond-range', 2, 'raycaster.far', ({ raycaster }) => Object.assign(raycaster, { far: 3 })],
  [
    'stale-matrix',
    0,
    'updateMatrixWorld',
    ({ group, raycaster }) => [group.translateX(9), raycaster.ray.origin.setX(9)],
  ],
  [
    'stale-bounds',
    0,
    'geometry.computeBoundingSphere',
    (all) => [all.door.geometry.computeBoundingSphere(), shiftVertices(all)],
  ],
  [
    'stale-bounds',
    0,
    'geometry.computeBoundingBox',
    (all) => [all.door.geometry.computeBoundingBox(), shiftVertices(all)],
  ],
  ['stale-bounds', 0, 'needsUpdate', async (all) => [await accelerate(all.scene), shiftVertices(all)]],
  [
    'occluded',
    2,
    'invisible',
    ({ door, scene, update }) => [scene.add(Object.assign(door.clone().translateZ(2), { visible: false })), update()],
  ],
  [
    'stale-matrix',
    0,
    'updateMatrixWorld',
    ({ door, raycaster }) => [door.translateZ(3), Object.assign(raycaster, { far: 3 })],
  ],
  ['stale-matrix', 0, 'updateMatrixWorld', ({ door, update }) => [door.rotateY(3), update(), door.rotateY(-3)]],
  ['excluded', 0, 'its own raycast', ({ door }) => Object.assign(door, { raycast() {} })],
  ['excluded', 0, 'an unnamed Group', ({ group }) => Object.assign(group, { raycast: () => false })],
  ['missed', 0.5, 'missed by 0.5', ({ raycaster }) => raycaster.ray.origin.setX(1.5)],
  ['missed', 0.5, 'missed by 0.5', ({ raycaster, door }) => [raycaster.ray.origin.setX(1.5), door.translateY(9)]],
  ['excluded', 0, 'geometry.drawRange (0, 6)', ({ door }) => door.geometry.setDrawRange(0, 6)],
  ['missed', 0, 'scaled to nothing along an axis', ({ door, update }) => [door.scale.setZ(0), update()]],
  ['missed', 0, 'matrixWorld has a NaN', ({ door, update }) => [door.translateX(Number.NaN), update()]],
  ['missed', 0, 'direction.normalize()', ({ raycaster }) => raycaster.ray.direction.multiplyScalar(0.1)],
  ['behind', 5, 'behind', ({ raycaster }) => raycaster.ray.direction.negate()],
])('%s by %d: %s', async (outcome, margin, words, spoil) => {
  const all = await stage();
  await spoil(all);
  const before = all.door.matrixWorld.clone();
  for (const asked of [all.door, all.group]) {
    const verdict = all.level.explain(all.raycaster, asked);
    expect(verdict).toMatchObject({ outcome, margin: expect.closeTo(margin), message: expect.stringContaining(words) });
  }
  expect(all.door.matrixWorld).toEqual(before);
});

test('an instance that has left the sphere of its mesh', async () => {
  const { door, scene, raycaster, level } = await stage();
  const doors = new THREE.InstancedMesh(door.geometry, door.material, 2);
  scene.add(doors);
  doors.computeBoundingSphere();
  doors.setMatrixAt(1, new THREE.Matrix4().makeTranslation(9, 0, 0));
  raycaster.ray.origin.x = 9;
  expect(level.explain(raycaster, doors).message).toContain('object.computeBoundingSphere()');
  expect(level.explain(raycaster, doors, 0)).toMatchObject({ outcome: 'missed', margin: expect.closeTo(8) });
});

test('a skin whose bone has moved: first its matrix is stale, and then its bounds', async () => {
  const { scene, raycaster, level, update } = await stage();
  const { mesh, chest } = character();
  scene.add(mesh);
  mesh.computeBoundingSphere();
  chest.position.y = 9;
  raycaster.ray.origin.y = 8;
  expect(level.explain(raycaster, mesh).outcome).toBe('stale-matrix');
  update();
  expect(level.explain(raycaster, mesh).outcome).toBe('stale-bounds');
  mesh.computeBoundingSphere();
  expect(level.explain(raycaster, mesh).outcome).toBe('hit');
});

test('points are judged by three', async () => {
  const { scene, raycaster, level } = await stage();
  const points = new THREE.Points(new THREE.CircleGeometry(0.1, 3));
  scene.add(points);
  raycaster.far = 4;
  expect(level.explain(raycaster, points)).toMatchObject({ outcome: 'beyond-range', margin: 1 });
  raycaster.set(new THREE.Vector3(9, 0, 3), raycaster.ray.direction);
  expect(level.explain(raycaster, points).outcome).toBe('missed');
  points.position.x = 9;
  expect(level.explain(raycaster, points).outcome).toBe('stale-matrix');
});

test('points with stale bounds, or below a method that hides them', async () => {
  const { group, raycaster, level } = await stage();
  const points = new THREE.Points(new THREE.CircleGeometry(0.1, 3));
  group.add(points);
  points.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(9, 0, 0), 1);
  expect(level.explain(raycaster, points).outcome).toBe('stale-bounds');
  points.geometry.computeBoundingSphere();
  group.raycast = () => false;
  expect(level.explain(raycaster, points).outcome).toBe('excluded');
});

test('instances that are left out are named as that', async () => {
  const { door, scene, raycaster, level } = await stage();
  const doors = Object.assign(new THREE.InstancedMesh(door.geometry, door.material, 3), { count: 2 });
  const batch = new THREE.BatchedMesh(1, 99, 99, door.material);
  scene.add(doors, batch.setVisibleAt(batch.addInstance(batch.addGeometry(door.geometry)), false));
  expect(level.explain(raycaster, doors, 2).message).toContain('its count is 2');
  expect(level.explain(raycaster, batch, 0).message).toContain('setVisibleAt(0, true)');
});

test('a LOD is judged by its levels, and a group not by a masked member that the ray misses anyway', async () => {
  const { door, group, raycaster, level, update } = await stage();
  const lod = new THREE.LOD().addLevel(door);
  const masked = door.clone().translateX(1);
  masked.layers.set(1);
  group.add(lod, masked);
  update();
  raycaster.ray.origin.x = 3;
  expect(level.explain(raycaster, group)).toMatchObject({ outcome: 'missed', margin: expect.closeTo(2) });
  raycaster.set(new THREE.Vector3(0, 0, 5), new THREE.Vector3(0, 0, 1));
  expect(level.explain(raycaster, lod).outcome).toBe('behind');
});

test('a sheared mesh that sticks out of its sphere is missed, as three misses it, and the shear is named', async () => {
  const { door, group, scene, raycaster, level, update } = await stage();
  door.rotateZ(Math.PI / 4);
  group.scale.x = 10;
  update();
  raycaster.ray.origin.set(12, 0, 5);
  await accelerate(scene);
  level.sync();
  expect(level.raycast(raycaster)).toBeNull();
  expect(level.explain(raycaster, door).message).toContain('is sheared');
});
