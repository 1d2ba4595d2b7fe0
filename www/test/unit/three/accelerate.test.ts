import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Mesh as CoreMesh } from '../../../src/core/index.js';
import { accelerate } from '../../../src/three/index.js';
import { seededRandom } from '../formats/fixtures.js';
import { plain, strewnScene } from './scenes.js';

const material = (side: THREE.Side = THREE.DoubleSide) => new THREE.MeshBasicMaterial({ side });
const knot = () => new THREE.TorusKnotGeometry(0.7, 0.3, 40, 8);
const meshOf = (geometry: THREE.BufferGeometry = knot(), side?: THREE.Side) => new THREE.Mesh(geometry, material(side));

function changed<Thing>(thing: Thing, change: (thing: Thing) => unknown) {
  change(thing);
  return thing;
}

/** Random rays from inside and outside, and a grid that runs exactly through a box's edges and corners. */
function rays() {
  const random = seededRandom(7);
  const within = (size: number) => new THREE.Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(size);
  const all = Array.from({ length: 200 }, () => {
    const origin = within(8);
    return new THREE.Ray(origin, within(2).sub(origin).normalize());
  });
  for (let x = -1; x <= 1; x += 0.25) {
    for (let y = -1; y <= 1; y += 0.25) {
      for (const z of [1, 4]) all.push(new THREE.Ray(new THREE.Vector3(x, y, z), new THREE.Vector3(0, 0, -1)));
    }
  }
  return all;
}

function castAll(root: THREE.Object3D, raycaster = new THREE.Raycaster()) {
  root.updateMatrixWorld(true);
  raycaster.camera = new THREE.PerspectiveCamera();
  return rays().map((ray) => {
    raycaster.ray.copy(ray);
    return raycaster.intersectObject(root).map((hit) => ({ ...hit, object: hit.object.id }));
  });
}

/** What three finds with our own `raycast` lifted off for the while. */
function castPlainly(root: THREE.Object3D, raycaster?: THREE.Raycaster) {
  const lifted: [THREE.Object3D, PropertyDescriptor][] = [];
  root.traverse((object) => {
    const own = Object.getOwnPropertyDescriptor(object, 'raycast');
    if (own && !own.enumerable && Reflect.deleteProperty(object, 'raycast')) lifted.push([object, own]);
  });
  const hits = castAll(root, raycaster);
  for (const [object, own] of lifted) Object.defineProperty(object, 'raycast', own);
  return hits;
}

function expectSameAsThree(root: THREE.Object3D, usesCore: boolean, raycaster?: THREE.Raycaster) {
  const search = vi.spyOn(CoreMesh.prototype, 'trianglesNearRay');
  const hits = castAll(root, raycaster);
  expect(search.mock.calls.length > 0).toBe(usesCore);
  search.mockRestore();
  expect(hits.flat().length).toBeGreaterThan(10);
  expect(hits).toEqual(castPlainly(root, raycaster));
}

function interleaved() {
  const geometry = knot();
  const { position, uv } = geometry.attributes;
  const rows = Array.from({ length: position.count }, (_, at) => [
    uv.getX(at),
    uv.getY(at),
    position.getX(at),
    position.getY(at),
    position.getZ(at),
  ]);
  const buffer = new THREE.InterleavedBuffer(new Float32Array(rows.flat()), 5);
  geometry.setAttribute('uv', new THREE.InterleavedBufferAttribute(buffer, 2, 0));
  return geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 2));
}

function quantised() {
  const geometry = knot().scale(0.7, 0.7, 0.7);
  const integers = Int16Array.from(geometry.attributes.position.array, (value) => value * 32767);
  return geometry.setAttribute('position', new THREE.BufferAttribute(integers, 3, true));
}

/** Groups that overlap, leave a gap and are out of order. */
function grouped(geometry: THREE.BufferGeometry = knot()) {
  geometry.addGroup(900, Number.POSITIVE_INFINITY, 2);
  geometry.addGroup(0, 500, 0);
  geometry.addGroup(300, 450, 1);
  return new THREE.Mesh(geometry, [material(THREE.FrontSide), material(THREE.BackSide), material()]);
}

