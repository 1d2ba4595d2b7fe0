import * as THREE from 'three';
import { expect, test } from 'vitest';
import { init, Mesh, skinMesh } from '../../../src/core/index.js';
import { SceneWorld } from '../../../src/three/index.js';
import { character, material, plain, strewnScene } from './scenes.js';

function expectSameAsThree(level: SceneWorld, raycasters: THREE.Raycaster[]) {
  const own = raycasters.map((raycaster) => raycaster.intersectObject(level.scene)[0]);
  expect(raycasters.map((raycaster) => plain(level.raycast(raycaster)))).toEqual(own.map(plain));
  return own.filter(Boolean);
}

/** Each hit of three's must lie on the body of its object. */
function expectBodiesAt(level: SceneWorld, hits: THREE.Intersection[]) {
  for (const { object, instanceId, batchId, point } of hits.filter(({ object }) => object instanceof THREE.Mesh)) {
    const body = level.bodyOf(object, instanceId ?? batchId);
    expect(level.objectOf(body).object).toBe(object);
    expect(level.objectOf(body).instanceId).toBe(instanceId ?? batchId);
    expect(level.world.closestPoint(point, { filter: (id) => id === body }).distance).toBeLessThan(1e-5);
  }
}

test.each([1, 2, 3])("scene %i gives three's nearest hit in every field, before and after changes", async (seed) => {
  const { scene, raycasters, strew, anywhere, meshes, morphed, instanced, batched, skinned, chest } = strewnScene(seed);
  const level = await SceneWorld.from(scene);
  const hits = expectSameAsThree(level, raycasters);
  expect(new Set(hits.map(({ object }) => object)).size).toBeGreaterThan(12);
  expectBodiesAt(level, hits);

  const moved = level.bodyOf(strew(meshes[0]));
  const gone = level.bodyOf(meshes[2].removeFromParent());
  meshes[3].geometry = new THREE.ConeGeometry();
  meshes[4].geometry.scale(1.2, 0.8, 1);
  scene.add(strew(meshes[5].clone()));
  morphed.morphTargetInfluences[0] = 1;
  skinned.morphTargetInfluences[0] = 0.5;
  chest.rotation.x = 1;
  instanced.setMatrixAt(3, anywhere());
  instanced.count = 10;
  batched.setVisibleAt(2, true).setGeometryIdAt(0, 1).deleteInstance(1);
  scene.updateMatrixWorld();
  level.sync();
  expectBodiesAt(level, expectSameAsThree(level, raycasters));
  expect([level.bodyOf(meshes[0]), level.world.has(gone), level.bodyOf(instanced, 10)]).toEqual([
    moved,
    false,
    undefined,
  ]);

  // Moves alone refit the search.
  for (const mesh of meshes) strew(mesh);
  instanced.position.y = 1;
  chest.rotation.x = -1;
  scene.updateMatrixWorld();
  level.sync();
  expectBodiesAt(level, expectSameAsThree(level, raycasters));
});

test('a few objects that move, near or far, are found where they go', async () => {
  const geometry = new THREE.BoxGeometry();
  const boxes = Array.from({ length: 37 }, (_, at) => new THREE.Mesh(geometry).translateX(2 * at));
  const scene = new THREE.Scene().add(...boxes);
  const level = await SceneWorld.from(scene);
  for (const [at, box] of boxes.entries()) {
    box.position.z = at % 9 === 8 ? 1000 * at : 2;
    scene.updateMatrixWorld();
    level.sync();
    const down = new THREE.Vector3(0, -1, 0);
    const found = boxes.map(({ position }) => level.raycast(new THREE.Raycaster(position.clone().setY(3), down)));
    expect(found.map((hit) => hit?.object.id)).toEqual(boxes.map(({ id }) => id));
  }
});

test('ties on shared edges and in coincident tiles go as they do in three', async () => {
  const geometry = new THREE.BoxGeometry();
  const scene = new THREE.Scene();
  for (let at = 0; at < 18; at++) scene.add(new THREE.Mesh(geometry).translateX(at % 3).translateZ(Math.floor(at / 6)));
  scene.updateMatrixWorld();
  const raycasters = Array.from({ length: 49 }, (_, at) => {
    const origin = new THREE.Vector3((at % 7) / 2 - 0.5, 3, Math.floor(at / 7) / 2 - 0.5);
    return new THREE.Raycaster(origin, new THREE.Vector3(-0, -1, 0));
  });
  expect(expectSameAsThree(await SceneWorld.from(scene), raycasters).length).toBeGreaterThan(40);
});

test("geometry is shared, names and layers are followed, and three's matrices and bounds are left alone", async () => {
  const first = new THREE.Mesh(new THREE.BoxGeometry());
  const second = first.clone().translateX(5);
  const { mesh: skinned } = character();
  first.name = 'crate';
  const level = await SceneWorld.from(new THREE.Scene().add(first, second, skinned, new THREE.Mesh()));
  const bodyOf = (mesh: THREE.Mesh) => level.world.body(level.bodyOf(mesh));
  expect(level.world.size).toBe(3);
  expect(Reflect.get(bodyOf(first).shape, 'mesh')).toBe(Reflect.get(bodyOf(second).shape, 'mesh'));
  expect([bodyOf(first).name, bodyOf(second).position]).toEqual(['crate', [0, 0, 0]]);
  expect([first.geometry.boundingSphere, skinned.boundingSphere]).toEqual([null, null]);
  first.name = 'chest';
  first.layers.set(31);
  level.sync();
  expect(bodyOf(first)).toMatchObject({ name: 'chest', layers: 2 ** 31 });
  Object.assign(first, { name: 7 });
  level.sync();
  expect(bodyOf(first).name).toBe('7');
  level.dispose();
  expect(() => level.sync()).toThrow('disposed');
});

