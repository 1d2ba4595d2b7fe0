import { describe, expect, test } from 'vitest';
import { degreesFromQuat, quatFromDegrees, rotatePoint } from '../../../src/math/rotation.js';
import { builtinMesh } from '../../../src/scene/model/builtin-meshes.js';
import { BUILTIN_MESHES } from '../../../src/shapes/mesh.js';

const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 6));

test('rotate turns about the fixed x, then y, then z axis', () => {
  expect(rotatePoint(quatFromDegrees([90, 90, 0]), [0, 1, 0])).toEqual(near([1, 0, 0]));
  expect(rotatePoint(quatFromDegrees([90, 90, 90]), [0, 1, 0])).toEqual(near([0, 1, 0]));
});

test.each([
  [10, 20, 30],
  [-170, 89, 120],
  [40, 90, 0],
  [40, -90, 0],
  [0, 0, 0],
])('degrees (%d, %d, %d) come back from a quaternion', (x, y, z) => {
  expect(degreesFromQuat(quatFromDegrees([x, y, z]))).toEqual(near([x, y, z]));
});

describe('built-in meshes', () => {
  const volumes = {
    icosphere: (4 * Math.PI) / 3,
    cube: 8,
    torus: 1.2436,
    knot: 0.699,
    cylinder: 2 * Math.PI,
    cone: (2 * Math.PI) / 3,
  };

  test.each(Object.entries(volumes))('%s is closed and faces outward', (name, expected) => {
    const { positions, indices } = builtinMesh(name as 'cube', 5);
    const edges = new Set<string>();
    let volume = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [...indices.subarray(at, at + 3)];
      for (const side of [0, 1, 2]) edges.add(`${corners[side]} ${corners[(side + 1) % 3]}`);
      const [a, b, c] = corners.map((corner) => positions.subarray(3 * corner));
      volume +=
        (a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])) /
        6;
    }
    expect(edges.size).toBe(indices.length);
    expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toEqual([]);
    expect(volume / expected).toBeCloseTo(1, 1);
  });

  test.each(['bowl', 'hills'] as const)('%s faces up', (name) => {
    const { positions, indices } = builtinMesh(name, 2);
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * indices[at + corner]));
      expect((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])).toBeGreaterThan(0);
    }
  });

  test('each is within 1 of the origin, with the triangles that saved scenes expect', () => {
    const meshes = BUILTIN_MESHES.map((name) => builtinMesh(name, 3));
    expect(meshes.map(({ indices }) => indices.length / 3)).toEqual([320, 12, 1024, 2304, 480, 128, 64, 1152]);
    expect(Math.max(...meshes.flatMap(({ positions }) => [...positions].map(Math.abs)))).toBe(1);
  });
});
