import { Group, OrthographicCamera, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { Camera, init } from '../../../src/core/index.js';
import { readCamera } from '../../../src/inspect/game-camera.js';
import type { PointerPlace } from '../../../src/inspect/pointer-place.js';
import { comparePointer } from '../../../src/inspect/pointer-slips.js';

beforeAll(() => init());

/** 300 across and 100 down a canvas of 800 by 500. */
const POINTER: PointerPlace = {
  client: [450, 180],
  corner: [150, 80],
  canvas: [800, 500],
  window: [1280, 720],
  buffer: [1200, 750],
  scroll: [0, 60],
  pixelRatio: 2,
  isLocked: false,
};
const ndc = (x: number, y: number) => [2 * x - 1, 1 - 2 * y];
const TRUE_PLACE = ndc(300 / 800, 100 / 500);

function rayOf(camera, [x, y]: number[]) {
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2(x, y), camera);
  return { origin: raycaster.ray.origin.toArray(), direction: raycaster.ray.direction.toArray() };
}

const kindsOf = (ray, camera, pointer = POINTER) =>
  comparePointer(ray, readCamera(camera), pointer).slips.map(({ kind }) => kind);

describe.each([
  ['perspective', () => new PerspectiveCamera(50, 1.6)],
  ['orthographic', () => new OrthographicCamera(-8, 8, 5, -5)],
])('a %s camera on a rig', (_, make) => {
  function mounted() {
    const camera = make();
    const rig = new Group().add(camera.translateZ(9)).rotateY(0.7).rotateX(-0.3);
    rig.updateMatrixWorld();
    return { camera, rig };
  }

  test.each([
    [TRUE_PLACE, []],
    [ndc(301 / 800, 100 / 500), []],
    [ndc(450 / 1280, 180 / 720), ['canvas-offset']],
    [ndc(450 / 800, 180 / 500), ['canvas-offset']],
    [ndc(300 / 1280, 100 / 720), ['canvas-size']],
    [ndc(300 / 800, 160 / 500), ['page-scroll']],
    [ndc(300 / 800, 400 / 500), ['y-not-flipped']],
    [ndc(300 / 1200, 100 / 750), ['pixel-ratio']],
    [ndc(600 / 800, 200 / 500), ['pixel-ratio']],
    [[300 / 800, 400 / 500], ['ndc-range']],
    [ndc(450 / 1280, 540 / 720), ['canvas-offset', 'y-not-flipped']],
    [ndc(0.9, 0.9), ['off-pointer']],
  ])('a ray through %j has the slips %j', (place, slips) => {
    const { camera } = mounted();
    expect(kindsOf(rayOf(camera, place), camera)).toEqual(slips);
  });

  test('stale matrices are named, and left stale', () => {
    const { camera, rig } = mounted();
    const before = rayOf(camera, TRUE_PLACE);
    rig.position.y = 1;
    expect(kindsOf(before, camera)).toEqual(['stale-camera']);
    expect(kindsOf(rayOf(camera, ndc(300 / 800, 400 / 500)), camera)).toEqual(['y-not-flipped', 'stale-camera']);
    expect(rayOf(camera, TRUE_PLACE)).toEqual(before);

    rig.updateMatrixWorld();
    expect(kindsOf(before, camera)).not.toEqual([]);
    camera.zoom = 2;
    const { slips } = comparePointer(rayOf(camera, TRUE_PLACE), readCamera(camera), POINTER);
    expect(slips).toMatchObject([{ message: expect.stringContaining('updateProjectionMatrix') }]);
  });

  test('a locked pointer aims through the middle', () => {
    const { camera } = mounted();
    const locked = { ...POINTER, isLocked: true };
    expect(kindsOf(rayOf(camera, [0, 0]), camera, locked)).toEqual([]);
    expect(kindsOf(rayOf(camera, TRUE_PLACE), camera, locked)).toEqual(['pointer-lock']);
  });
});

test("hitlab's own camera is compared too", () => {
  const camera = new Camera({ position: [1, 2, 9], target: [0, 0, 0], aspect: 1.6 });
  expect(kindsOf(camera.ray(TRUE_PLACE), camera)).toEqual([]);
  expect(kindsOf(camera.ray([TRUE_PLACE[0], -TRUE_PLACE[1]]), camera)).toEqual(['y-not-flipped']);
});

test('a camera under a parent with a pivot is not taken for a stale one', () => {
  const camera = new PerspectiveCamera();
  const rig = new Group().add(camera).rotateY(1);
  rig.pivot = new Vector3(1, 2, 3);
  rig.updateMatrixWorld();
  expect(readCamera(camera).stale).toEqual([]);
});