function instanced() {
  const mesh = new THREE.InstancedMesh(knot(), material(THREE.FrontSide), 6);
  for (let copy = 0; copy < 6; copy++) {
    const scale = new THREE.Vector3(copy === 2 ? -0.5 : 0.5, 0.8, 0.4).multiplyScalar(copy === 3 ? 0 : 1);
    mesh.setMatrixAt(
      copy,
      new THREE.Matrix4()
        .makeRotationY(copy)
        .scale(scale)
        .setPosition(copy / 2 - 1, 0, 0),
    );
  }
  mesh.count = 5;
  mesh.rotation.z = 0.3;
  return mesh;
}

function sheared() {
  const parent = new THREE.Group().add(
    changed(meshOf(knot(), THREE.FrontSide), (mesh) => mesh.rotation.set(0.4, 0.8, 0.1)),
  );
  parent.scale.set(-2, 0.5, 1);
  return parent;
}

function skinned() {
  const geometry = knot();
  const { count } = geometry.attributes.position;
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(4 * count), 4));
  geometry.setAttribute('skinWeight', new THREE.BufferAttribute(new Float32Array(4 * count).fill(0.25), 4));
  const bone = new THREE.Bone();
  const mesh = new THREE.SkinnedMesh(geometry, material()).add(bone);
  mesh.bind(new THREE.Skeleton([bone]));
  bone.rotation.x = 1;
  return mesh;
}

function morphed() {
  const geometry = knot();
  geometry.morphAttributes.position = [knot().rotateX(1).attributes.position];
  return changed(meshOf(geometry), (mesh) => mesh.morphTargetInfluences?.fill(0.7));
}

function batched() {
  const mesh = new THREE.BatchedMesh(3, 1000, 3000, material());
  // The first reserves a range that ends part-way through a triangle.
  const shapes = [mesh.addGeometry(new THREE.BoxGeometry(), 24, 37), mesh.addGeometry(knot())];
  mesh.addInstance(shapes[1]);
  mesh.setMatrixAt(mesh.addInstance(shapes[0]), new THREE.Matrix4().makeShear(2, 0, 2, 0, 0, 0));
  return mesh;
}

class Shifted extends THREE.Mesh {
  override getVertexPosition(index: number, target: THREE.Vector3) {
    return super.getVertexPosition(index, target).addScalar(0.2);
  }
}

describe('every field of every hit is the same as three gives', () => {
  test.each<[string, () => THREE.Object3D]>([
    ['indexed', () => meshOf()],
    ['plain', () => meshOf(knot().toNonIndexed())],
    ['interleaved', () => meshOf(interleaved())],
    ['quantised', () => meshOf(quantised())],
    ['front sides', () => meshOf(knot(), THREE.FrontSide)],
    ['back sides', () => meshOf(knot(), THREE.BackSide)],
    ['grouped', () => grouped()],
    ['grouped and plain', () => grouped(knot().toNonIndexed())],
    ['groups with one material', () => meshOf(grouped().geometry)],
    ['a draw range', () => changed(meshOf(), (mesh) => mesh.geometry.setDrawRange(300, 1000))],
    ['a draw range across groups', () => changed(grouped(), (mesh) => mesh.geometry.setDrawRange(150, 1200))],
    ['instanced', instanced],
    ['batched', batched],
    ['skinned', skinned],
    ['morphed', morphed],
    ['mirrored and sheared', sheared],
    ['edges, corners and starts on the surface', () => meshOf(new THREE.BoxGeometry(2, 2, 2, 4, 4, 4))],
    [
      'the border of a flat sheet',
      () => changed(meshOf(new THREE.PlaneGeometry(2, 2, 2, 2)), (mesh) => mesh.rotateZ(Math.PI / 2)),
    ],
  ])('%s', async (_, make) => {
    const root = make();
    await accelerate(root);
    expectSameAsThree(root, true);
  });

  test('a direction that was not normalised', async () => {
    const mesh = meshOf(new THREE.BoxGeometry());
    const raycaster = new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 5), new THREE.Vector3(0, 0, -10));
    const own = raycaster.intersectObject(mesh);
    expect(own.map(({ distance }) => distance)).toEqual([4.5, 5.5]);
    await accelerate(mesh);
    expect(raycaster.intersectObject(mesh)).toEqual(own);
  });

  test('near, far and layers', async () => {
    const scene = new THREE.Scene().add(
      meshOf(),
      sheared(),
      changed(instanced(), (mesh) => mesh.layers.set(2)),
    );
    await accelerate(scene);
    const raycaster = new THREE.Raycaster(undefined, undefined, 2.5, 4);
    expectSameAsThree(scene, true, raycaster);
    raycaster.layers.set(2);
    expectSameAsThree(scene, true, raycaster);
  });
});

