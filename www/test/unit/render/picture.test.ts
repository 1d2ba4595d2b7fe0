import { beforeAll, describe, expect, test } from 'vitest';
import { Camera, initWorld } from '../../../src/core/index.js';
import { boxCorners } from '../../../src/math/bounds.js';
import { renderSvg } from '../../../src/render/backends/svg.js';
import { toNdc } from '../../../src/render/camera.js';
import { homeView, sceneBounds } from '../../../src/render/framing.js';
import { formatNumber } from '../../../src/render/numbers.js';
import { LIGHT_PALETTE as palette } from '../../../src/render/palette.js';
import { LabelLayout } from '../../../src/render/picture/label-layout.js';
import { markPaths } from '../../../src/render/picture/marks.js';
import { Occluders } from '../../../src/render/picture/occluders.js';
import { pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { silhouette } from '../../../src/render/picture/silhouette.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(initWorld);

const size = { width: 800, height: 400 };
const FRONT = 'camera at (0, 0, 10) target (0, 0, 0)\n';

function liveOf(text) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

const labelsOf = (text) => pictureOfScene(liveOf(FRONT + text), size).labels.map((label) => label.text);

describe.each([null, { height: 5 }])('a viewport with orthographic %o', (orthographic) => {
  const viewport = new Viewport({ position: [3, 4, 9], target: [1, 0, 0], orthographic }, size);

  test("agrees with the core's camera", () => {
    const [x, y] = new Camera(viewport.cameraOptions).project([2, 1, -3]);
    expect(toNdc(viewport, viewport.project([2, 1, -3]))).toEqual([expect.closeTo(x, 9), expect.closeTo(y, 9)]);
  });

  test('outlines a sphere where sight grazes it', () => {
    for (const point of silhouette(viewport, [4, 1, 0], [4, 1, 0], 2)) {
      const radial = [point[0] - 4, point[1] - 1, point[2]];
      expect(Math.hypot(...radial)).toBeCloseTo(2, 9);
      expect(viewport.sightLine(point).reduce((sum, value, axis) => sum + value * radial[axis], 0)).toBeCloseTo(0, 9);
    }
  });
});

test('a line is dashed just where a body hides it', () => {
  const list = pictureOfScene(liveOf(`${FRONT}box crate halfExtents 1`), size);
  const viewport = new Viewport(list.view, size);
  const occluders = new Occluders();
  occluders.sync(list.solids, []);
  const line = {
    kind: 'line',
    color: 'query',
    points: [
      [-4, 0, -3],
      [4, 0, -3],
    ],
  };
  const [seen, hidden] = markPaths([line], viewport, palette, occluders);
  expect(seen.runs).toHaveLength(2);
  expect(Math.abs(hidden.runs[0][0][0] - viewport.project([-1, 0, 1])[0])).toBeLessThan(1);
  expect(Math.abs(hidden.runs[0].at(-1)[0] - viewport.project([1, 0, 1])[0])).toBeLessThan(1);
});

test.each([
  ['a hit', 'sphere ball\nray r from (-4, 0, 0) to (4, 0, 0)', ['distance 3.00']],
  ['a start inside', 'sphere ball\nray r from (0.5, 0, 0) to (4, 0, 0)', ['starts inside']],
  ['a miss', 'sphere ball\nray r from (-4, 1.25, 0) to (4, 1.25, 0)', ['misses ball by 0.25']],
  ['a short range', 'sphere ball\nray r from (-4, 0, 0) direction (1, 0, 0) range 2.5', ['short of ball by 0.50']],
  ['a sweep', 'sphere ball\nspherecast r from (-4, 0, 0) to (4, 0, 0) radius 0.5', ['distance 2.50']],
  ['a closest point', 'sphere ball\nclosest c at (0, 2.5, 0)', ['distance 1.50']],
  ['a collider', 'box crate collider sphere', ['tested as a sphere']],
  [
    'weights',
    'triangle t a (0, 0, 0) b (2, 0, 0) c (0, 2, 0)\nray r from (1, 0.5, 2) to (1, 0.5, -2)',
    ['distance 2.00', 'a 0.25', 'b 0.50', 'c 0.25'],
  ],
  [
    'a miss that looks like a hit',
    'sphere ball\nbox wall at (4, 0, 1.5)\nray r from (-4, 0, 1.5) to (4, 0, 1.5)',
    ['misses ball by 0.50', 'distance 7.00'],
  ],
  [
    'no gap for a plain miss on the way to a hit',
    'sphere ball\nbox wall at (4, 1.5, 0)\nray r from (-4, 1.5, 0) to (4, 1.5, 0)',
    ['distance 7.00'],
  ],
])('the picture names %s', (_, scene, labels) => {
  expect(labelsOf(scene)).toEqual(labels);
});

test.each([1e-4, 1, 1e6])('a scene with no camera is framed, at a size of %d', (unit) => {
  const live = liveOf(`sphere ball at (${5 * unit}, 0, 0) radius ${unit}\nbox crate halfExtents ${unit}`);
  const viewport = new Viewport(homeView(live, size), size);
  const reach = Math.max(
    ...boxCorners(sceneBounds(live)).flatMap((corner) => toNdc(viewport, viewport.project(corner)).map(Math.abs)),
  );
  expect(reach).toBeGreaterThan(0.6);
  expect(reach).toBeLessThan(0.9);
});

test('labels do not overlap, and keep their sides when another goes', () => {
  const viewport = new Viewport({ position: [0, 0, 10], target: [0, 0, 0] }, size);
  const labels = ['one', 'two', 'three'].map((key) => ({ key, text: 'the same', at: [0, 0, 0] }));
  const layout = new LabelLayout();
  const before = layout
    .place({ labels, marks: [] }, viewport)
    .map(({ x, y }) => `${Math.sign(x - 400)} ${Math.sign(y - 200)}`);
  expect(new Set(before).size).toBe(3);
  const after = layout.place({ labels: labels.slice(1), marks: [] }, viewport);
  expect(after.map(({ x, y }) => `${Math.sign(x - 400)} ${Math.sign(y - 200)}`)).toEqual(before.slice(1));
});

test('SVG needs no DOM, keeps names as text, and stays small for a big mesh', () => {
  const live = liveOf(
    'sphere "<script>&" at (-3, 1, 0)\nplane floor\ncapsule pill at (3, 1, 0)\nmesh knot builtin knot detail 5 at (0, 2, 0)',
  );
  expect(live.body('knot').shape.mesh.triangleCount).toBeGreaterThan(24_000);
  const svg = renderSvg({
    list: pictureOfScene(live, size, { overlays: { names: true } }),
    size,
    palette,
    title: '<b>',
  });
  expect(svg).toContain('>&#60;script&#62;&#38;</text>');
  expect(svg).not.toMatch(/<script|<b>|NaN|Infinity|undefined/);
  expect(svg.match(/<radialGradient/g)).toHaveLength(2);
  expect(svg.match(/<path/g).length).toBeGreaterThan(1000);
  expect(svg.match(/<path/g).length).toBeLessThan(12_200);
});

test.each([
  [3.0000001, '3.00'],
  [-1e-12, '0.00'],
  [-0.00123, '−0.0012'],
  [123456.7, '123457'],
  [Infinity, '∞'],
])('%d shows as %s', (value, text) => {
  expect(formatNumber(value)).toBe(text);
});