test("the user's changes to the world outlast a sync, and a spell at scale 0", async () => {
  const coin = new THREE.Mesh(new THREE.BoxGeometry());
  const player = coin.clone();
  const scene = new THREE.Scene().add(coin, player);
  const level = await SceneWorld.from(scene);
  level.world.update(level.bodyOf(coin), { sensor: true });
  level.world.remove(level.bodyOf(player));
  const own = level.world.add({ shape: { type: 'plane' } });
  for (const scale of [0, 2]) {
    scene.scale.setScalar(scale);
    scene.updateMatrixWorld();
    level.sync();
    expect(level.world.size).toBe(scale ? 2 : 1);
  }
  expect(level.world.body(level.bodyOf(coin))).toMatchObject({ sensor: true, scale: [2, 2, 2] });
  expect([level.bodyOf(player), level.objectOf(own)]).toEqual([undefined, undefined]);
});

test("raycast methods of the user's are obeyed", async () => {
  const box = (z: number) => new THREE.Mesh(new THREE.BoxGeometry(), material()).translateZ(z);
  const ignored = Object.assign(box(4), { raycast() {} });
  const closed = Object.assign(new THREE.Group().add(box(2)), { raycast: () => false });
  const scene = new THREE.Scene().add(ignored, closed, box(0));
  scene.updateMatrixWorld();
  const raycaster = new THREE.Raycaster(new THREE.Vector3(0.1, 0, 9), new THREE.Vector3(0, 0, -1));
  expect(expectSameAsThree(await SceneWorld.from(scene), [raycaster])[0].distance).toBe(8.5);
});

test('skinMesh blends bones, and refuses one that does not exist', async () => {
  await init();
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const mesh = new Mesh({ positions });
  const bones = [0, 4].flatMap((z) => new THREE.Matrix4().makeTranslation(0, 0, z).elements);
  const weights = [1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0];
  skinMesh(mesh, { positions, bones, weights, joints: [0, 7, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0] });
  expect(mesh.bounds.max).toEqual([1, 1, 1]);
  expect(() => skinMesh(mesh, { positions, bones, weights, joints: Array(12).fill(2) })).toThrow(/joints\[0\]/);
});

test('a mesh whose matrix is not affine is found as three finds it', async () => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry()).translateX(8);
  mesh.updateMatrixWorld();
  const level = await SceneWorld.from(mesh);
  mesh.matrixWorld.elements[15] = 2;
  level.sync();
  const raycaster = new THREE.Raycaster(new THREE.Vector3(4.1, 0, 9), new THREE.Vector3(0, 0, -1));
  expect(level.raycast(raycaster)?.distance).toBe(8.75);
});

test('a mesh that moved while its matrix was not affine is found once it is again', async () => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry());
  const level = await SceneWorld.from(mesh);
  mesh.matrixWorld.setPosition(8, 0, 0).elements[15] = 2;
  level.sync();
  mesh.matrixWorld.elements[15] = 1;
  level.sync();
  const raycaster = new THREE.Raycaster(new THREE.Vector3(8.1, 0, 9), new THREE.Vector3(0, 0, -1));
  expect(level.raycast(raycaster)?.distance).toBe(8.5);
  expect(level.world.raycast(raycaster.ray)?.distance).toBe(8.5);
});

function instancedPair() {
  return new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 2);
}

function batchedPair() {
  const batch = new THREE.BatchedMesh(2, 24, 36, new THREE.MeshBasicMaterial());
  const geometryId = batch.addGeometry(new THREE.BoxGeometry());
  batch.addInstance(geometryId);
  batch.addInstance(geometryId);
  return batch;
}

test.each([instancedPair, batchedPair])(
  'an instance whose matrix is not affine is found as three finds it',
  async (make) => {
    const mesh = make();
    const level = await SceneWorld.from(mesh);
    const hitCounts = [];
    for (const [place, value] of [
      [15, 1],
      [15, 2],
      [3, 0.25],
      [15, 1],
    ]) {
      const matrix = new THREE.Matrix4().setPosition(8, 0, 0);
      matrix.elements[place] = value;
      mesh.setMatrixAt(1, matrix);
      mesh.computeBoundingSphere();
      level.sync();
      let hits = 0;
      for (let x = -1.05; x < 10; x += 0.25) {
        const raycaster = new THREE.Raycaster(new THREE.Vector3(x, 0.1, 9), new THREE.Vector3(0, 0, -1));
        const [expected = null] = raycaster.intersectObject(mesh);
        expect(level.raycast(raycaster)).toEqual(expected);
        if (expected && x > 1) hits++;
      }
      hitCounts.push(hits);
      expect(level.bodyOf(mesh, 1) !== undefined).toBe(value === 1);
    }
    expect(hitCounts).not.toContain(0);
  },
);

test('a skeleton may have a gap, as it may in three', async () => {
  const { mesh } = character();
  mesh.skeleton.bones.push(undefined);
  mesh.skeleton.boneInverses.push(new THREE.Matrix4());
  mesh.updateMatrixWorld();
  const level = await SceneWorld.from(mesh);
  const raycaster = new THREE.Raycaster(new THREE.Vector3(0.3, 0.1, 9), new THREE.Vector3(0, 0, -1));
  expect(level.raycast(raycaster)?.distance).toBe(raycaster.intersectObject(mesh)[0].distance);
  expect(level.freeze(raycaster).explain(mesh).outcome).toBe('hit');
  expect(level.explain(new THREE.Raycaster(new THREE.Vector3(9, 0, 9)), mesh).outcome).toBe('missed');
});