test.each<[string, () => THREE.Object3D]>([
  ['a mesh that moves its own vertices', () => new Shifted(knot(), material())],
  [
    'a range that starts within a triangle',
    () => changed(meshOf(new THREE.IcosahedronGeometry(1, 1)), (mesh) => mesh.geometry.setDrawRange(1, 180)),
  ],
  ['a quad', () => meshOf(new THREE.PlaneGeometry(2, 2))],
  ['lines', () => new THREE.Line(new THREE.CircleGeometry(1, 8))],
  ['points', () => new THREE.Points(new THREE.CircleGeometry(1, 8))],
  ['a sprite', () => new THREE.Sprite()],
])('%s falls back to three', async (_, make) => {
  const scene = new THREE.Scene().add(make(), meshOf(new THREE.BufferGeometry()));
  await accelerate(scene);
  expectSameAsThree(scene, false);
});

describe('a scene that changes is followed', () => {
  test.each([knot, interleaved])('moved vertices refit the tree', async (make) => {
    const mesh = meshOf(make());
    await accelerate(mesh);
    const refit = vi.spyOn(CoreMesh.prototype, 'update');
    mesh.geometry.rotateX(1).translate(0.3, 0, 0);
    expectSameAsThree(mesh, true);
    expect(refit).toHaveBeenCalledTimes(1);
    refit.mockRestore();
  });

  test.each<[string, (mesh: THREE.Mesh) => unknown]>([
    ['new geometry', (mesh) => (mesh.geometry = new THREE.SphereGeometry())],
    ['new attributes', (mesh) => mesh.geometry.copy(new THREE.SphereGeometry())],
    ['new indices', (mesh) => mesh.geometry.setIndex([...mesh.geometry.index.array].slice(600))],
    [
      'edited indices',
      ({ geometry: { index } }) => Object.assign(index.set(index.array.toReversed()), { needsUpdate: true }),
    ],
    ['a new pose', (mesh) => mesh.rotateY(1).translateX(0.5)],
  ])('%s', async (_, change) => {
    const mesh = meshOf();
    await accelerate(mesh);
    change(mesh);
    expectSameAsThree(mesh, true);
  });

  test('a NaN hands the mesh to three until it is mended', async () => {
    const mesh = meshOf(knot());
    mesh.geometry.computeBoundingSphere();
    await accelerate(mesh);
    for (const x of [Number.NaN, 0.5]) {
      mesh.geometry.attributes.position.setX(0, x).needsUpdate = true;
      expectSameAsThree(mesh, !Number.isNaN(x));
    }
  });

  test('meshes that are added are included, and those that leave are let go', async () => {
    const scene = new THREE.Scene();
    await accelerate(scene);
    const [group, mesh] = [new THREE.Group(), meshOf()];
    scene.add(group);
    group.add(mesh);
    expectSameAsThree(scene, true);
    scene.remove(group);
    expect(mesh.raycast).toBe(THREE.Mesh.prototype.raycast);
  });
});

