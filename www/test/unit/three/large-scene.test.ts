import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Mesh as CoreMesh } from '../../../src/core/index.js';
import { accelerate } from '../../../src/three/index.js';

const SIDE = 18;
const DOWN = new THREE.Vector3(0, -1, 0);
/** Clear of the grid. */
const ASIDE = -20;

/** Boxes in rows, which are enough for the raycaster to be given its own methods. */
function grid() {
  const geometry = new THREE.BoxGeometry();
  const scene = new THREE.Scene();
  const boxes: THREE.Mesh[] = [];
  for (let row = 0; row < SIDE; row++) {
    const members = Array.from({ length: SIDE }, (_, at) => new THREE.Mesh(geometry).translateX(2 * at));
    scene.add(new THREE.Group().translateZ(2 * row).add(...members));
    boxes.push(...members);
  }
  for (const [at, box] of boxes.entries()) box.name = String(at);
  // The box at the origin is the one that tests change.
  const [box] = boxes;
  box.geometry = geometry.clone();
  scene.updateMatrixWorld();
  const raycaster = new THREE.Raycaster();
  const castAt = (x: number, z: number, cast = () => raycaster.intersectObject(scene)) => {
    raycaster.set(new THREE.Vector3(x + 0.1, 9, z + 0.2), DOWN);
    return cast().map((hit) => ({ ...hit, object: hit.object.name }));
  };
  const held = box.matrixWorld;
  return {
    scene,
    boxes,
    box,
    raycaster,
    castAt,
    held,
    elements: held.elements,
    update: () => scene.updateMatrixWorld(),
  };
}

type Grid = ReturnType<typeof grid>;

/** An accelerated grid that has had some rays, and a plain one. */
async function twins(prepare: (grid: Grid) => unknown = () => {}) {
  const fast = grid();
  const plain = grid();
  prepare(fast);
  prepare(plain);
  const acceleration = await accelerate(fast.scene);
  for (let ray = 0; ray < 20; ray++) fast.castAt(4, 4);
  return { fast, plain, acceleration };
}

const boxAside = () => new THREE.Mesh(new THREE.BoxGeometry()).translateX(ASIDE);

test('a ray is put only to the meshes near it', async () => {
  const { fast } = await twins();
  const layerTests = vi.spyOn(THREE.Layers.prototype, 'test');
  expect(fast.castAt(2, 2).map(({ object }) => object)).toEqual([String(SIDE + 1)]);
  // Beside that mesh, the scene and each row are asked.
  expect(layerTests).toHaveBeenCalledTimes(SIDE + 2);
  layerTests.mockRestore();
});

describe('the very next ray sees a change, and so do those after it', () => {
  test.each<[string, (grid: Grid) => unknown]>([
    ['a position', ({ box, update }) => [box.translateX(ASIDE), update()]],
    ['a parent', ({ box }) => box.parent.translateX(ASIDE).updateMatrixWorld()],
    ['a scale', ({ box }) => [box.scale.setX(50), box.updateWorldMatrix(false, false)]],
    ['a method of matrixWorld', ({ box }) => box.matrixWorld.setPosition(ASIDE, 0, 0)],
    ['an element of matrixWorld', ({ box }) => box.matrixWorld.elements.fill(ASIDE, 12, 13)],
    ['another matrixWorld', ({ box }) => (box.matrixWorld = new THREE.Matrix4().setPosition(ASIDE, 0, 0))],
    ['a matrixWorld that the user took earlier', ({ held }) => held.setPosition(ASIDE, 0, 0)],
    ['elements that the user took earlier', ({ elements }) => elements.fill(ASIDE, 12, 13)],
    ['a last row that divides', ({ held }) => held.setPosition(2 * ASIDE, 0, 0).elements.fill(2, 15)],
    ['a last row that projects', ({ held }) => held.setPosition(ASIDE, 0, 0).elements.fill(0.01, 3, 4)],
    ['axes that nearly coincide', ({ held }) => held.makeShear(1, 0, 1 - 1e-9, 0, 0, 0).setPosition(ASIDE, 0, 0)],
    ['a NaN', ({ held }) => held.setPosition(Number.NaN, 0, 0)],
    ['another geometry', ({ box }) => (box.geometry = new THREE.BoxGeometry(50))],
    ['other positions', ({ box }) => box.geometry.copy(new THREE.BoxGeometry(50))],
    ['moved vertices', ({ box }) => box.geometry.translate(ASIDE, 0, 0)],
    ['a child of a mesh', ({ box }) => box.add(boxAside()).children[0].updateMatrixWorld()],
    ['a mesh early in the walk', ({ box }) => box.parent.add(boxAside()).children.at(-1).updateMatrixWorld()],
    ['many more meshes', ({ scene, update }) => [scene.add(...Array.from({ length: 99 }, boxAside)), update()]],
    ['children set by hand', ({ scene }) => (scene.children = [changedWorld(boxAside()), ...scene.children.slice(1)])],
    [
      "a raycast method of the user's",
      ({ box }) => {
        box.raycast = (_, found) => void found.push({ distance: 1, point: DOWN, object: box });
      },
    ],
    [
      'morph targets',
      ({ box }) => {
        box.geometry.morphAttributes.position = [box.geometry.clone().translate(ASIDE, 0, 0).attributes.position];
        box.morphTargetInfluences = [1];
        box.geometry.computeBoundingSphere();
      },
    ],
  ])('%s', async (_, change) => {
    const { fast, plain } = await twins();
    change(fast);
    change(plain);
    expect(plain.castAt(ASIDE, 0)).not.toEqual([]);
    for (let ray = 0; ray < 12; ray++) {
      const x = [ASIDE, 0, 6][ray % 3];
      expect(fast.castAt(x, ray % 3 === 2 ? 6 : 0)).toEqual(plain.castAt(x, ray % 3 === 2 ? 6 : 0));
    }
  });
});

