import * as THREE from 'three';
import { expect, test } from 'vitest';
import { BoxTree, NO_ITEM } from '../../../src/three/box-tree.js';
import { extentOf } from '../../../src/three/extent.js';
import { seededRandom } from '../formats/fixtures.js';

const cube = new THREE.Box3().setFromCenterAndSize(new THREE.Vector3(), new THREE.Vector3(1, 1, 1));

const random = seededRandom(3);
const within = (size: number) => new THREE.Vector3(random(), random(), random()).multiplyScalar(size);

test.each<[string, number, (item: number) => THREE.Vector3]>([
  ['one', 1, () => within(9)],
  ['strewn', 500, () => within(12)],
  ['all in one place', 300, () => new THREE.Vector3(1, 2, 3)],
  ['each twice as far as the last', 45, (item) => new THREE.Vector3(2 ** item, 0, 0)],
  ['far from the origin', 200, () => within(9).addScalar(1e7)],
])('a ray finds every box that it enters within its reach, as items move and go: %s', (_, count, placeOf) => {
  const tree = new BoxTree(count);
  const boxes = new Map<number, THREE.Box3>();
  let entered = 0;
  for (let round = 0; round < 40; round++) {
    for (let item = round % count; item < count; item += round === 0 ? 1 : 7) {
      const matrix = new THREE.Matrix4().setPosition(placeOf(item));
      if (round > 0 && random() < 0.1) matrix.elements[13] = Number.NaN;
      if (tree.place(item, extentOf(cube), matrix)) boxes.set(item, cube.clone().applyMatrix4(matrix));
      else boxes.delete(item);
    }
    const direction = round % 2 ? within(1).subScalar(0.5).normalize() : new THREE.Vector3(-1, -0, 0);
    const ray = new THREE.Ray(placeOf(round % count).addScaledVector(direction, -4.2), direction);
    const distanceTo = (box: THREE.Box3) =>
      box.containsPoint(ray.origin) ? 0 : (ray.intersectBox(box, new THREE.Vector3())?.distanceTo(ray.origin) ?? 9);
    const found: number[] = [];
    tree.start(ray);
    for (let item = tree.next(6); item !== NO_ITEM; item = tree.next(6)) found.push(item);
    const wanted = [...boxes].flatMap(([item, box]) => (distanceTo(box) <= 6 ? item : []));
    expect(found).toEqual(expect.arrayContaining(wanted));
    expect(found.filter((item) => !(distanceTo(boxes.get(item).clone().expandByScalar(0.02)) <= 6))).toEqual([]);
    entered += wanted.length;
  }
  expect(entered).toBeGreaterThan(0);
});