test('prototypes, geometry and custom raycasts are untouched, and dispose undoes the rest', async () => {
  const prototypes = () =>
    [THREE.Mesh, THREE.InstancedMesh, THREE.BufferGeometry, THREE.Raycaster].map((kind) =>
      Object.getOwnPropertyDescriptors(kind.prototype),
    );
  const [mesh, custom, ignore] = [meshOf(), meshOf(), () => {}];
  custom.raycast = ignore;
  const scene = new THREE.Scene().add(mesh, custom);
  const snapshot = () => [prototypes(), structuredClone({ ...mesh.geometry })];
  const before = snapshot();

  const acceleration = await accelerate(scene);
  castAll(scene);
  expect(snapshot()).toEqual(before);
  acceleration.dispose();
  acceleration.dispose();
  scene.add(meshOf());
  expect([mesh.raycast, custom.raycast]).toEqual([THREE.Mesh.prototype.raycast, ignore]);
  expectSameAsThree(scene, false);
});

test('a ray with no direction finds nothing, and a wrong root is named', async () => {
  const mesh = meshOf();
  await accelerate(mesh);
  expect(new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3()).intersectObject(mesh)).toEqual([]);
  await expect(accelerate(null)).rejects.toMatchObject({ code: 'invalid-argument' });
});

test.each([
  ['the same scene', (scene: THREE.Object3D) => scene],
  ['a group in it', (scene: THREE.Object3D) => scene.children[0]],
])('a second acceleration, of %s, keeps its meshes fast whichever is disposed first', async (_, innerOf) => {
  for (const order of [0, 1]) {
    const group = new THREE.Group().add(meshOf(new THREE.BoxGeometry()));
    const scene = new THREE.Scene().add(group);
    const both = await Promise.all([accelerate(scene), accelerate(innerOf(scene))]);
    const freed = vi.spyOn(CoreMesh.prototype, 'dispose');
    both[order].dispose();
    both[order].dispose();
    expect(freed).not.toHaveBeenCalled();
    expectSameAsThree(scene, true);
    const later = meshOf(new THREE.BoxGeometry());
    group.add(later);
    expectSameAsThree(later, true);

    both[1 - order].dispose();
    expect(freed).toHaveBeenCalledTimes(2);
    freed.mockRestore();
    expectSameAsThree(scene, false);
  }
});

test('a mesh that moves from one accelerated scene to another stays fast', async () => {
  const mesh = meshOf();
  const from = new THREE.Scene().add(mesh);
  const to = new THREE.Scene();
  const [first] = await Promise.all([accelerate(from), accelerate(to)]);
  to.add(mesh);
  first.dispose();
  expectSameAsThree(to, true);
});

test('instances, bones and objects that move are followed with no call, and firstHitOnly keeps the nearest', async () => {
  const twins = [strewnScene(4), strewnScene(4)];
  const castAt = ({ scene, raycasters }: (typeof twins)[0]) =>
    raycasters.map((raycaster) => raycaster.intersectObject(scene).map((hit) => ({ ...plain(hit), object: 0 })));
  await accelerate(twins[0].scene);
  for (const turn of [1, -1, 0]) {
    expect(castAt(twins[0])).toEqual(castAt(twins[1]));
    for (const { scene, instanced, batched, chest, meshes, strew, anywhere } of twins) {
      for (const id of [0, 3, 7]) instanced.setMatrixAt(id, anywhere());
      instanced.instanceMatrix.needsUpdate = true;
      batched
        .setMatrixAt(4, anywhere())
        .setVisibleAt(2, turn > 0)
        .setGeometryIdAt(0, 1);
      if (turn > 0) batched.deleteInstance(7).addInstance(0);
      chest.rotation.x = turn;
      strew(meshes[0]);
      scene.updateMatrixWorld();
    }
  }
  const { instanced, meshes, raycasters } = twins[0];
  for (const raycaster of raycasters) {
    const castEach = () => [instanced, meshes[10]].map((mesh) => raycaster.intersectObject(mesh).map(plain));
    const all = castEach();
    raycaster.firstHitOnly = true;
    expect(castEach()).toEqual(all.map((hits) => hits.slice(0, 1)));
  }
});
