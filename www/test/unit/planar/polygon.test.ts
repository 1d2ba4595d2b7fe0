import { beforeAll, expect, test } from 'vitest';
import { Arena, HitlabError, init, Polygon, pointInTriangle } from '../../../src/core/index.js';
import { extras } from '../../../src/core/runtime/instances.js';

beforeAll(init);

/** Points from `x y x y ...`. */
const ring = (numbers: string) => (numbers.match(/\S+ \S+/g) ?? []).map((pair) => pair.split(' ').map(Number));
const ELL = ring('0 0 4 0 4 2 2 2 2 4 0 4');
const square = (x: number, y: number, side: number) =>
  ring(`${x} ${y} ${x + side} ${y} ${x + side} ${y + side} ${x} ${y + side}`);

function refusal(call: () => unknown) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(HitlabError);
    return error;
  }
  throw new Error('nothing was refused');
}

test('locates points given in any form', () => {
  const ell = new Polygon([ELL.map(([x, y]) => ({ x, y }))]);
  const points = [[1, 2], new Float32Array([2.5, 2.5]), { x: -1, y: 2 }, [3, 2], [2, 2]];
  expect(points.map((point) => ell.locate(point))).toEqual(['inside', 'outside', 'outside', 'boundary', 'boundary']);
});

test('holes that touch are cut out of the area and the triangles', () => {
  const polygon = new Polygon([square(0, 0, 10), ring('2 2 5 5 2 5'), ring('5 5 8 5 8 8')]);
  expect(polygon.area).toBe(91);
  expect(polygon.triangles.reduce((sum, triangle) => sum + new Polygon([triangle]).area, 0)).toBe(91);
});

test('bounds, triangles and queries follow position and rotation', () => {
  const ell = new Polygon([ELL], { position: [10, 0] });
  expect(ell.triangles.flat()).toContainEqual([14, 2]);
  ell.rotation = Math.PI / 2;
  expect(ell.bounds).toEqual({ min: [6, 0], max: [10, 4] });
  expect(ell.triangles.flat()).toContainEqual([8, 4]);
  expect(ell.locate([9, 1])).toBe('inside');
  expect(refusal(() => Object.assign(ell, { position: [1e200, 0] }))).toMatchObject({ code: 'invalid-argument' });
  expect(ell.position).toEqual([10, 0]);
});

test('gives contacts and casts', () => {
  const ell = new Polygon([ELL]);
  expect(ell.intersects(ell)).toBe(true);
  expect(new Polygon([square(3, 3, 1)]).contact(ell)).toBeNull();
  expect(new Polygon([square(2.5, 1.75, 1)]).contact(ell)).toMatchObject({ normal: [0, 1], depth: 0.25 });
  const ray = { origin: [6, 3], direction: [-2, 0] };
  expect(ell.raycast(ray)).toEqual({
    distance: 4,
    point: [2, 3],
    normal: [1, 0],
    inside: false,
    depth: 0,
    ring: 0,
    edge: 3,
  });
  expect(ell.raycast(ray, { maxDistance: 3.9 })).toBeNull();
  expect(ell.circleCast(ray, 0.5)).toMatchObject({ distance: 3.5, point: [2, 3] });
});

test.each([
  [[], /ring 0 has fewer than 3/],
  [[ELL, ring('1 1 1 2')], /ring 1 has fewer than 3/],
  [[ring('0 0 1 NaN 1 1')], /point 1 of ring 0/],
  [[ring('0 0 1 1e300 1 1')], /point 1 of ring 0/],
  [[ring('0 0 2 2 2 0 0 2')], /ring 0 crosses itself at \(1, 1\), where edges 0 and 2 meet/],
  [[ELL, square(1, 1, 2)], /of ring 0 crosses edge \d of ring 1/],
  [[ELL, square(7, 7, 1)], /ring 1 is a hole/],
  [ELL, /point 0 of ring 0 must be 2 numbers/],
  [null, /rings must be/],
])('refuses %j, naming the place', (rings, message) => {
  expect(refusal(() => new Polygon(rings)).message).toMatch(message);
});

test('bad arguments are named, and leave it usable until it is disposed', () => {
  const ell = new Polygon([ELL]);
  const ray = { origin: [6, 3], direction: [-1, 0] };
  expect(refusal(() => ell.locate([Number.NaN, 0])).message).toContain('point');
  expect(refusal(() => ell.intersects({})).message).toContain('other');
  expect(refusal(() => ell.raycast({ ...ray, direction: [0, 0] })).message).toContain('direction');
  expect(refusal(() => ell.circleCast(ray, -1)).message).toContain('radius');
  expect(refusal(() => ell.raycast(ray, { maxDistance: Number.NaN })).message).toContain('maxDistance');
  expect(ell.area).toBe(12);
  ell.dispose();
  ell.dispose();
  expect(refusal(() => ell.triangles)).toMatchObject({ code: 'disposed' });
  expect(refusal(() => new Polygon([ELL]).intersects(ell))).toMatchObject({ code: 'disposed' });
});

test('shows the working of the three triangle tests', () => {
  const { signs, weights, trig } = pointInTriangle(ring('1 1 3 3 5 1'), [3, 2]);
  expect(signs).toEqual({ sides: [-2, -2, -4], location: 'inside' });
  expect(weights).toEqual({ weights: [0.25, 0.5, 0.25], inside: true });
  expect(trig).toMatchObject({ point: [2, 1], left: expect.closeTo(1), right: expect.closeTo(3), inside: true });
  expect(pointInTriangle(ring('0 0 1 1 2 2'), [1, 1]).weights).toBeNull();
});

test('an arena reports a crash, and refuses what it cannot hold', () => {
  const arena = new Arena();
  const wall = arena.add(new Polygon([square(10, -5, 10)]));
  expect(arena.sense(0, 20)).toEqual({ entity: wall, distance: expect.closeTo(8), start: expect.closeTo(2) });
  expect(refusal(() => arena.moveTo(99, [0, 0], 0)).message).toContain('entity');
  expect(refusal(() => arena.add(new Polygon([ELL]), { mass: 0 })).message).toContain('mass');
  const [crash] = Array.from({ length: 120 }, () => arena.step({ throttle: 1 })).flat();
  expect(crash).toMatchObject({ began: true, pair: [Arena.CAR, wall] });
  expect(crash.speed).toBeGreaterThan(5);
});

test('running out of memory is an error, and the next polygon is right', async () => {
  // Started again, the bindings give the instance that they have. Pages that nothing touches cost nothing.
  const { memory } = await extras().default();
  memory.grow(65_536 - 256 - memory.buffer.byteLength / 65_536);
  const circle = Array.from({ length: 20_000 }, (_, corner) => [Math.cos(corner / 3200), Math.sin(corner / 3200)]);
  const hoard = [];
  expect(() => {
    for (;;) hoard.push(new Polygon([circle]));
  }).toThrow(expect.objectContaining({ name: 'HitlabError', code: 'out-of-memory' }));
  for (const held of hoard) held.dispose();
  expect(new Polygon([circle]).locate([0, 0])).toBe('inside');
});