function changedWorld(mesh: THREE.Mesh): THREE.Mesh {
  mesh.updateMatrixWorld();
  return mesh;
}

test('lists, recursive = false, layers and methods that hide children are as in three', async () => {
  const { fast, plain } = await twins(({ scene, boxes }) => {
    scene.children[1].raycast = () => false;
    boxes[1].layers.set(2);
    scene.children[0].layers.set(2);
  });
  const casts = [
    ({ raycaster, scene }: Grid) => raycaster.intersectObject(scene),
    ({ raycaster, scene }: Grid) => raycaster.intersectObject(scene, false),
    ({ raycaster, scene }: Grid) => raycaster.intersectObjects(scene.children),
    ({ raycaster, scene }: Grid) => raycaster.intersectObjects(scene.children, false),
    ({ raycaster, boxes }: Grid) => raycaster.intersectObjects(boxes, false),
    ({ raycaster, boxes }: Grid) => raycaster.intersectObjects([...boxes, boxes[0]]),
  ];
  for (const cast of casts) {
    for (let ray = 0; ray < 24; ray++) {
      const [ours, theirs] = [fast, plain].map((each) => each.castAt(2 * (ray % 2), ray & 2, () => cast(each)));
      expect(ours).toEqual(theirs);
    }
  }
});

test('a mesh keeps its own matrix, as plain data', async () => {
  const { fast, plain } = await twins();
  expect(fast.box.matrixWorld).toBe(fast.held);
  expect(Object.getOwnPropertyDescriptors(fast.held)).toEqual(Object.getOwnPropertyDescriptors(plain.held));
});

describe.each(['InstancedMesh', 'BatchedMesh'])('an instance of a %s is found as three finds it', (kind) => {
  function row() {
    const geometry = new THREE.BoxGeometry();
    const mesh =
      kind === 'BatchedMesh' ? new THREE.BatchedMesh(4, 24, 36) : new THREE.InstancedMesh(geometry, undefined, 4);
    if (mesh instanceof THREE.BatchedMesh) mesh.addGeometry(geometry);
    for (let id = 0; id < 4; id++) {
      if (mesh instanceof THREE.BatchedMesh) mesh.addInstance(0);
      mesh.setMatrixAt(id, new THREE.Matrix4().setPosition(2 * id, 0, 0));
    }
    mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 99);
    return mesh;
  }

  test.each<[string, (matrix: THREE.Matrix4) => unknown]>([
    ['moved', (matrix) => matrix.setPosition(ASIDE, 0, 0)],
    ['with a last row that divides', (matrix) => matrix.setPosition(2 * ASIDE, 0, 0).elements.fill(2, 15)],
    ['with a NaN', (matrix) => matrix.setPosition(Number.NaN, 0, 0)],
  ])('%s, before and after its tree is refitted', async (_, change) => {
    const fast = row();
    const plain = row();
    await accelerate(fast);
    const raycaster = new THREE.Raycaster(new THREE.Vector3(ASIDE + 0.1, 9, 0.2), DOWN);
    const castAt = (mesh: THREE.Mesh) => raycaster.intersectObject(mesh).map((hit) => ({ ...hit, object: null }));
    const changed = new THREE.Matrix4();
    change(changed);
    for (const matrix of [new THREE.Matrix4(), changed, new THREE.Matrix4()]) {
      for (const mesh of [fast, plain]) {
        mesh.setMatrixAt(0, matrix);
        if (mesh instanceof THREE.InstancedMesh) mesh.instanceMatrix.needsUpdate = true;
      }
      expect(castAt(plain).length > 0).toBe(matrix === changed);
      for (let ray = 0; ray < 6; ray++) expect(castAt(fast)).toEqual(castAt(plain));
    }
  });
});

test('geometry that is replaced at every ray gets no tree until it stays', async () => {
  const { fast } = await twins();
  const searches = vi.spyOn(CoreMesh.prototype, 'trianglesNearRay');
  for (let frame = 0; frame < 12; frame++) {
    fast.box.geometry = new THREE.BoxGeometry();
    expect(fast.castAt(0, 0)).toHaveLength(1);
  }
  expect(searches).not.toHaveBeenCalled();
  for (let ray = 0; ray < 12; ray++) expect(fast.castAt(0, 0)).toHaveLength(1);
  expect(searches).toHaveBeenCalled();
  searches.mockRestore();
});
