import { beforeAll, describe, expect, test } from 'vitest';
import { init, textbook } from '../../../src/core/index.js';
import { survey } from '../../../src/lab-kit/lesson/shading.js';
import { textbookSource } from '../../../src/lab-kit/lesson/textbook-source.js';
import { orderOutward, RAY_COUNT, sizesUpTo } from '../../../src/labs/lessons/race/course.js';
import { countDisagreements, laps } from '../../../src/labs/lessons/race/laps.js';
import { Viewport } from '../../../src/render/viewport.js';
import { builtinMesh } from '../../../src/scene/index.js';

beforeAll(init);

describe('textbook', () => {
  const ray = { origin: [-3.75, 0, 0], direction: { x: 1, y: 0, z: 0 } };
  const center = [0, 0, 0];

  test('each test gets its arguments in the right places', () => {
    expect(textbook.raySphere(ray, center, 1)).toBe(2.75);
    expect(textbook.raySphere(ray, [0, 2, 0], 1)).toBeNull();
    expect(textbook.raySphereOrZero(ray, [0, 2, 0], 1)).toBe(0);
    expect(textbook.raySphereInteger(ray, center, 1)).toBe(2);
    expect(textbook.rayCube(ray, center, 2, 0)).toBe(1.75);
    const distances = textbook.rayTriangles([0.2, 0.2, 3, 0, 0, -1, 2, 2, 3, 0, 0, -1], [0, 0, 0, 1, 0, 0, 0, 1, 0]);
    expect([...distances]).toEqual([3, Infinity]);

    const plane = { position: [0, 1, 0], halfExtents: [2, 1] };
    const touch = { point: [1.5, 1, 0], normal: [0, 1, 0], depth: 0.25 };
    expect(textbook.sphereBoundedPlane([1.5, 1.25, 0], 0.5, plane)).toEqual(touch);
    expect(textbook.sphereBoundedPlane([0, 1.25, 1.1], 0.5, plane)).toBeNull();

    const wall = { position: [3, 0, 0], rotation: [0, 1, 0, 1], halfExtents: [2, 2, 0.05] };
    expect(textbook.stepBall({ start: center, stride: [1, 0, 0], radius: 0.25 }, 9, wall)).toBe(3);
    expect(textbook.stepBall({ start: center, stride: [2, 0, 0], radius: 0.25 }, 9, wall)).toBeNull();
  });

  test('bad input is refused by name', () => {
    const refuses = (call, pattern) =>
      expect(call).toThrow(
        expect.objectContaining({ code: 'invalid-argument', message: expect.stringMatching(pattern) }),
      );
    refuses(() => textbook.raySphere(ray, [0, Number.NaN, 0], 1), /center/);
    refuses(() => textbook.rayTriangles([], [1, 2, 3]), /corners/);
    refuses(() => textbook.sphereBoundedPlane(center, 1, { halfExtents: [1, 1], rotation: [0, 0, 0, 0] }), /rotation/);
    refuses(() => textbook.stepBall({ start: center, stride: center, radius: 1 }, 2 ** 40, {}), /frames/);
    refuses(() => new textbook.ScalarMesh({ positions: [0, 0, 0], indices: [0, 0, 7] }), /indices\[2\]/);
    refuses(() => new textbook.ScalarMesh(builtinMesh('cube', 1)).walk([0, 0, 0, 0, 0, 0]), /direction/);
  });

  test('a listing holds the functions asked for, and no others', () => {
    const listing = textbookSource('ray_sphere.rs', 'ray_sphere_or_zero');
    expect(listing).toMatch(/^\/\/\/.*pub fn ray_sphere_or_zero\(.*\}$/s);
    expect(listing.match(/pub fn/g)).toHaveLength(1);
  });
});

test('shading covers the area where the answers differ, without trying every pixel', () => {
  const viewport = new Viewport({ position: [0, 0, 10], target: [0, 0, 0] }, { width: 600, height: 400 });
  let tries = 0;
  const regions = survey(viewport, 10, { coarse: 8, fine: 1 }, ([x, y]) => {
    tries++;
    return Math.hypot(x - 1, y) < 2 ? 'lost' : null;
  });
  const area = regions.get('lost').reduce((sum, [a, , c]) => sum + Math.abs((c[0] - a[0]) * (c[1] - a[1])), 0);
  expect([...regions.keys()]).toEqual(['lost']);
  expect(area / (4 * Math.PI)).toBeCloseTo(1, 2);
  expect(tries).toBeLessThan(10_000);
});

describe('the race', () => {
  test('sizes grow to the whole mesh, whose triangles are all kept', () => {
    expect([sizesUpTo(1), sizesUpTo(65), sizesUpTo(1000)]).toEqual([[1], [4, 16, 65], [4, 16, 64, 256, 1000]]);
    const mesh = builtinMesh('torus', 2);
    const listed = ({ indices }) => [...indices].map((_, at) => indices.slice(at - (at % 3), at + 1).join()).sort();
    expect(listed(orderOutward(mesh))).toEqual(listed(mesh));
  });

  test('a lost, an invented and a moved hit each count as a disagreement', () => {
    expect(countDisagreements([1, Infinity, 2, 3, Infinity], [Infinity, 5, 2.001, 3 + 1e-13, Infinity], [1])).toBe(3);
  });

  test.each([0, 1e5])('the runners agree on a mesh that is %d from the origin', (offset) => {
    const { positions, indices } = builtinMesh('torus', 1);
    const results = [...laps({ positions: positions.map((value) => value + offset), indices })].filter(Boolean);
    expect(results.map((lap) => [lap.triangles, lap.disagreements])).toEqual([4, 16, 64].map((size) => [size, 0]));
    expect(results.at(-1).hits).toBeGreaterThan(RAY_COUNT / 4);
  });
});
