// The crate's tests have the geometry. These are for what crosses to it, and the words that come back.

import { describe, expect, test } from 'vitest';
import { HeightField, Hull, init, Mesh, World } from '../../../src/core/index.js';
import { ball, cube } from './shapes.js';

await init();

const down = (x: number, z: number) => ({ origin: [x, 10, z], direction: [0, -1, 0] });
const block = { shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] } } as const;
const slope = () => new HeightField({ heights: [0, 1, 2, 0, 1, 2], columns: 3, rows: 2, size: [4, 2] });

describe('a hull', () => {
  test('keeps the corners of a cloud, to the last bit, and outlives its handle', () => {
    const corners = [...cube.positions].map((coordinate) => 0.3 * coordinate);
    const hull = new Hull({ positions: [0, 0, 0, ...corners, ...corners, 0.1, 0.3, 0] });
    expect([hull.vertexCount, hull.triangleCount, hull.indices.length]).toEqual([8, 12, 36]);
    expect([...hull.positions].map(Math.abs)).toEqual(Array(24).fill(0.3));

    const world = new World();
    const id = world.add({ shape: { type: 'hull', hull } });
    hull.dispose();
    expect(world.raycast(down(0, 0))).toMatchObject({ distance: 9.7, normal: [0, 1, 0] });
    const copy = world.add({ ...world.body(id), position: [0, 2, 0] });
    expect(world.distance(id, copy).distance).toBeCloseTo(1.4, 12);
  });

  test.each([
    [[0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1], /^positions must hold four points that are not in one plane/],
    [[0, 0, 0, 1], /^positions must hold three numbers/],
    [[0, 0, 0, 1, Number.NaN, 0], /^positions\[4\] must be finite/],
  ])('of %j is refused', (positions, message) => expect(() => new Hull({ positions })).toThrow(message));
});

describe('a height field', () => {
  test('runs its columns along x, and numbers its triangles as PlaneGeometry does', () => {
    const world = new World();
    world.add({ shape: { type: 'heightfield', heightfield: slope() } });
    expect(world.raycast(down(-1.5, -0.5))).toMatchObject({ distance: 9.75, triangle: 0, frontFace: true });
    expect(world.raycast(down(1.5, 0.5))).toMatchObject({ distance: 8.25, triangle: 3 });
    expect(world.explain({ type: 'raycast', ...down(1.5, 0.5) }).verdicts[0].message).toMatch(/on triangle 3$/);
  });

  test('is followed by its bodies when a patch changes, and stays as it was when one is refused', () => {
    const heightfield = slope();
    const world = new World();
    const id = world.add({ shape: { type: 'heightfield', heightfield }, position: [10, 0, 0] });
    heightfield.update({ column: 1, row: 0, columns: 1, rows: 2, heights: [5, 5] });
    expect(() => heightfield.update({ column: 2, row: 0, columns: 2, rows: 1, heights: [9, 9] })).toThrow(/^columns/);
    expect([...heightfield.heights]).toEqual([0, 5, 2, 0, 5, 2]);
    expect(world.raycast(down(10, 0)).distance).toBe(5);
    expect(world.bounds(id).max).toEqual([12, 5, 1]);
  });

  test('says how many heights it wanted', () => {
    expect(() => new HeightField({ heights: [0, 0, 0], columns: 2, rows: 2, size: [1, 1] })).toThrow(
      'heights must be 4 numbers, for 2 columns and 2 rows, but is a list of 3',
    );
  });
});

describe('a shape cast', () => {
  const world = new World();
  const can = world.add({ shape: { type: 'cylinder', radius: 1, halfHeight: 1 }, position: [0, 4, 0] });
  const floor = world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, scale: [9, 1, 9] });

  test('takes the options of a sweep', () => {
    expect(world.shapeCast(down(0, 0), block)).toMatchObject({ body: can, distance: 4.5, normal: [0, 1, 0] });
    expect(world.shapeCastAll(down(0, 0), block).map(({ distance }) => distance)).toEqual([4.5, 8.5]);
    expect(world.shapeCast(down(0, 0), { ...block, scale: [1, 4, 1] }).distance).toBe(3);
    expect(world.shapeCast(down(0, 0), block, { filter: (id) => id !== can }).body).toBe(floor);
    expect(world.shapeCast(down(0, 0), block, { maxDistance: 4 })).toBeNull();
    expect(world.shapeCast(down(0.2, 0), { shape: ball })).toEqual(world.sphereCast(down(0.2, 0), ball.radius));
  });

  test('of an upright capsule follows its size, and is that of one whose rotation is given', () => {
    const floor = new World();
    floor.add(block);
    for (const [radius, halfHeight] of [
      [0.25, 1],
      [0.25, 2],
      [0.5, 2],
      [0.5, 0],
    ]) {
      const shape = { type: 'capsule', radius, halfHeight } as const;
      const hit = floor.shapeCast(down(0, 0), { shape });
      expect(hit?.distance).toBeCloseTo(9.5 - radius - halfHeight, 9);
      expect(hit).toEqual(floor.shapeCast(down(0, 0), { shape, rotation: [0, 0, 0, 1] }));
      expect(floor.shapeCast(down(0, 0), { shape }, { maxDistance: 1 })).toBeNull();
    }
    const capsule = { type: 'capsule', radius: 1, halfHeight: 1 } as const;
    const misspelt = { ...capsule, height: 1 };
    expect(() => floor.shapeCast(down(0, 0), { shape: { ...capsule, radius: -1 } })).toThrow(/radius/);
    expect(() => floor.shapeCast(down(0, 0), { shape: misspelt })).toThrow(/^height is not a key/);
  });

  test('is explained, with the margin of a miss', () => {
    const { result, verdicts } = world.explain({ type: 'shapeCast', ...down(1.75, 0), ...block });
    expect(result).toEqual(world.shapeCast(down(1.75, 0), block));
    expect(verdicts.map(({ outcome }) => outcome)).toEqual(['missed', 'hit']);
    expect(verdicts[0].margin).toBeCloseTo(0.25, 9);
    expect(verdicts[0].message).toMatch(/^passes 0.25 from /);
  });

  test('refuses what is not convex, and a bare shape', () => {
    expect(() => world.shapeCast(down(0, 0), world.body(floor))).toThrow(/^shape must be convex and bounded/);
    expect(() => world.shapeCast(down(0, 0), ball)).toThrow(/^the shape to cast must be \{shape, /);
  });
});

test('a distance is measured between bodies or free shapes, with its steps if they are asked for', () => {
  const world = new World();
  const cone = world.add({ shape: { type: 'cone', radius: 1, halfHeight: 1 } });
  const above = { ...block, position: [0, 3, 0] };
  const { result, steps } = world.explainDistance(above, cone);
  expect(result).toEqual(world.distance(above, cone));
  expect(result.distance).toBeCloseTo(1.5, 12);
  expect(result.points[1]).toEqual([0, 1, 0]);
  expect(steps.at(-1)).toMatchObject({ label: 'gjk.end', points: { onSecond: [0, 1, 0] } });
  expect(world.explainSeparation(above, block).result).toEqual({ normal: [0, 1, 0], gap: 2 });
  expect(world.size).toBe(1);
});
